#include "server/rpc/reactors.h"

#include <charconv>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "server/cluster/buffers.h"
#include "server/cluster/parcel.h"
#include "server/rpc/trailer_status.h"
#include "server/stream/watcher.h"

namespace kinema::rpc {
namespace {

using cluster::ToBuffer;
using cluster::ToString;
using grpc::ByteBuffer;

grpc::Status ToGrpc(const absl::Status& status) {
  const TrailerStatus trailer = TrailerStatus::Of(status);
  return {static_cast<grpc::StatusCode>(trailer.code), trailer.message,
          trailer.details};
}

class UnaryReactor final : public grpc::ServerUnaryReactor {
 public:
  void Start(Service& service, std::string_view method,
             const Service::Caller& caller, std::string request,
             ByteBuffer* response) {
    call_ = service.Unary(method, std::move(request), caller,
                          [this, response](const session::Reply& reply) {
                            if (reply.ok()) *response = ToBuffer(*reply);
                            Finish(ToGrpc(reply.status()));
                          });
  }

  void OnCancel() override {
    if (const session::CallPtr call = call_.lock()) call->Cancel();
  }
  void OnDone() override { delete this; }

 private:
  std::weak_ptr<session::Call> call_;
};

class StreamReactor final : public grpc::ServerWriteReactor<ByteBuffer>,
                            public stream::Watcher {
 public:
  // It owns itself until gRPC is done with it.
  static std::shared_ptr<StreamReactor> Make(Outbox& outbox) {
    auto reactor = std::make_shared<StreamReactor>();
    reactor->outbox_ = &outbox;
    reactor->self_ = reactor;
    return reactor;
  }

  void Write(absl::Cord message) override {
    ByteBuffer buffer = ToBuffer(message);
    {
      const std::scoped_lock lock(mutex_);
      if (outcome_) return;
      writing_ = true;
    }
    buffer_.Swap(&buffer);
    // The call cannot finish, and so the reactor not end, before the write has.
    outbox_->Post([this] { StartWrite(&buffer_); });
  }

  void End(absl::Status status) override {
    {
      const std::scoped_lock lock(mutex_);
      if (outcome_) return;
      outcome_ = status;
      if (writing_) return;
    }
    Finish(ToGrpc(status));
  }

  void OnWriteDone(bool ok) override {
    buffer_.Clear();
    outbox_->Help();
    std::unique_lock lock(mutex_);
    writing_ = false;
    const std::optional<absl::Status> outcome = outcome_;
    lock.unlock();
    if (outcome) {
      Finish(ToGrpc(*outcome));
    } else if (ok) {
      Written();
    } else {
      OnCancel();
    }
  }

  void OnCancel() override {
    Leave();
    End(absl::CancelledError("the call was cancelled"));
  }

  void OnDone() override { const auto last = std::move(self_); }

 private:
  std::shared_ptr<StreamReactor> self_;
  Outbox* outbox_ = nullptr;
  ByteBuffer buffer_;
  std::mutex mutex_;
  bool writing_ = false;
  std::optional<absl::Status> outcome_;
};

class TurnReactor final
    : public grpc::ServerBidiReactor<ByteBuffer, ByteBuffer> {
 public:
  // It owns itself until gRPC is done with it.
  static TurnReactor* Start(Service& service, std::string_view method,
                            Service::Caller caller) {
    const auto reactor =
        std::make_shared<TurnReactor>(service, method, std::move(caller));
    reactor->self_ = reactor;
    if (reactor->caller_.ok()) {
      reactor->StartRead(&reactor->request_);
    } else {
      reactor->Finish(ToGrpc(reactor->caller_.status()));
    }
    return reactor.get();
  }

  TurnReactor(Service& service, std::string_view method, Service::Caller caller)
      : service_(service), method_(method), caller_(std::move(caller)) {}

  void OnReadDone(bool ok) override {
    if (!ok) {
      Finish(grpc::Status::OK);
      return;
    }
    // The next turn may begin on another thread before this call returns.
    const std::shared_ptr<TurnReactor> self = self_;
    std::unique_lock lock(mutex_);
    const uint64_t turn = ++turns_;
    lock.unlock();
    const session::CallPtr call =
        service_.Unary(method_, ToString(request_), caller_,
                       [this](const session::Reply& reply) { Send(reply); });
    lock.lock();
    if (turn == turns_) call_ = call;
    const bool cancelled = cancelled_;
    lock.unlock();
    if (cancelled) call->Cancel();
  }

  void OnWriteDone(bool ok) override {
    if (ok) {
      StartRead(&request_);
    } else {
      Finish(grpc::Status::CANCELLED);
    }
  }

  void OnCancel() override {
    std::unique_lock lock(mutex_);
    cancelled_ = true;
    const session::CallPtr call = call_.lock();
    lock.unlock();
    if (call) call->Cancel();
  }

  void OnDone() override { const auto last = std::move(self_); }

 private:
  void Send(const session::Reply& reply) {
    if (!reply.ok()) {
      Finish(ToGrpc(reply.status()));
      return;
    }
    response_ = ToBuffer(*reply);
    StartWrite(&response_);
  }

  Service& service_;
  const std::string_view method_;
  const Service::Caller caller_;
  std::shared_ptr<TurnReactor> self_;
  ByteBuffer request_, response_;
  std::mutex mutex_;
  uint64_t turns_ = 0;
  std::weak_ptr<session::Call> call_;
  bool cancelled_ = false;
};

Service::Caller CallerOf(const Service& service,
                         const grpc::CallbackServerContext& context) {
  if (!service.gate().is_guarded() && !service.is_clustered()) return Grant();
  const auto& metadata = context.client_metadata();
  const auto found = metadata.find("authorization");
  Service::Caller caller = service.gate().Admit(
      found == metadata.end()
          ? ""
          : std::string_view(found->second.data(), found->second.size()));
  if (const auto relay = metadata.find(cluster::kRelayedHeader);
      caller.ok() && relay != metadata.end())
    std::from_chars(relay->second.begin(), relay->second.end(),
                    caller->relay_term);
  return caller;
}

}  // namespace

grpc::ServerUnaryReactor* ServeUnary(Service& service, std::string_view method,
                                     const grpc::CallbackServerContext& context,
                                     const ByteBuffer& request,
                                     ByteBuffer* response) {
  auto* reactor = new UnaryReactor;
  reactor->Start(service, method, CallerOf(service, context), ToString(request),
                 response);
  return reactor;
}

grpc::ServerWriteReactor<ByteBuffer>* ServeStream(
    Service& service, Outbox& outbox, std::string_view method,
    const grpc::CallbackServerContext& context, const ByteBuffer& request) {
  const std::shared_ptr<StreamReactor> reactor = StreamReactor::Make(outbox);
  service.Stream(method, ToString(request), CallerOf(service, context),
                 reactor);
  return reactor.get();
}

grpc::ServerBidiReactor<ByteBuffer, ByteBuffer>* ServeTurns(
    Service& service, std::string_view method,
    const grpc::CallbackServerContext& context) {
  return TurnReactor::Start(service, method, CallerOf(service, context));
}

}  // namespace kinema::rpc
