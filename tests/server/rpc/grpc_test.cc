#include <chrono>
#include <future>
#include <random>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "fmt/core.h"
#include "gmock/gmock.h"
#include "health.pb.h"
#include "proto/wire/error_detail.h"
#include "server/rpc/server.h"
#include "tests/server/rpc/grpc_client.h"
#include "tests/support/files.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

using testing::HasSubstr;

constexpr const char* kPath = "/kinema.v1.KinemaService/";
constexpr const char* kDust =
    "nodes: [{name: dust, particles: {count: 20000}}]";

rpc::ServerOptions Options() {
  return {.listen = {.host = "127.0.0.1"}, .threads = 1};
}

class GrpcTest : public testing::Test {
 protected:
  explicit GrpcTest(const rpc::ServerOptions& options = Options())
      : server(Must(rpc::Server::Start(options))),
        client(server->grpc_address().ToString()) {}

  std::future<absl::Status> StartEndlessStep(const std::string& name,
                                             grpc::ClientContext& context) {
    auto outcome = std::async(std::launch::async, [this, name, &context] {
      return client
          .Call(&Stub::StepSession,
                FromText<v1::StepSessionRequest>("session: '" + name + "' " +
                                                 kEndless),
                std::move(context))
          .status();
    });
    client.WaitUntil(name, IsStepping);
    return outcome;
  }

 public:
  const std::unique_ptr<rpc::Server> server;
  GrpcClient client;
};

TEST_F(GrpcTest, CarriesASessionThroughItsLife) {
  v1::ValidateSceneRequest validate;
  *validate.mutable_source() = CreateRequest("").source();
  EXPECT_EQ(Must(client.Call(&Stub::ValidateScene, validate)).scene().rate(),
            10);
  client.Create("a");
  EXPECT_EQ(Must(client.Call(&Stub::ListSessions, "")).sessions().at(0).name(),
            "a");
  GrpcClient::Watch watch(client, "session: 'a' delivery: DELIVERY_EVERY");
  EXPECT_EQ(watch.Next().value().frame().nodes_size(), 2);

  const auto stepped =
      Must(client.Call(&Stub::StepSession, "session: 'a' steps: 10 frame {}"));
  EXPECT_EQ(stepped.frame().nodes().at(0).position().at(1), 1);
  const auto answer = Must(client.Call(
      &Stub::QuerySession,
      "session: 'a' queries {closest_point {} filter {only: 'ball'}}"));
  EXPECT_EQ(answer.results().at(0).hits().at(0).distance(), 0.5);
  EXPECT_EQ(Must(client.Call(&Stub::EditSession,
                             "session: 'a' edits {remove {name: 'spray'}}"))
                .session()
                .node_count(),
            1);
  Must(client.Call(&Stub::PlaySession, "session: 'a' speed: 50"));
  client.WaitUntil("a", [](const v1::Session& s) { return s.step() > 12; });
  const v1::Session last =
      Must(client.Call(&Stub::PauseSession, "session: 'a'")).session();
  Must(client.Call(&Stub::DeleteSession, "session: 'a'"));

  uint64_t revision = 1;
  while (const auto message = watch.Next()) {
    if (!message->has_frame()) continue;
    EXPECT_EQ(message->frame().revision(), ++revision);
  }
  EXPECT_EQ(revision, last.revision());
  EXPECT_TRUE(watch.Finish().ok());
}

TEST_F(GrpcTest, EveryCallOfTheSchemaHasAHandlerThatRefusesGarbage) {
  const auto& service = *v1::GetServerRequest::descriptor()->file()->service(0);
  ASSERT_GT(service.method_count(), 0);
  for (int i = 0; i < service.method_count(); ++i) {
    const auto& method = *service.method(i);
    auto reply = client.CallRaw(kPath + method.name(), "\x0a\x7f");
    if (v1::DriveSessionResponse turn;
        method.client_streaming() && turn.ParseFromString(Must(reply)))
      reply = wire::ToStatus(turn.error());
    EXPECT_TRUE(absl::IsInvalidArgument(reply.status())) << method.name();
    EXPECT_TRUE(Fails(reply, {method.input_type()->full_name()}));
  }
  EXPECT_TRUE(absl::IsUnimplemented(
      client.CallRaw(std::string(kPath) + "Nothing", "").status()));
}

TEST_F(GrpcTest, CallsOnASessionNeedItsName) {
  for (const std::string verb :
       {"Get", "Delete", "Step", "Play", "Pause", "Edit", "Watch"}) {
    const std::string method = kPath + verb + "Session";
    EXPECT_TRUE(absl::IsInvalidArgument(client.CallRaw(method, "").status()))
        << verb;
    EXPECT_TRUE(absl::IsNotFound(client.CallRaw(method, "\x0a\x01x").status()))
        << verb;
    EXPECT_TRUE(absl::IsInvalidArgument(
        client.CallRaw(method, "\x0a\x01\xff").status()))
        << verb;
  }
}

TEST_F(GrpcTest, AnswersDamagedRequestsWithoutHarmToASession) {
  client.Create("a");
  const std::string get = "session: 'a' frame {hash: true}";
  const std::string hash =
      Must(client.Call(&Stub::GetSession, get)).frame().hash();
  const std::string whole =
      FromText<v1::ValidateSceneRequest>(R"(source {scene {rate: 30
      nodes {name: 'a' shape {box {size {x: 1 y: 1 z: 1}}} copies {count {x: 2 y: 1 z: 1}}}
      nodes {name: 'b' parent: 'a[1]' particles {count: 5 lifetime: 2}
             tracks {property: 'position.x' keys {value: 0} keys {time: 1 value: 1}}}}})")
          .SerializeAsString();
  std::mt19937 random(1);
  int refused = 0;
  for (int i = 0; i < 500; ++i) {
    std::string damaged = whole;
    damaged[random() % damaged.size()] = static_cast<char>(random());
    const absl::Status status =
        client.CallRaw(std::string(kPath) + "ValidateScene", damaged).status();
    refused += status.ok() ? 0 : 1;
    ASSERT_TRUE(status.ok() || absl::IsInvalidArgument(status) ||
                absl::IsResourceExhausted(status) ||
                absl::IsFailedPrecondition(status))
        << status;
  }
  EXPECT_GT(refused, 100);
  EXPECT_LT(refused, 500);
  EXPECT_EQ(Must(client.Call(&Stub::GetSession, get)).frame().hash(), hash);
}

TEST_F(GrpcTest, AsksForFilesInBatchesThatFitTheTrailers) {
  constexpr int kFiles = 150;
  std::string yaml = "nodes:\n";
  for (int i = 0; i < kFiles; ++i) {
    yaml +=
        fmt::format("- {{name: n{0}, shape: {{mesh: {{file: {1}{0}.obj}}}}}}\n",
                    i, std::string(60, 'x'));
  }
  v1::CreateSessionRequest request = CreateRequest("a", yaml);
  const std::string hash =
      Must(client.Call(&Stub::UploadAsset,
                       R"(data: 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n')"))
          .sha256();
  int batches = 0;
  for (absl::Status status;
       !(status = client.Call(&Stub::CreateSession, request).status()).ok();
       ++batches) {
    ASSERT_TRUE(absl::IsFailedPrecondition(status)) << status;
    const v1::ErrorDetail detail = wire::DetailOf(status);
    ASSERT_GT(detail.missing_assets_size(), 0);
    for (const v1::MissingAsset& asset : detail.missing_assets())
      (*request.mutable_source()->mutable_assets())[asset.name()] = hash;
  }
  EXPECT_GT(batches, 1);
  EXPECT_EQ(request.source().assets_size(), kFiles);
}

TEST_F(GrpcTest, AVastErrorStillArrives) {
  v1::CreateSessionRequest request = CreateRequest("a", "rate: 60\nnodez: []");
  request.mutable_source()->mutable_text()->set_name(std::string(50'000, '%'));
  const absl::Status status =
      client.Call(&Stub::CreateSession, request).status();
  EXPECT_TRUE(absl::IsInvalidArgument(status)) << status;
  const v1::Diagnostic error = wire::DetailOf(status).errors().at(0);
  EXPECT_EQ(error.line(), 2);
  EXPECT_THAT(error.message(), HasSubstr("nodes"));
}

TEST_F(GrpcTest, CarriesScenesAndFramesBeyondFourMegabytes) {
  client.Create("a",
                "nodes: [{name: dust, position: [1, 2, 3], particles: {count: "
                "400000}}]\n#" +
                    std::string(5 << 20, 'x'));
  const auto points = [](const v1::Frame& frame) {
    EXPECT_GT(frame.ByteSizeLong(), 4 << 20);
    return frame.nodes().at(0).drawables().at(0).points().positions();
  };
  EXPECT_EQ(
      points(
          Must(client.Call(&Stub::GetSession, "session: 'a' frame {}")).frame())
          .at(1'199'999),
      3);
  GrpcClient::Watch watch(client, "session: 'a'");
  EXPECT_EQ(points(watch.Next().value().frame()).at(1'199'999), 3);
}

TEST_F(GrpcTest, RefusesCompressedRequests) {
  grpc::ClientContext context;
  context.set_compression_algorithm(GRPC_COMPRESS_GZIP);
  EXPECT_TRUE(absl::IsUnimplemented(
      client
          .Call(&Stub::CreateSession,
                CreateRequest("a", std::string(9999, ' ')), std::move(context))
          .status()));
}

TEST_F(GrpcTest, ALongStepHoldsUpNobodyAndCanBeCancelled) {
  client.Create("long");
  grpc::ClientContext context;
  std::future<absl::Status> endless = StartEndlessStep("long", context);
  client.Create("short");
  EXPECT_EQ(Must(client.Call(&Stub::StepSession, "session: 'short' steps: 100"))
                .session()
                .step(),
            100);
  context.TryCancel();
  EXPECT_TRUE(absl::IsCancelled(endless.get()));
  const uint64_t reached = client.WaitUntil("long", IsPaused).step();
  EXPECT_EQ(
      Must(client.Call(&Stub::StepSession, "session: 'long'")).session().step(),
      reached + 1);
}

TEST_F(GrpcTest, ADeadlineStopsAStep) {
  client.Create("a");
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() +
                       std::chrono::milliseconds(50));
  const auto request =
      FromText<v1::StepSessionRequest>(std::string("session: 'a' ") + kEndless);
  const absl::Status status =
      client.Call(&Stub::StepSession, request, std::move(context)).status();
  EXPECT_TRUE(absl::IsDeadlineExceeded(status)) << status;
  // This would wait for ever behind a step that went on.
  EXPECT_TRUE(client.Call(&Stub::StepSession, "session: 'a'").ok());
}

TEST_F(GrpcTest, ConcurrentDriversEachGetTheirOwnSteps) {
  client.Create("a");
  std::vector<std::future<std::set<uint64_t>>> drivers(4);
  for (auto& driver : drivers) {
    driver = std::async(std::launch::async, [&] {
      std::set<uint64_t> steps;
      for (int i = 0; i < 50; ++i) {
        // Watchers that come and go must not disturb them.
        GrpcClient::Watch watch(
            client, i % 2 == 0 ? "session: 'a'"
                               : "session: 'a' delivery: DELIVERY_EVERY");
        steps.insert(Must(client.Call(&Stub::StepSession, "session: 'a'"))
                         .session()
                         .step());
      }
      return steps;
    });
  }
  std::set<uint64_t> all;
  for (auto& driver : drivers) all.merge(driver.get());
  EXPECT_EQ(all.size(), 200);
  EXPECT_EQ(client.WaitUntil("a", IsUnwatched).step(), 200);
}

TEST_F(GrpcTest, LatestStaysFreshForAReaderWithASmallWindow) {
  client.Create("a", kDust);
  grpc::ChannelArguments small_window;
  small_window.SetInt(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  small_window.SetInt(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, 1024);
  GrpcClient reader(server->grpc_address().ToString(), small_window);
  GrpcClient::Watch watch(reader, "session: 'a'");
  watch.Next().value();
  for (int i = 0; i < 50; ++i)
    Must(client.Call(&Stub::StepSession, "session: 'a'"));
  int stale = 0;
  while (watch.Next().value().frame().step() < 50) ++stale;
  EXPECT_LE(stale, 2);
}

TEST_F(GrpcTest, StoppingTellsWatchersAndDrivers) {
  client.Create("a");
  GrpcClient::Watch watch(client, "session: 'a'");
  watch.Next().value();
  auto watched = std::async(std::launch::async, [&] { return watch.Finish(); });
  grpc::ClientContext context;
  std::future<absl::Status> endless = StartEndlessStep("a", context);
  server->Stop();
  EXPECT_TRUE(absl::IsUnavailable(endless.get()));
  EXPECT_TRUE(absl::IsUnavailable(watched.get()));
}

TEST_F(GrpcTest, ReportsItsHealth) {
  for (const char* service : {"", "kinema.v1.KinemaService"}) {
    grpc::health::v1::HealthCheckRequest request;
    request.set_service(service);
    grpc::health::v1::HealthCheckResponse response;
    response.ParseFromString(Must(client.CallRaw("/grpc.health.v1.Health/Check",
                                                 request.SerializeAsString())));
    EXPECT_EQ(response.status(), response.SERVING);
  }
}

TEST_F(GrpcTest, ReflectsItsSchemas) {
  const auto describe = [&](const std::string& symbol) {
    // Field 4 of the request is `file_containing_symbol`.
    return Must(client.CallRaw(
        "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo",
        fmt::format("\x22{:c}{}", symbol.size(), symbol)));
  };
  EXPECT_THAT(describe("kinema.v1.KinemaService"), HasSubstr("WatchSession"));
  EXPECT_THAT(describe("kinema.v1.ErrorDetail"), HasSubstr("missing_assets"));
  EXPECT_THAT(describe("grpc.health.v1.Health"), HasSubstr("ServingStatus"));
}

TEST_F(GrpcTest, ASecondServerCannotShareThePort) {
  EXPECT_TRUE(Fails(rpc::Server::Start({.listen = server->grpc_address()}),
                    {server->grpc_address().ToString(), "already in use"}));
}

class ImpatientGrpcTest : public GrpcTest {
 protected:
  static rpc::ServerOptions Impatient() {
    rpc::ServerOptions options = Options();
    options.limits.session.stream.stall_timeout = std::chrono::milliseconds(50);
    return options;
  }
  ImpatientGrpcTest() : GrpcTest(Impatient()) {}
};

TEST_F(ImpatientGrpcTest, ADroppedWatcherLearnsWhereToResume) {
  client.Create("a", kDust);
  GrpcClient reader(server->grpc_address().ToString());
  GrpcClient::Watch watch(reader, "session: 'a' delivery: DELIVERY_EVERY");
  uint64_t next = watch.Next().value().frame().step() + 1;
  Must(client.Call(&Stub::StepSession, "session: 'a' steps: 500"));
  while (const auto message = watch.Next())
    EXPECT_EQ(message->frame().step(), next++);
  const absl::Status status = watch.Finish();
  EXPECT_TRUE(absl::IsDeadlineExceeded(status));
  EXPECT_EQ(wire::DetailOf(status).resume_step(), next);
}

TEST(UnixSocket, IsNotTakenFromARunningServerNorPutOverAFile) {
  const TemporaryFolder folder;
  const rpc::Address socket = {.path = folder.path() / "s"};
  {
    const auto server = Must(rpc::Server::Start({.listen = socket}));
    EXPECT_TRUE(
        Fails(rpc::Server::Start({.listen = socket}), {"already in use"}));
    EXPECT_TRUE(
        GrpcClient(socket.ToString()).Call(&Stub::ListSessions, "").ok());
  }
  EXPECT_FALSE(std::filesystem::exists(socket.path));
  folder.Write("s", "precious");
  EXPECT_TRUE(
      Fails(rpc::Server::Start({.listen = socket}), {"a file is in the way"}));
  EXPECT_EQ(ReadFile(socket.path), "precious");
}

}  // namespace
}  // namespace kinema::test
