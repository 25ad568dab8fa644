#include "server/rpc/web_site.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "core/base/names.h"
#include "server/rpc/address.h"
#include "server/rpc/grpc_web.h"

namespace kinema::rpc {
namespace {

constexpr std::string_view kMetricsPath = "/metrics";

std::string MediaTypeOf(const std::filesystem::path& file) {
  const std::map<std::string, std::string> types = {
      {".css", "text/css; charset=utf-8"},
      {".html", "text/html; charset=utf-8"},
      {".jpg", "image/jpeg"},
      {".js", "text/javascript; charset=utf-8"},
      {".json", "application/json"},
      {".map", "application/json"},
      {".png", "image/png"},
      {".svg", "image/svg+xml"},
      {".txt", "text/plain; charset=utf-8"},
      {".wasm", "application/wasm"}};
  const auto found = types.find(file.extension().string());
  return found == types.end() ? "application/octet-stream" : found->second;
}

// Whether the path stays below its folder and clear of hidden files.
bool IsPlainPath(const std::string& path) {
  return path.starts_with('/') && path.find("/.") == std::string::npos &&
         path.find("//") == std::string::npos &&
         std::ranges::all_of(path, [](char c) {
           return absl::ascii_isalnum(c) || c == '/' || c == '.' || c == '-' ||
                  c == '_';
         });
}

}  // namespace

WebSite::WebSite(std::filesystem::path viewer,
                 const std::vector<std::string>& host_names, Service& service)
    : viewer_(std::move(viewer)), service_(service) {
  for (const std::string& name : host_names)
    host_names_.insert(absl::AsciiStrToLower(name));
}

bool WebSite::IsOwnHost(const std::string& authority) const {
  absl::StatusOr<Address> address = Address::Parse(authority);
  if (!address.ok()) address = Address::Parse(authority + ":80");
  return address.ok() &&
         (IsIpAddress(address->host) || host_names_.contains(address->host));
}

std::optional<HttpResponse> WebSite::Screen(const HttpRequest& head) {
  const std::string host = absl::AsciiStrToLower(head.Header("host"));
  if (!service_.gate().is_guarded() && !IsOwnHost(host)) {
    return HttpResponse::Text(
        403, "This server does not answer to the host " + Quoted(host) +
                 ". Use its IP address, or start it with --allow-host NAME.");
  }
  const std::string origin = absl::AsciiStrToLower(head.Header("origin"));
  if (head.headers.contains("origin") && origin != "http://" + host &&
      origin != "https://" + host) {
    return HttpResponse::Text(
        403, "Pages from " + Quoted(origin) + " may not use this server.");
  }
  const Service::Caller caller =
      service_.gate().Admit(head.Header("authorization"));
  if (IsGrpcWeb(head))
    return caller.ok() ? std::nullopt
                       : std::optional(GrpcWebResponse(caller.status()));
  if (head.path == kMetricsPath) {
    const absl::Status allowed =
        caller.ok() ? caller->CheckAllSessions("reading metrics")
                    : caller.status();
    if (!allowed.ok())
      return HttpResponse::Text(caller.ok() ? 403 : 401,
                                std::string(allowed.message()));
  }
  if (head.method == "GET" || head.method == "HEAD") {
    // Only a call, whose token has been seen, gets to have a body read.
    const bool has_body =
        head.headers.contains("transfer-encoding") ||
        head.Header("content-length").find_first_not_of('0') !=
            std::string::npos;
    return has_body
               ? std::optional(HttpResponse::Text(400, "GET takes no body."))
               : std::nullopt;
  }
  if (head.method == "POST")
    return HttpResponse::Text(415, "Calls need application/grpc-web+proto.");
  return HttpResponse::Text(501, "The methods are GET, HEAD and POST.");
}

void WebSite::Handle(HttpRequest request,
                     const std::shared_ptr<HttpExchange>& exchange) {
  if (IsGrpcWeb(request)) {
    ServeGrpcWeb(std::move(request), exchange, service_);
  } else if (request.path == kMetricsPath) {
    exchange->Respond(
        {.content_type = "text/plain; version=0.0.4; charset=utf-8",
         .body = absl::Cord(service_.metrics().Render())});
  } else if (request.path == "/healthz") {
    exchange->Respond(HttpResponse::Text(200, "ok"));
  } else if (request.path == "/readyz") {
    exchange->Respond(
        service_.IsReady()
            ? HttpResponse::Text(200, "ok")
            : HttpResponse::Text(503,
                                 "The server is out of touch with its store."));
  } else {
    exchange->Respond(File(request.path));
  }
}

HttpResponse WebSite::File(const std::string& path) const {
  const bool is_index = path == "/";
  std::error_code ignored;
  if (!viewer_.empty() && IsPlainPath(path)) {
    const std::filesystem::path file =
        viewer_ / (is_index ? "index.html" : path.substr(1));
    std::ifstream input;
    if (std::filesystem::is_regular_file(file, ignored))
      input.open(file, std::ios::binary);
    if (input.is_open()) {
      std::ostringstream bytes;
      bytes << input.rdbuf();
      return {.content_type = MediaTypeOf(file),
              .body = absl::Cord(std::move(bytes).str())};
    }
  }
  return HttpResponse::Text(
      404, is_index ? "This server was built without its viewer."
                    : "There is no such file.");
}

}  // namespace kinema::rpc
