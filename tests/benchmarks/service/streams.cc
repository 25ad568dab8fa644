// What streams cost, in bytes and in the server's time.

#include <algorithm>
#include <list>
#include <numeric>
#include <thread>

#include "client/sdk/frame_decoder.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/generic/generic_stub.h"
#include "tests/benchmarks/pile.h"
#include "tests/benchmarks/service/bench.h"
#include "tests/server/session/messages.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

constexpr int kWatchers = 500;

// A watch that counts what it is sent and drops
// it.
class Listener {
 public:
  Listener(grpc::GenericStub& stub, const v1::WatchSessionRequest& request,
           grpc::CompletionQueue& queue, bool stalls)
      : stalls_(stalls) {
    const grpc::Slice bytes(request.SerializeAsString());
    buffer_ = grpc::ByteBuffer(&bytes, 1);
    call_ = stub.PrepareCall(&context_, "/kinema.v1.KinemaService/WatchSession",
                             &queue);
    call_->StartCall(this);
  }

  // What it last started has ended well.
  void Proceed() {
    if (++events_ == 1) {
      call_->WriteLast(buffer_, {}, this);
    } else if (!stalls_) {
      bytes_ += buffer_.Length();
      call_->Read(&buffer_, this);
    }
  }

  void Cancel() { context_.TryCancel(); }
  double messages() const { return static_cast<double>(events_); }
  double bytes() const { return static_cast<double>(bytes_); }

 private:
  const bool stalls_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> call_;
  grpc::ByteBuffer buffer_;
  uint64_t events_ = 0, bytes_ = 0;
};

// On a connection of its own.
grpc::GenericStub Connect(const std::string& address) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  return grpc::GenericStub(grpc::CreateCustomChannel(
      address, grpc::InsecureChannelCredentials(), arguments));
}

void Listen(grpc::CompletionQueue& queue, std::chrono::seconds time) {
  const auto end = std::chrono::system_clock::now() + time;
  void* tag = nullptr;
  for (bool ok = false;
       std::chrono::system_clock::now() < end &&
       queue.AsyncNext(&tag, &ok, end) == grpc::CompletionQueue::GOT_EVENT;) {
    if (ok) static_cast<Listener*>(tag)->Proceed();
  }
}

Figures Watch(const Words& flags, int connections) {
  constexpr std::chrono::seconds kTime(10);
  const Bench bench(flags);
  bench.Create(
      "dust",
      "{rate: 30, nodes: [{name: dust, particles: {count: 1250, velocity: [0, "
      "1, 0], spread_degrees: 180, gravity_scale: 0}}]}");
  grpc::CompletionQueue queue;
  std::vector<grpc::GenericStub> stubs;
  stubs.reserve(connections);
  for (int i = 0; i < connections; ++i)
    stubs.push_back(Connect(bench.address()));
  std::list<Listener> listeners;
  for (int i = 0; i < kWatchers; ++i)
    listeners.emplace_back(stubs[i % connections],
                           FromText<v1::WatchSessionRequest>("session: 'dust'"),
                           queue, /*stalls=*/i == 0);
  Listen(queue, std::chrono::seconds(2));
  Must(bench.client().Play("dust"));
  // By then the stalled one has filled every buffer on its way.
  Listen(queue, kTime);

  std::vector<double> before;
  before.reserve(kWatchers);
  for (const Listener& listener : listeners)
    before.push_back(listener.messages());
  const double start = bench.ProcessorSeconds();
  const double seconds = SecondsFor([&] { Listen(queue, kTime); });
  const double cores = (bench.ProcessorSeconds() - start) / seconds;
  double slowest = 1e9;
  auto count = before.begin();
  for (const Listener& listener : listeners) {
    if (count++ != before.begin())
      slowest = std::min(slowest, (listener.messages() - count[-1]) / seconds);
  }
  Figures figures = {{"real_time", 1000 * cores / 30},
                     {"cores", cores},
                     {"slowest_hz", slowest},
                     {"frame_kb", listeners.back().bytes() /
                                      listeners.back().messages() / 1000},
                     {"peak_rss_mb", bench.ResidentMegabytes()}};
  for (Listener& listener : listeners) listener.Cancel();
  Listen(queue, std::chrono::seconds(1));
  return figures;
}

}  // namespace

Figures PileStream(const Words& flags) {
  const Bench bench(flags);
  bench.Create("pile", PileOfCopies(kPileSide));
  const double bodies = kPileSide * kPileSide * kPileLayers;
  std::vector<double> sizes;
  sdk::FrameDecoder decoder;
  std::jthread stepper;
  const double seconds = SecondsFor([&] {
    Must(bench.client().Watch(
        FromText<v1::WatchSessionRequest>(
            "session: 'pile' delivery: DELIVERY_EVERY frame {precision: "
            "0.001}"),
        [&](v1::WatchSessionResponse message) {
          if (!message.has_frame()) return true;
          if (sizes.empty()) {
            stepper = std::jthread([&] {
              Must(bench.client().Step(FromText<v1::StepSessionRequest>(
                  "session: 'pile' steps: " + std::to_string(kPileSteps))));
            });
          }
          sizes.push_back(static_cast<double>(message.ByteSizeLong()) / bodies);
          Must(decoder.Take(std::move(*message.mutable_frame())));
          return decoder.frame().step() < kPileSteps;
        }));
  });
  const v1::GetSessionResponse plain = Must(bench.client().Get(
      FromText<v1::GetSessionRequest>("session: 'pile' frame {}")));
  double error = 0;
  for (int i = 0; i < plain.frame().nodes_size(); ++i) {
    const auto& exact =
        plain.frame().nodes(i).drawables(0).instances().positions();
    const auto& near =
        decoder.frame().nodes(i).drawables(0).instances().positions();
    for (int k = 0; k < exact.size(); ++k)
      error = std::max<double>(error, std::abs(exact[k] - near.at(k)));
  }
  return {{"real_time", 1000 * seconds / kPileSteps},
          {"mean_bytes", std::reduce(sizes.begin(), sizes.end()) /
                             static_cast<double>(sizes.size())},
          {"worst_bytes", std::ranges::max(sizes)},
          {"plain_bytes", static_cast<double>(plain.ByteSizeLong()) / bodies},
          {"error_mm", 1000 * error}};
}

Figures Watchers(const Words& flags) {
  Figures figures = Watch(flags, /*connections=*/kWatchers);
  figures["shared_cores"] = Watch(flags, /*connections=*/10).at("cores");
  return figures;
}

}  // namespace kinema::test
