#include "server/cluster/peers.h"

#include <algorithm>
#include <utility>

#include "fmt/core.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/security/credentials.h"
#include "proto/wire/error_detail.h"
#include "proto/wire/limits.h"
#include "server/cluster/buffers.h"
#include "server/cluster/parcel.h"
#include "server/session/host.h"

namespace kinema::cluster {
namespace {

using grpc::ByteBuffer;

std::string PathOf(std::string_view method) {
  return fmt::format("/kinema.v1.KinemaService/{}", method);
}

absl::Status Outcome(const grpc::Status& status, const std::string& address) {
  if (status.ok()) return absl::OkStatus();
  const std::string message = status.error_message();
  if (message == Misdirected().message()) return Misdirected();
  if (wire::IsLoss(status.error_code(), message))
    return absl::UnavailableError(
        fmt::format("the server at {} did not answer: {}", address, message));
  if (status.error_code() == grpc::StatusCode::UNAUTHENTICATED)
    return absl::UnauthenticatedError(fmt::format(
        "the server at {} refused the call, and a cluster needs one token: {}",
        address, message));
  return wire::DecodeStatus(status.error_code(), message,
                            status.error_details());
}

}  // namespace

// It owns itself until gRPC is done with it.
class Peers::Relay final
    : public grpc::ClientBidiReactor<ByteBuffer, ByteBuffer>,
      public stream::Watcher::Host {
 public:
  Relay(Peers& peers, std::string address, stream::WatcherPtr watcher)
      : peers_(peers),
        address_(std::move(address)),
        watcher_(std::move(watcher)) {}

  static absl::Status Start(const std::shared_ptr<Relay>& relay,
                            const Request& request) {
    if (absl::Status attached = relay->watcher_->Attach(relay); !attached.ok())
      return attached;
    relay->channel_ = relay->peers_.Open(request, relay->context_);
    if (!relay->channel_) return session::Stopping();
    relay->self_ = relay;
    relay->request_ = ToBuffer(request.bytes);
    grpc::GenericStub(relay->channel_)
        .PrepareBidiStreamingCall(relay->context_.get(), PathOf(request.method),
                                  {}, relay.get());
    // Reads are started from the watcher's side too.
    relay->AddHold();
    relay->StartWriteLast(&relay->request_, {});
    relay->StartRead(&relay->response_);
    relay->StartCall();
    return absl::OkStatus();
  }

  void OnReadDone(bool ok) override {
    std::unique_lock lock(mutex_);
    writing_ = ok && !left_;
    const bool writes = writing_;
    lock.unlock();
    if (writes) {
      // The watcher may see the call to its end before Write returns.
      const std::shared_ptr<Relay> self = self_;
      watcher_->Write(absl::Cord(ToString(response_)));
    } else {
      RemoveHold();
    }
  }

  void OnWritten(stream::Watcher* /*watcher*/) override {
    std::unique_lock lock(mutex_);
    if (!std::exchange(writing_, false)) return;
    lock.unlock();
    StartRead(&response_);
  }

  void OnLeft(stream::Watcher* /*watcher*/) override {
    std::unique_lock lock(mutex_);
    left_ = true;
    const bool was_writing = std::exchange(writing_, false);
    lock.unlock();
    context_->TryCancel();
    if (was_writing) RemoveHold();
  }

  void OnDone(const grpc::Status& status) override {
    const std::shared_ptr<Relay> last = std::move(self_);
    watcher_->End(Outcome(status, address_));
    peers_.Close(context_);
  }

 private:
  Peers& peers_;
  const std::string address_;
  const stream::WatcherPtr watcher_;
  const Context context_ = std::make_shared<grpc::ClientContext>();
  std::shared_ptr<grpc::Channel> channel_;
  std::shared_ptr<Relay> self_;
  ByteBuffer request_, response_;
  std::mutex mutex_;
  bool writing_ = false;
  bool left_ = false;
};

std::shared_ptr<grpc::Channel> Peers::Dial(const std::string& address) const {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 30'000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetMaxReceiveMessageSize(wire::kMaxResponseBytes);
  if (tls_ && !tls_->name.empty())
    arguments.SetSslTargetNameOverride(tls_->name);
  return grpc::CreateCustomChannel(
      address,
      tls_ ? grpc::SslCredentials(
                 {tls_->authority, tls_->key, tls_->certificate})
           : grpc::InsecureChannelCredentials(),
      arguments);
}

std::shared_ptr<grpc::Channel> Peers::Open(const Request& request,
                                           const Context& context) {
  context->AddMetadata(kRelayedHeader, std::to_string(registry_.self().term));
  if (!request.token.empty())
    context->AddMetadata("authorization", "Bearer " + request.token);
  if (request.timeout)
    context->set_deadline(std::chrono::system_clock::now() + *request.timeout);
  const std::scoped_lock lock(mutex_);
  if (stopped_) return nullptr;
  std::shared_ptr<grpc::Channel>& channel = channels_[request.to.term];
  if (!channel) channel = Dial(request.to.address);
  calls_[context] = request.to.term;
  ++calls_begun_;
  return channel;
}

void Peers::Close(const Context& context) {
  const std::scoped_lock lock(mutex_);
  calls_.erase(context);
  closed_.notify_all();
}

std::function<void()> Peers::Call(const Request& request,
                                  std::function<void(session::Reply)> done) {
  const auto context = std::make_shared<grpc::ClientContext>();
  const std::shared_ptr<grpc::Channel> channel = Open(request, context);
  if (!channel) {
    done(session::Stopping());
    return [] {};
  }
  const auto messages = std::make_shared<std::pair<ByteBuffer, ByteBuffer>>(
      ToBuffer(request.bytes), ByteBuffer());
  grpc::GenericStub(channel).UnaryCall(
      context.get(), PathOf(request.method), {}, &messages->first,
      &messages->second,
      [this, context, messages, address = request.to.address,
       done = std::move(done)](const grpc::Status& status) {
        done(status.ok()
                 ? session::Reply(absl::Cord(ToString(messages->second)))
                 : Outcome(status, address));
        Close(context);
      });
  return [weak = std::weak_ptr(context)] {
    if (const Context held = weak.lock()) held->TryCancel();
  };
}

void Peers::Stream(const Request& request, const stream::WatcherPtr& watcher) {
  const absl::Status status = Relay::Start(
      std::make_shared<Relay>(*this, request.to.address, watcher), request);
  if (!status.ok()) watcher->End(status);
}

void Peers::Retain(const std::vector<store::Member>& living, int64_t newest) {
  const auto is_gone = [&](int64_t term) {
    return term <= newest &&
           std::ranges::find(living, term, &store::Member::term) ==
               living.end();
  };
  std::vector<Context> hopeless;
  {
    const std::scoped_lock lock(mutex_);
    if (std::erase_if(channels_, [&](const auto& entry) {
          return is_gone(entry.first);
        }) == 0)
      return;
    for (const auto& [context, term] : calls_) {
      if (is_gone(term)) hopeless.push_back(context);
    }
  }
  for (const Context& context : hopeless) context->TryCancel();
}

void Peers::Stop() {
  {
    const std::scoped_lock lock(mutex_);
    stopped_ = true;
  }
  Retain({}, NewestTerm());
}

void Peers::AwaitEnd() {
  std::unique_lock lock(mutex_);
  closed_.wait(lock, [this] { return calls_.empty(); });
}

int64_t Peers::NewestTerm() {
  const std::scoped_lock lock(mutex_);
  return channels_.empty() ? 0 : channels_.rbegin()->first;
}

}  // namespace kinema::cluster
