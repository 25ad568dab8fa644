#include "client/sdk/driver.h"

#include <future>
#include <string>

#include "fmt/core.h"
#include "gmock/gmock.h"
#include "proto/wire/error_detail.h"
#include "server/rpc/server.h"
#include "tests/server/rpc/grpc_client.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

class DriverTest : public testing::Test {
 protected:
  DriverTest() {
    plain_.Create("a",
                  "nodes: [{name: cart, shape: {box: {}}, rigid: {mass: "
                  "1}}]\ngravity: [0, 0, 0]");
  }

  static v1::StepSessionRequest Move(const std::string& more) {
    return FromText<v1::StepSessionRequest>("session: 'a' " + more);
  }

  const std::unique_ptr<rpc::Server> server_ =
      Must(rpc::Server::Start({.listen = {.host = "127.0.0.1"}, .threads = 1}));
  GrpcClient plain_{server_->grpc_address().ToString()};
  const sdk::Client client_ =
      Must(sdk::Client::Connect(server_->grpc_address().ToString()));
};

TEST_F(DriverTest, AControllerBringsACartToItsMark) {
  sdk::Driver driver(client_);
  double place = 0, speed = 0;
  for (uint64_t step = 1; step <= 180; ++step) {
    const auto reply = Must(driver.Step(
        Move(fmt::format("edits {{push {{target: 'cart' force {{x: {}}}}}}} "
                         "values: ['cart.position.x', 'cart.rigid.velocity.x']",
                         25 * (2 - place) - 10 * speed))));
    ASSERT_EQ(reply.session().step(), step);
    place = reply.values(0);
    speed = reply.values(1);
  }
  EXPECT_NEAR(place, 2, 0.01);
  const absl::Status refusal =
      driver.Step(Move("edits {remove {name: 'car'}}")).status();
  EXPECT_EQ(wire::DetailOf(refusal).errors().at(0).field(),
            "edits[0].remove.name");
  EXPECT_EQ(Must(driver.Step(Move("reset {}"))).session().step(), 0);
}

TEST_F(DriverTest, TurnsThatAreSentAheadAreAnsweredInOrder) {
  grpc::ClientContext context;
  const auto stream =
      v1::KinemaService::NewStub(plain_.channel())->DriveSession(&context);
  for (const char* turn :
       {"step {session: 'a' steps: 2}", "", "step {session: 'a'}"})
    ASSERT_TRUE(stream->Write(FromText<v1::DriveSessionRequest>(turn)));
  stream->WritesDone();
  std::vector<uint64_t> steps;
  for (v1::DriveSessionResponse response; stream->Read(&response);)
    steps.push_back(response.step().session().step());
  EXPECT_THAT(steps, testing::ElementsAre(2, 0, 3));
  EXPECT_TRUE(stream->Finish().ok());
}

TEST_F(DriverTest, ATurnEndsWithItsStreamOrItsServer) {
  std::stop_source stop;
  const auto start = [&](const sdk::Client& client) {
    auto outcome = std::async(std::launch::async, [=] {
      return sdk::Driver(client).Step(Move(kEndless)).status();
    });
    plain_.WaitUntil("a", IsStepping);
    return outcome;
  };
  auto stopped = start(client_.With({.stop = stop.get_token()}));
  stop.request_stop();
  EXPECT_TRUE(absl::IsCancelled(stopped.get()));
  plain_.WaitUntil("a", IsPaused);
  auto lost = start(client_);
  server_->Stop();
  EXPECT_TRUE(absl::IsUnavailable(lost.get()));
}

}  // namespace
}  // namespace kinema::test
