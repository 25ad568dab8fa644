#include "server/rpc/server.h"

#include <utility>

#include "core/base/status.h"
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

absl::StatusOr<std::string> ChooseToken(const ServerOptions& options) {
  const AccessOptions& access = options.access;
  if (access.insecure || !access.token.empty()) return access.token;
  if (!access.token_file.empty())
    return InField("token-file", KeepToken(access.token_file));
  if (options.listen.IsLocal() && (!options.web || options.web->IsLocal()) &&
      access.view_token.empty())
    return "";
  return KeepToken(options.data.folder.empty() ? ""
                                               : options.data.folder / "token");
}

}  // namespace

struct Server::Parts {
  Parts(const ServerOptions& options, std::unique_ptr<store::Store> opened,
        std::string chosen_token)
      : stop_grace(options.stop_grace),
        token(std::move(chosen_token)),
        store(std::move(opened)),
        assets(options.uploads, store.get()),
        scheduler(std::make_unique<session::Scheduler>(options.threads)),
        writer(store ? std::make_unique<session::Scheduler>() : nullptr),
        host(options.limits, *scheduler, assets, {store.get(), writer.get()}),
        service(host, assets, *scheduler,
                Gate(token, options.access.view_token),
                !options.access.tls.certificate.empty()),
        site(options.viewer, HostNames(options), service) {}

  const std::chrono::milliseconds stop_grace;
  const std::string token;
  const std::unique_ptr<store::Store> store;
  store::AssetStore assets;
  std::unique_ptr<session::Scheduler> scheduler;
  std::unique_ptr<session::Scheduler> writer;
  session::Host host;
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
  std::unique_ptr<store::Store> store;
  if (!options.data.folder.empty()) {
    KINEMA_ASSIGN_OR_RETURN(
        store, InField("data", store::OpenSqliteStore(options.data)));
  }
  KINEMA_ASSIGN_OR_RETURN(std::string token, ChooseToken(options));
  std::unique_ptr<Server> server(new Server(
      std::make_unique<Parts>(options, std::move(store), std::move(token))));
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
  return server;
}

Server::Server(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Server::~Server() {
  Stop();
  parts_->host.AwaitEnd();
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

bool Server::AwaitCheckpoints() { return parts_->host.AwaitEnd(); }

void Server::Stop() {
  parts_->host.Stop();
  if (parts_->web) parts_->web->Stop(parts_->stop_grace);
  if (parts_->grpc) parts_->grpc->Stop(parts_->stop_grace);
}

}  // namespace kinema::rpc
