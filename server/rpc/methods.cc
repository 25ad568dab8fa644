// Each method of the service: what it needs of the caller, and who sees to it.

#include <algorithm>
#include <cmath>
#include <ctime>
#include <utility>

#include "core/base/names.h"
#include "core/base/status.h"
#include "kinema/v1/service.pb.h"
#include "server/cluster/router.h"
#include "server/rpc/request_parser.h"
#include "server/rpc/service.h"
#include "server/session/host.h"
#include "server/store/asset_store.h"

namespace kinema::rpc {
namespace {

using session::Call;
using session::CallPtr;
using session::Host;
using session::RequestPtr;
using session::Session;
using stream::WatcherPtr;

// A token for one session learns nothing of the others, not even their names.
absl::StatusOr<std::shared_ptr<Session>> FindFor(const Grant& grant,
                                                 const Host& host,
                                                 const std::string& name) {
  absl::StatusOr<std::shared_ptr<Session>> session = host.Find(name);
  if (grant.session == 0 ||
      (absl::IsUnavailable(session.status()) &&
       host.NameOf(grant.session).empty()) ||
      (session.ok() && (*session)->id() == grant.session))
    return session;
  return absl::PermissionDeniedError("the token is not for a session " +
                                     Quoted(name));
}

// A handler that parses the request for `take`.
template <typename Request, typename Take>
auto Parsing(Take take) {
  return [take](const std::string& bytes, const Grant& grant,
                const auto& client) -> absl::Status {
    auto request = std::make_shared<Request>();
    KINEMA_RETURN_IF_ERROR(ParseRequest(bytes, *request));
    return take(RequestPtr<Request>(std::move(request)), grant, client);
  };
}

// A handler whose response is what `respond` returns.
template <typename Request, typename Respond>
auto Answering(Respond respond) {
  return Parsing<Request>([respond](const RequestPtr<Request>& request,
                                    const Grant& grant,
                                    const CallPtr& call) -> absl::Status {
    if (call->answered()) return absl::OkStatus();
    KINEMA_ASSIGN_OR_RETURN(const auto response,
                            respond(*request, grant, *call));
    call->Answer(session::Encoded(response));
    return absl::OkStatus();
  });
}

template <typename Request, typename Client>
absl::Status Forward(const Host& host,
                     void (Session::*method)(RequestPtr<Request>,
                                             const Client&),
                     RequestPtr<Request> request, const Grant& grant,
                     const Client& client) {
  KINEMA_ASSIGN_OR_RETURN(const auto session,
                          FindFor(grant, host, request->session()));
  ((*session).*method)(std::move(request), client);
  return absl::OkStatus();
}

// A handler that passes the call to the session that it names.
template <typename Request, typename Client>
auto Forwarding(const Host& host,
                void (Session::*method)(RequestPtr<Request>, const Client&)) {
  return Parsing<Request>([&host, method](RequestPtr<Request> request,
                                          const Grant& grant,
                                          const Client& client) {
    return Forward(host, method, std::move(request), grant, client);
  });
}

absl::StatusOr<v1::CreateTokenResponse> CreateToken(
    const v1::CreateTokenRequest& request, const Grant& own, const Host& host,
    const Gate& gate) {
  constexpr double kLongestLife = 1e10;
  if (!gate.is_guarded())
    return absl::FailedPreconditionError(
        "the server takes no tokens; start it with --token or --token-file");
  if (!v1::Access_IsValid(request.access()))
    return Invalid("access: {} is not a known value",
                   static_cast<int>(request.access()));
  const double seconds = request.expire_seconds();
  if (!(seconds >= 0 && seconds <= kLongestLife))
    return Invalid("expire_seconds: must be from 0 to {:g}, not {}",
                   kLongestLife, seconds);
  Grant grant = own;
  grant.control = request.access() == v1::ACCESS_CONTROL;
  if (grant.control)
    KINEMA_RETURN_IF_ERROR(own.CheckControl("making a token that controls"));
  if (!request.session().empty()) {
    KINEMA_ASSIGN_OR_RETURN(const auto session,
                            FindFor(own, host, request.session()));
    grant.session = session->id();
  }
  if (seconds > 0)
    grant.expiry =
        std::time(nullptr) + static_cast<int64_t>(std::ceil(seconds));
  if (own.expiry != 0) grant.expiry = std::min(grant.expiry, own.expiry);
  v1::CreateTokenResponse response;
  response.set_token(gate.Sign(grant));
  if (grant.expiry != 0)
    response.mutable_expire_time()->set_seconds(grant.expiry);
  return response;
}

}  // namespace

template <typename Client>
void Service::Add(Methods<Client>& methods, const std::string& name,
                  Needs needs, Pace pace,
                  std::type_identity_t<Handler<Client>> handle) {
  methods[name] = {needs, pace, std::move(handle), metrics_.MeterOf(name)};
}

void Service::AddServerMethods(store::AssetStore& assets) {
  using enum Needs;
  using enum Pace;
  Add(unary_, "GetServer", kView, kQuick,
      Answering<v1::GetServerRequest>(
          [this](const auto&, const Grant& grant,
                 Call&) -> absl::StatusOr<v1::GetServerResponse> {
            v1::GetServerResponse server;
            server.set_version(KINEMA_VERSION);
            server.set_durable(host_.is_durable());
            server.set_tls(tls_);
            server.set_guarded(gate_.is_guarded());
            server.set_access(grant.control ? v1::ACCESS_CONTROL
                                            : v1::ACCESS_VIEW);
            if (router_ != nullptr) router_->Describe(server);
            const std::scoped_lock lock(mutex_);
            server.set_web_address(web_address_);
            return server;
          }));
  Add(unary_, "CreateToken", kView, kQuick,
      Answering<v1::CreateTokenRequest>(
          [this](const auto& request, const Grant& grant, Call&) {
            return CreateToken(request, grant, host_, gate_);
          }));
  Add(unary_, "UploadAsset", kControl, kSlow,
      Answering<v1::UploadAssetRequest>(
          [&assets](const auto& chunk, const Grant&, Call&) {
            return assets.Upload(chunk);
          }));
  Add(unary_, "ValidateScene", kControlOfAll, kSlow,
      Answering<v1::ValidateSceneRequest>(
          [this](const auto& request, const Grant&, Call&) {
            return host_.Validate(request);
          }));
  Add(unary_, "CreateSession", kControlOfAll, kSlow,
      Answering<v1::CreateSessionRequest>(
          [this](const auto& request, const Grant&, Call& call) {
            return host_.Create(request, call);
          }));
  Add(unary_, "ForkSession", kControlOfAll, kSlow,
      Parsing<v1::ForkSessionRequest>(
          [this](const auto& request, const Grant&, const CallPtr& call) {
            return host_.Fork(*request, call);
          }));
  Add(unary_, "LoadSession", kControlOfAll, kSlow,
      Parsing<v1::LoadSessionRequest>(
          [this](const auto& request, const Grant&, const CallPtr& call) {
            return host_.Load(*request, call);
          }));
  Add(unary_, "ListSessions", kView, kQuick,
      Answering<v1::ListSessionsRequest>(
          [this](const auto& request, const Grant& grant, Call&) {
            return host_.List(request, grant.session);
          }));
  Add(unary_, "DeleteSession", kControl, kSlow,
      Answering<v1::DeleteSessionRequest>(
          [this](const auto& request, const Grant& grant,
                 Call&) -> absl::StatusOr<v1::DeleteSessionResponse> {
            KINEMA_ASSIGN_OR_RETURN(const auto session,
                                    FindFor(grant, host_, request.session()));
            KINEMA_RETURN_IF_ERROR(
                host_.Delete(request.session(), session->id()));
            return v1::DeleteSessionResponse();
          }));
}

void Service::AddSessionMethods() {
  using enum Needs;
  using enum Pace;
  Add(unary_, "GetSession", kView, kQuick, Forwarding(host_, &Session::Get));
  Add(unary_, "QuerySession", kView, kQuick,
      Forwarding(host_, &Session::Query));
  Add(unary_, "AcknowledgeWatch", kView, kQuick,
      Forwarding(host_, &Session::Acknowledge));
  Add(unary_, "StepSession", kControl, kQuick,
      Forwarding(host_, &Session::Step));
  Add(unary_, "PlaySession", kControl, kQuick,
      Forwarding(host_, &Session::Play));
  Add(unary_, "PauseSession", kControl, kQuick,
      Forwarding(host_, &Session::Pause));
  Add(unary_, "EditSession", kControl, kQuick,
      Forwarding(host_, &Session::Edit));
  Add(unary_, "SeekSession", kControl, kQuick,
      Forwarding(host_, &Session::Seek));
  Add(unary_, "DriveSession", kControl, kQuick,
      Parsing<v1::DriveSessionRequest>(
          [this](const auto& request, const Grant& grant, const CallPtr& call) {
            return Forward(host_, &Session::Step, {request, &request->step()},
                           grant, call);
          }));
  Add(unary_, "StepSessions", kControl, kQuick,
      Parsing<v1::StepSessionsRequest>(
          [this](const auto& request, const Grant& grant, const CallPtr& call) {
            return host_.batcher().Step(
                request,
                [&](const std::string& name) {
                  return FindFor(grant, host_, name);
                },
                call);
          }));
  Add(streams_, "ReadFrames", kView, kQuick,
      Parsing<v1::ReadFramesRequest>([this](const auto& request,
                                            const Grant& grant,
                                            const WatcherPtr& watcher) {
        return Forward(
            host_, grant.control ? &Session::ReadFrames : &Session::ViewFrames,
            request, grant, watcher);
      }));
  Add(streams_, "SaveSession", kControl, kQuick,
      Forwarding(host_, &Session::Save));
  Add(streams_, "WatchSession", kView, kQuick,
      Parsing<v1::WatchSessionRequest>(
          [this](const auto& request, const Grant& grant,
                 const WatcherPtr& watcher) -> absl::Status {
            // It can hold the world up.
            if (request->delivery() == v1::DELIVERY_EVERY)
              KINEMA_RETURN_IF_ERROR(grant.CheckControl("DELIVERY_EVERY"));
            return Forward(host_, &Session::Watch, request, grant, watcher);
          }));
}

}  // namespace kinema::rpc
