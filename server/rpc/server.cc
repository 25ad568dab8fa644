#include "server/rpc/server.h"

#include <utility>

#include "core/base/status.h"
#include "server/rpc/grpc_server.h"
#include "server/rpc/http_server.h"
#include "server/rpc/service.h"
#include "server/rpc/web_site.h"
#include "server/session/host.h"
#include "server/session/scheduler.h"
#include "server/store/asset_store.h"

namespace kinema::rpc {
namespace {

std::vector<std::string> HostNames(const ServerOptions& options) {
  std::vector<std::string> names = options.web_hosts;
  if (options.web) names.push_back(options.web->host);
  return names;
}

}  // namespace

struct Server::Parts {
  Parts(const ServerOptions& options, std::unique_ptr<store::AssetStore> store)
      : stop_grace(options.stop_grace),
        assets(std::move(store)),
        scheduler(std::make_unique<session::Scheduler>(options.threads)),
        host(options.limits, *scheduler, *assets),
        service(host, *assets, *scheduler),
        site(options.viewer, HostNames(options), service) {}

  const std::chrono::milliseconds stop_grace;
  const std::unique_ptr<store::AssetStore> assets;
  std::unique_ptr<session::Scheduler> scheduler;
  session::Host host;
  Service service;
  WebSite site;
  std::unique_ptr<GrpcServer> grpc;
  std::unique_ptr<HttpServer> web;
};

absl::StatusOr<std::unique_ptr<Server>> Server::Start(
    const ServerOptions& options) {
  store::AssetOptions asset_options;
  if (!options.data.empty()) asset_options.folder = options.data / "assets";
  KINEMA_ASSIGN_OR_RETURN(auto assets, store::AssetStore::Open(asset_options));
  std::unique_ptr<Server> server(
      new Server(std::make_unique<Parts>(options, std::move(assets))));
  Parts& parts = *server->parts_;
  // gRPC starts last, so that a server which answers it is wholly ready, but
  // its address is the first to be worth a complaint.
  KINEMA_RETURN_IF_ERROR(InField("listen", CheckVacant(options.listen)));
  if (options.web) {
    KINEMA_ASSIGN_OR_RETURN(
        parts.web, InField("web", HttpServer::Start(*options.web, parts.site)));
    parts.service.SetWebAddress(parts.web->address().ToString());
  }
  KINEMA_ASSIGN_OR_RETURN(
      parts.grpc,
      InField("listen", GrpcServer::Start(options.listen, parts.service)));
  return server;
}

Server::Server(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Server::~Server() {
  Stop();
  // Its threads use all the other parts.
  parts_->scheduler.reset();
}

Address Server::grpc_address() const { return parts_->grpc->address(); }

std::optional<Address> Server::web_address() const {
  if (!parts_->web) return std::nullopt;
  return parts_->web->address();
}

int Server::threads() const { return parts_->scheduler->threads(); }

void Server::Stop() {
  parts_->host.Stop();
  if (parts_->web) parts_->web->Stop(parts_->stop_grace);
  if (parts_->grpc) parts_->grpc->Stop(parts_->stop_grace);
}

}  // namespace kinema::rpc
