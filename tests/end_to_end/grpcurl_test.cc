// A client that has no schema and none of our code.

#include <sstream>
#include <string>

#include "tests/end_to_end/kinema_fixture.h"

namespace kinema::test {
namespace {

using testing::HasSubstr;

class Grpcurl : public KinemaTest {
 protected:
  void SetUp() override {
    if (Process({"grpcurl", "-version"}).Wait().status != 0) {
      GTEST_SKIP() << "grpcurl is not on PATH";
    }
    StartServer();
  }

  Words Command(const std::string& method, const Json& request) const {
    return {"grpcurl", "-plaintext", "-d", request.dump(), address_, method};
  }

  Json Call(const std::string& method, const Json& request) const {
    const Outcome call = Process(Command(method, request)).Wait();
    EXPECT_EQ(call.status, 0) << call;
    return Json::parse(call.output);
  }
};

TEST_F(Grpcurl, FindsTheServiceAndItsHealth) {
  EXPECT_THAT(
      Process({"grpcurl", "-plaintext", address_, "list"}).Wait().output,
      HasSubstr("kinema.v1.KinemaService"));
  EXPECT_EQ(Call("grpc.health.v1.Health/Check", Json::object()).at("status"),
            "SERVING");
}

TEST_F(Grpcurl, CreatesStepsAndWatches) {
  const std::string service = "kinema.v1.KinemaService/";
  Call(service + "CreateSession",
       {{"name", "demo"}, {"source", {{"text", {{"content", kScene}}}}}});
  Process watch(Command(service + "WatchSession",
                        {{"session", "demo"}, {"delivery", "DELIVERY_EVERY"}}));
  watch.AwaitLine("\"frame\"");
  const Json stepped =
      Call(service + "StepSession",
           {{"session", "demo"}, {"steps", 6}, {"frame", {{"hash", true}}}});
  EXPECT_EQ(stepped.at("frame").at("hash"),
            Frame({"run", "scene.yaml", "--steps", "6"}).at("hash"));
  Call(service + "DeleteSession", {{"session", "demo"}});

  const Outcome watched = watch.Wait();
  EXPECT_EQ(watched.status, 0) << watched;
  std::istringstream stream(watched.output);
  int frames = 0;
  for (Json message; !(stream >> std::ws).eof() && stream >> message;) {
    if (!message.contains("frame")) continue;
    EXPECT_TRUE(Near(message["frame"].at("nodes").at(0).at("position"),
                     {frames++ / 60.0, 0, 0}));
  }
  EXPECT_EQ(frames, 7);
}

}  // namespace
}  // namespace kinema::test
