#include "server/rpc/access.h"

#include <map>
#include <string>

#include "client/sdk/client.h"
#include "client/sdk/driver.h"
#include "gmock/gmock.h"
#include "server/rpc/server.h"
#include "tests/server/rpc/grpc_client.h"
#include "tests/server/rpc/http_client.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

class AccessTest : public testing::Test {
 protected:
  AccessTest() {
    sdk::SceneFiles files;
    for (const char* name : {"mine", "minf"})
      Must(With("root").Create(CreateRequest(name), files));
  }

  sdk::Client With(const std::string& token) const {
    return Must(sdk::Client::Connect(server_->grpc_address().ToString(), {},
                                     {.token = token}));
  }

  absl::StatusOr<std::string> Make(const std::string& own,
                                   const std::string& request) const {
    const auto made =
        With(own).CreateToken(FromText<v1::CreateTokenRequest>(request));
    if (!made.ok()) return made.status();
    return made->token();
  }

  // The methods that `token` gets past the gate of, for the session of that
  // name.
  std::set<std::string> Allowed(const std::string& token,
                                const std::string& name) const {
    std::set<std::string> allowed;
    const auto& service =
        *v1::GetServerRequest::descriptor()->file()->service(0);
    for (int i = 0; i < service.method_count(); ++i) {
      const auto& method = *service.method(i);
      const auto* field = method.input_type()->FindFieldByName("session");
      // DriveSession and StepSessions have a test of their own.
      if (method.name() == "DeleteSession" || method.name() == "DriveSession" ||
          method.name() == "StepSessions")
        continue;
      HttpClient http(server_->web_address()->port);
      const std::string request =
          field == nullptr
              ? ""
              : std::string{static_cast<char>(field->number() << 3 | 2),
                            static_cast<char>(name.size())} +
                    name;
      http.Call(method.name(), request,
                "Authorization: Bearer " + token + "\r\n");
      http.ReadHead();
      const absl::Status status =
          http.ReadMessage() ? absl::OkStatus() : http.Finish();
      if (!absl::IsPermissionDenied(status) && !absl::IsUnauthenticated(status))
        allowed.insert(method.name());
    }
    return allowed;
  }

  int StatusOfGet(const std::string& path, const std::string& headers) const {
    HttpClient http(server_->web_address()->port);
    http.Get(path, headers);
    return http.ReadHead();
  }

  const std::unique_ptr<rpc::Server> server_ = Must(
      rpc::Server::Start({.listen = {.host = "127.0.0.1"},
                          .web = rpc::Address{.host = "127.0.0.1"},
                          .access = {.token = "root", .view_token = "audience"},
                          .threads = 1}));
};

TEST_F(AccessTest, EachTokenReachesItsMethodsAndNoOthers) {
  std::set<std::string> expected;
  EXPECT_EQ(Allowed("", "mine"), expected);
  EXPECT_EQ(Allowed("roo", "mine"), expected);
  const std::string viewer = Must(Make("root", "session: 'mine'"));
  const std::string driver =
      Must(Make("root", "session: 'mine' access: ACCESS_CONTROL"));
  expected = {"GetServer", "ListSessions"};
  EXPECT_EQ(Allowed(viewer, "minf"), expected);
  expected.insert({"CreateToken", "GetSession", "QuerySession", "WatchSession",
                   "AcknowledgeWatch", "ReadFrames"});
  EXPECT_EQ(Allowed(viewer, "mine"), expected);
  EXPECT_EQ(Allowed("audience", "minf"), expected);
  expected.insert({"UploadAsset", "StepSession", "PlaySession", "PauseSession",
                   "EditSession", "SeekSession", "SaveSession"});
  EXPECT_EQ(Allowed(driver, "mine"), expected);
  EXPECT_THAT(Allowed(driver, "minf"),
              testing::UnorderedElementsAre("GetServer", "ListSessions",
                                            "UploadAsset"));
  expected.insert(
      {"ValidateScene", "CreateSession", "ForkSession", "LoadSession"});
  EXPECT_EQ(Allowed("root", "mine"), expected);
  EXPECT_TRUE(absl::IsPermissionDenied(
      With("audience")
          .Watch(FromText<v1::WatchSessionRequest>(
                     "session: 'mine' delivery: DELIVERY_EVERY"),
                 nullptr)));
}

TEST_F(AccessTest, ATokenForOneSessionLearnsNothingOfOthersAndEndsWithIt) {
  const sdk::Client client =
      With(Must(Make("root", "session: 'mine' access: ACCESS_CONTROL")));
  EXPECT_EQ(Must(client.List()).size(), 1);
  EXPECT_EQ(
      client.Delete("ming"),
      absl::PermissionDeniedError("the token is not for a session \"ming\""));
  EXPECT_TRUE(absl::IsPermissionDenied(client.Delete("minf")));
  const auto results = Must(client.StepAll(FromText<v1::StepSessionsRequest>(
      "steps {session: 'mine'} steps {session: 'minf'}")));
  EXPECT_TRUE(results.at(0).ok());
  EXPECT_TRUE(absl::IsPermissionDenied(results.at(1).status()));
  const auto drive = [](const sdk::Client& who, const std::string& name) {
    return sdk::Driver(who)
        .Step(FromText<v1::StepSessionRequest>("session: '" + name + "'"))
        .status();
  };
  EXPECT_TRUE(absl::IsPermissionDenied(drive(client, "minf")));
  EXPECT_TRUE(absl::IsPermissionDenied(drive(With("audience"), "mine")));
  EXPECT_TRUE(absl::IsUnauthenticated(drive(With(""), "mine")));
  EXPECT_TRUE(absl::IsPermissionDenied(With("audience").Delete("mine")));
  EXPECT_TRUE(absl::IsPermissionDenied(With("audience").StepAll({}).status()));
  Must(client.Delete("mine"));
  EXPECT_TRUE(Fails(client.CreateToken({}).status(), {"has been deleted"}));
  sdk::SceneFiles files;
  Must(With("root").Create(CreateRequest("mine"), files));
  EXPECT_TRUE(absl::IsPermissionDenied(drive(client, "mine")));
}

TEST_F(AccessTest, NoTokenMakesAStrongerOne) {
  EXPECT_TRUE(absl::IsPermissionDenied(
      Make("audience", "access: ACCESS_CONTROL").status()));
  const std::string brief =
      Must(Make("root", "session: 'mine' expire_seconds: 1000"));
  const rpc::Gate gate("root");
  const rpc::Grant own = Must(gate.Admit("Bearer " + brief));
  for (const char* request : {"", "expire_seconds: 9999"}) {
    const rpc::Grant made =
        Must(gate.Admit("bearer " + Must(Make(brief, request))));
    EXPECT_EQ(made.session, own.session);
    EXPECT_EQ(made.expiry, own.expiry);
  }
}

TEST(Gate, TakesNoTokenThatIsAlteredForeignOrOld) {
  const rpc::Gate gate("root");
  const std::string token = gate.Sign({.control = false, .session = 7});
  EXPECT_FALSE(Must(gate.Admit("Bearer " + token)).control);
  for (size_t i = 0; i < token.size(); ++i) {
    std::string altered = token;
    altered[i] = altered[i] == 'B' ? 'C' : 'B';
    EXPECT_FALSE(gate.Admit("Bearer " + altered).ok()) << i;
    EXPECT_FALSE(gate.Admit("Bearer " + token.substr(0, i)).ok()) << i;
  }
  EXPECT_FALSE(rpc::Gate("other").Admit("Bearer " + token).ok());
  EXPECT_TRUE(
      Fails(gate.Admit("Bearer " + gate.Sign({.expiry = 1})), {"expired"}));
}

TEST_F(AccessTest, TheWebPortTakesAnyHostButNoOtherOrigin) {
  const std::string host = "Host: sim.example\r\n";
  EXPECT_EQ(StatusOfGet("/healthz", host), 200);
  EXPECT_EQ(StatusOfGet("/healthz", host + "Origin: https://other.example\r\n"),
            403);
  EXPECT_EQ(StatusOfGet("/healthz", host + "Content-Length: 99\r\n"), 400);
  EXPECT_EQ(StatusOfGet("/metrics", host), 401);
  EXPECT_EQ(StatusOfGet("/metrics", host + "Authorization: Bearer " +
                                        Must(Make("root", "session: 'mine'")) +
                                        "\r\n"),
            403);
}

TEST_F(AccessTest, MetricsCountCallsAndSteps) {
  Must(With("root").Step(
      FromText<v1::StepSessionRequest>("session: 'mine' steps: 7")));
  With("audience").Pause("mine").IgnoreError();
  HttpClient http(server_->web_address()->port);
  http.Get("/metrics", "Host: localhost\r\nAuthorization: Bearer audience\r\n");
  ASSERT_EQ(http.ReadHead(), 200);
  const std::string text = http.ReadBody();
  for (const char* line :
       {"kinema_steps_total 7\n", "kinema_sessions{state=\"paused\"} 2\n",
        "kinema_call_seconds_count{method=\"CreateSession\"} 2\n",
        "kinema_calls_total{code=\"PERMISSION_DENIED\",method=\"PauseSession\"}"
        " 1\n"}) {
    EXPECT_THAT(text, testing::HasSubstr(line));
  }
  EXPECT_THAT(text, testing::Not(testing::HasSubstr("mine")));
}

}  // namespace
}  // namespace kinema::test
