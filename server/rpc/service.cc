#include "server/rpc/service.h"

#include <cstddef>
#include <utility>

#include "core/base/names.h"
#include "core/base/status.h"
#include "server/cluster/router.h"
#include "server/session/batch.h"
#include "server/session/executor.h"
#include "server/session/host.h"
#include "server/stream/guarded.h"

namespace kinema::rpc {
namespace {

constexpr size_t kMostParsedAtOnce = size_t{256} << 10;

absl::Status NoMethod(std::string_view name) {
  return absl::UnimplementedError("no method " + Quoted(name));
}

}  // namespace

Service::Service(session::Host& host, store::AssetStore& assets,
                 session::Executor& executor, Gate gate, bool tls,
                 cluster::Router* router)
    : host_(host),
      executor_(executor),
      router_(router),
      gate_(std::move(gate)),
      tls_(tls),
      metrics_(host, router) {
  AddServerMethods(assets);
  AddSessionMethods();
}

void Service::SetWebAddress(std::string address) {
  const std::scoped_lock lock(mutex_);
  web_address_ = std::move(address);
}

template <typename Client>
void Service::Dispatch(
    const typename Methods<Client>::value_type& entry, std::string request,
    const Caller& caller, const Client& client,
    const std::function<void(const absl::Status&)>& started) {
  const auto& [name, method] = entry;
  absl::Status allowed = caller.ok() ? caller->CheckCurrent() : caller.status();
  if (allowed.ok() && router_ == nullptr && caller->session != 0 &&
      !host_.Holds(caller->session))
    allowed = cluster::TokenOutlived();
  if (allowed.ok() && method.needs != Needs::kView)
    allowed = caller->CheckControl(name);
  if (allowed.ok() && method.needs == Needs::kControlOfAll)
    allowed = caller->CheckAllSessions(name);
  if (!allowed.ok()) {
    started(allowed);
    return;
  }
  auto serve = [this, &served = method, grant = *caller, client,
                started](std::string bytes) {
    const bool slow =
        served.pace == Pace::kSlow || bytes.size() > kMostParsedAtOnce;
    auto handle = [&served, bytes = std::move(bytes), grant, client, started] {
      started(Guarded([&] { return served.handle(bytes, grant, client); }));
    };
    if (slow) {
      executor_.Post(std::move(handle));
    } else {
      handle();
    }
  };
  if (router_ == nullptr) {
    serve(std::move(request));
    return;
  }
  router_->Route(
      {.method = name,
       .request = std::move(request),
       .only = caller->session,
       .relay_term = caller->relay_term,
       .token =
           [this, grant = *caller] {
             return gate_.is_guarded() ? gate_.Sign(grant) : "";
           },
       .serve = std::move(serve),
       .serve_part =
           [&handle = unary_.at("StepSessions").handle, grant = *caller](
               const std::string& bytes, const session::CallPtr& part) {
             return Guarded([&] { return handle(bytes, grant, part); });
           },
       .started = started},
      client);
}

bool Service::IsReady() const {
  return router_ == nullptr || router_->IsReady();
}

bool Service::IsStream(std::string_view method) const {
  return streams_.contains(method);
}

session::CallPtr Service::Unary(std::string_view method, std::string request,
                                const Caller& caller,
                                std::function<void(session::Reply)> send) {
  const auto found = unary_.find(method);
  if (found == unary_.end()) {
    send(NoMethod(method));
    return nullptr;
  }
  const auto call = std::make_shared<session::Call>(
      [this, &meter = found->second.meter, start = session::Clock::now(),
       send = std::move(send),
       is_turn = method == "DriveSession"](session::Reply reply) {
        // What a store could not be asked for may seem missing or damaged.
        if ((absl::IsDataLoss(reply.status()) ||
             absl::IsFailedPrecondition(reply.status())) &&
            !IsReady())
          reply = store::Lapsed();
        meter(reply.status().code(), session::Clock::now() - start);
        // A driver's stream goes on after an error, unless nothing more can
        // succeed.
        const bool goes_on = is_turn &&
                             !absl::IsUnauthenticated(reply.status()) &&
                             !absl::IsUnavailable(reply.status());
        send(goes_on ? session::AsStepResult(reply) : std::move(reply));
      });
  Dispatch<session::CallPtr>(*found, std::move(request), caller, call,
                             [call](const absl::Status& status) {
                               if (!status.ok()) call->Answer(status);
                             });
  return call;
}

void Service::Stream(std::string_view method, std::string request,
                     const Caller& caller, const stream::WatcherPtr& watcher) {
  const auto found = streams_.find(method);
  if (found == streams_.end()) {
    watcher->End(NoMethod(method));
    return;
  }
  Dispatch<stream::WatcherPtr>(
      *found, std::move(request), caller, watcher,
      [&meter = found->second.meter, start = session::Clock::now(),
       watcher](const absl::Status& status) {
        meter(status.code(), session::Clock::now() - start);
        if (!status.ok()) watcher->End(status);
      });
}

}  // namespace kinema::rpc
