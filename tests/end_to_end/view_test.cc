#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <string>

#include "tests/end_to_end/kinema_fixture.h"

namespace kinema::test {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;

class View : public KinemaTest {
 protected:
  // The browser is a script that notes the address that it is given.
  View() {
    Write("browser", "#!/bin/sh\necho \"$1\" >> opened\n");
    const std::filesystem::path browser = folder_.path() / "browser";
    std::filesystem::permissions(browser, std::filesystem::perms::owner_all);
    launch_.environment["BROWSER"] = browser;
  }

  std::string Opened() const {
    return ReadFile(folder_.path() / "opened").value_or("");
  }
};

// The body and headers of a gRPC-Web ListSessions on a port of this machine.
std::string ListOverHttp(int port) {
  const sockaddr_in address = {.sin_family = AF_INET,
                               .sin_port = htons(port),
                               .sin_addr = {htonl(INADDR_LOOPBACK)}};
  const std::string request =
      "POST /kinema.v1.KinemaService/ListSessions HTTP/1.1\r\n"
      "Host: 127.0.0.1\r\nConnection: close\r\nContent-Length: 5\r\n"
      "Content-Type: application/grpc-web+proto\r\n\r\n" +
      std::string(5, '\0');
  const int link = socket(AF_INET, SOCK_STREAM, 0);
  std::string reply;
  if (connect(link, reinterpret_cast<const sockaddr*>(&address),
              sizeof(address)) == 0 &&
      write(link, request.data(), request.size()) > 0) {
    for (char c = 0; read(link, &c, 1) == 1;) reply += c;
  }
  close(link);
  return reply;
}

TEST_F(View, APrivateServerPlaysUntilInterrupted) {
  const auto view = Start({"view", "scene.yaml", "--name", "my_scene"});
  const std::string rest = view->AwaitLine("http://127.0.0.1:");
  EXPECT_THAT(rest, MatchesRegex("[0-9]+/\\?session=my_scene"));
  EXPECT_THAT(ListOverHttp(std::stoi(rest)), HasSubstr("my_scene"));
  launch_.environment["KINEMA_SERVER"] = view->AwaitLine("--server ");
  EXPECT_EQ(Sessions().at(0).at("activity"), "playing");
  EXPECT_FALSE(view->HasEnded());
  view->Signal(SIGINT);
  EXPECT_EQ(view->Wait().status, 0);
  EXPECT_TRUE(LeftNoFiles());
}

TEST_F(View, ASharedServerKeepsTheSession) {
  StartServer("127.0.0.1:0", "127.0.0.1:0");
  const std::string page = server_->AwaitLine("web ");
  EXPECT_EQ(Output({"view", "scene.yaml", "--name", "a b&c"}),
            page + "?session=a%20b%26c\n");
  Output({"pause", "a b&c"});
  EXPECT_EQ(Output({"view", "a b&c", "--web", "example.test:80"}),
            "http://example.test:80/?session=a%20b%26c\n");
  ASSERT_EQ(Sessions().size(), 1);
  EXPECT_EQ(Sessions()[0].at("activity"), "playing");
  EXPECT_TRUE(Refused(Kinema({"view", "other"}), 1, {"no session \"other\""}));
  EXPECT_TRUE(Refused(Kinema({"view", "other.glb"}), 1, {"no such file"}));
}

TEST_F(View, TheBrowserOpensOnlyWithADisplayAndUnlessDeclined) {
  StartServer("127.0.0.1:0", "127.0.0.1:0");
  Output({"view", "scene.yaml", "--name", "headless"});
  launch_.environment["DISPLAY"] = "pretend";
  Output({"view", "scene.yaml", "--name", "declined", "--no-browser"});
  const std::string url = Output({"view", "scene.yaml"});
  Await("the browser", [&] { return Opened().ends_with(url); });
  EXPECT_EQ(Opened(), url);

  launch_.environment["BROWSER"] = folder_.path() / "none";
  const Outcome without = Kinema({"view", "scene"});
  EXPECT_EQ(without.status, 0);
  EXPECT_EQ(without.output, url);
  EXPECT_THAT(without.errors, HasSubstr("warning: cannot start"));
}

TEST_F(View, AServerWithoutAViewerIsLeftAsItWas) {
  StartServer();
  EXPECT_TRUE(Refused(Kinema({"view", "scene.yaml"}), 1, {"no viewer"}));
  EXPECT_THAT(Sessions(), testing::IsEmpty());
}

}  // namespace
}  // namespace kinema::test
