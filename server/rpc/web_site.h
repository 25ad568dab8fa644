#ifndef KINEMA_SERVER_RPC_WEB_SITE_H_
#define KINEMA_SERVER_RPC_WEB_SITE_H_

#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/rpc/http.h"
#include "server/rpc/service.h"

namespace kinema::rpc {

// What the web port offers, the viewer's files, gRPC-Web and metrics, and to
// whom.
//
// Any page in a user's browser can send requests here. One from another site
// shows itself in Origin. One whose own name has been pointed at this machine
// (DNS rebinding) shows itself in Host, which is then a name of its choosing.
// So Host must be an IP address, `localhost` or a name that the user gave. Its
// port is free, since Docker and tunnels publish the server under others. Such
// a page has no token, so where one is needed any Host will do.
class WebSite final : public HttpHandler {
 public:
  WebSite(std::filesystem::path viewer,
          const std::vector<std::string>& host_names, Service& service);

  std::optional<HttpResponse> Screen(const HttpRequest& head) override;
  void Handle(HttpRequest request,
              const std::shared_ptr<HttpExchange>& exchange) override;

 private:
  bool IsOwnHost(const std::string& authority) const;
  HttpResponse File(const std::string& path) const;

  const std::filesystem::path viewer_;
  std::set<std::string> host_names_ = {"localhost"};
  Service& service_;
};

}  // namespace kinema::rpc

#endif  // KINEMA_SERVER_RPC_WEB_SITE_H_
