#include "server/rpc/server.h"

#include <unistd.h>

#include <array>
#include <utility>

#include "core/base/status.h"
#include "server/cluster/router.h"
#include "server/rpc/grpc_server.h"
#include "server/rpc/http_server.h"
#include "server/rpc/service.h"
#include "server/rpc/web_site.h"
#include "server/session/host.h"
#include "server/session/scheduler.h"

namespace kinema::rpc {
namespace {

std::vector<std::string> HostNames(const ServerOptions& options) {
  std::vector<std::string> names = options.web_hosts;
  if (options.web) names.push_back(options.web->host);
  return names;
}

absl::StatusOr<std::string> ChooseToken(const ServerOptions& options,
                                        store::Registry* registry) {
  const AccessOptions& access = options.access;
  if (access.insecure || !access.token.empty()) return access.token;
  if (!access.token_file.empty())
    return InField("token-file", KeepToken(access.token_file));
  if (options.listen.IsLocal() && (!options.web || options.web->IsLocal()) &&
      access.view_token.empty())
    return "";
  KINEMA_ASSIGN_OR_RETURN(
      std::string token,
      KeepToken(options.data.folder.empty() ? ""
                                            : options.data.folder / "token"));
  return registry != nullptr ? registry->Agree("token", token) : token;
}

absl::StatusOr<store::postgres::SharedStore> OpenStore(
    const ServerOptions& options) {
  if (!options.cluster.store.url.empty())
    return InField("store", store::postgres::Open(options.cluster.store));
  store::postgres::SharedStore opened;
  if (!options.data.folder.empty()) {
    KINEMA_ASSIGN_OR_RETURN(
        opened.store, InField("data", store::OpenSqliteStore(options.data)));
  }
  return opened;
}

// A server shows its peers the certificate that it shows its clients.
absl::StatusOr<std::optional<cluster::PeerTls>> PeerTlsOf(
    const ServerOptions& options, const std::optional<Tls>& tls) {
  if (!tls) return std::nullopt;
  TlsFiles files = options.access.tls;
  if (!options.cluster.peer_authority.empty())
    files.client_authority = options.cluster.peer_authority;
  KINEMA_ASSIGN_OR_RETURN(const std::optional<Tls> read, Tls::Read(files));
  return cluster::PeerTls{
      read && !read->client_authority.empty() ? read->client_authority
                                              : tls->certificate_chain,
      tls->certificate_chain, tls->key, options.cluster.peer_name};
}

std::string AdvertisedAddress(const ClusterOptions& options, Address bound) {
  if (options.advertise) return options.advertise->ToString();
  std::array<char, 256> name{};
  if ((bound.host == "0.0.0.0" || bound.host == "::") &&
      gethostname(name.data(), name.size() - 1) == 0)
    bound.host = name.data();
  return bound.ToString();
}

}  // namespace

struct Server::Parts {
  Parts(const ServerOptions& options, store::postgres::SharedStore opened,
        std::string chosen_token, std::optional<cluster::PeerTls> peer_tls)
      : stop_grace(options.stop_grace),
        token(std::move(chosen_token)),
        store(std::move(opened.store)),
        registry(std::move(opened.registry)),
        assets(options.uploads, store.get()),
        scheduler(std::make_unique<session::Scheduler>(options.threads)),
        writer(store ? std::make_unique<session::Scheduler>() : nullptr),
        host(options.limits, *scheduler, assets,
             {store.get(), writer.get(), registry.get()}),
        router(registry ? std::make_unique<cluster::Router>(
                              *registry, host, options.cluster.store.lease,
                              std::move(peer_tls))
                        : nullptr),
        service(host, assets, *scheduler,
                Gate(token, options.access.view_token),
                !options.access.tls.certificate.empty(), router.get()),
        site(options.viewer, HostNames(options), service) {}

  const std::chrono::milliseconds stop_grace;
  const std::string token;
  const std::unique_ptr<store::Store> store;
  const std::unique_ptr<store::Registry> registry;
  store::AssetStore assets;
  std::unique_ptr<session::Scheduler> scheduler;
  std::unique_ptr<session::Scheduler> writer;
  session::Host host;
  const std::unique_ptr<cluster::Router> router;
  Service service;
  WebSite site;
  std::unique_ptr<GrpcServer> grpc;
  std::unique_ptr<HttpServer> web;
};

absl::StatusOr<std::unique_ptr<Server>> Server::Start(
    const ServerOptions& options) {
  // gRPC starts last, so that a server which answers it is wholly ready, but
  // its address is the first to be worth a complaint.
  KINEMA_RETURN_IF_ERROR(InField("listen", CheckVacant(options.listen)));
  KINEMA_ASSIGN_OR_RETURN(const std::optional<Tls> tls,
                          Tls::Read(options.access.tls));
  KINEMA_ASSIGN_OR_RETURN(auto peer_tls, PeerTlsOf(options, tls));
  KINEMA_ASSIGN_OR_RETURN(auto opened, OpenStore(options));
  KINEMA_ASSIGN_OR_RETURN(std::string token,
                          ChooseToken(options, opened.registry.get()));
  std::unique_ptr<Server> server(new Server(std::make_unique<Parts>(
      options, std::move(opened), std::move(token), std::move(peer_tls))));
  Parts& parts = *server->parts_;
  KINEMA_RETURN_IF_ERROR(InField("data", parts.host.Recover()));
  if (options.web) {
    KINEMA_ASSIGN_OR_RETURN(
        parts.web, InField("web", HttpServer::Start({*options.web, tls,
                                                     options.max_request_bytes},
                                                    parts.site)));
    parts.service.SetWebAddress(parts.web->address().ToString());
  }
  KINEMA_ASSIGN_OR_RETURN(
      parts.grpc,
      InField("listen", GrpcServer::Start(
                            {options.listen, tls, options.max_request_bytes},
                            parts.service)));
  if (parts.router) {
    KINEMA_RETURN_IF_ERROR(
        InField("store", parts.router->Join(AdvertisedAddress(
                             options.cluster, parts.grpc->address()))));
  }
  return server;
}

Server::Server(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Server::~Server() {
  Stop();
  AwaitCheckpoints();
  // Their threads use all the other parts, and the writer wakes the scheduler.
  parts_->writer.reset();
  parts_->scheduler.reset();
}

Address Server::grpc_address() const { return parts_->grpc->address(); }

std::optional<Address> Server::web_address() const {
  if (!parts_->web) return std::nullopt;
  return parts_->web->address();
}

int Server::threads() const { return parts_->scheduler->threads(); }

const std::string& Server::token() const { return parts_->token; }

bool Server::AwaitCheckpoints() {
  const bool stored = parts_->host.AwaitEnd();
  if (parts_->router) parts_->router->Leave();
  return stored;
}

void Server::Stop() {
  parts_->host.Stop();
  if (parts_->router) parts_->router->Stop();
  if (parts_->web) parts_->web->Stop(parts_->stop_grace);
  if (parts_->grpc) parts_->grpc->Stop(parts_->stop_grace);
}

}  // namespace kinema::rpc
