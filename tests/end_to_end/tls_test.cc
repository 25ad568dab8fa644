#include <string>

#include "tests/end_to_end/kinema_fixture.h"

namespace kinema::test {
namespace {

using testing::HasSubstr;

class Tls : public KinemaTest {
 protected:
  Tls() {
    // Each is its own authority.
    for (const std::string name : {"server", "client", "stranger"}) {
      const Outcome made =
          Process({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                   "ec_paramgen_curve:P-256", "-nodes", "-days", "2", "-subj",
                   "/CN=" + name, "-addext", "subjectAltName=IP:127.0.0.1",
                   "-keyout", name + ".key", "-out", name + ".pem"},
                  launch_)
              .Wait();
      EXPECT_EQ(made.status, 0) << made;
    }
  }

  // By OpenSSL's own client.
  std::string Fetch(const std::string& path, const Words& more = {}) const {
    const std::string link = server_->AwaitLine("web https://");
    Words command = {
        "openssl", "s_client",   "-quiet",   "-verify_return_error",
        "-CAfile", "server.pem", "-connect", link.substr(0, link.find('/'))};
    command.insert(command.end(), more.begin(), more.end());
    Launch launch = launch_;
    launch.input = "GET " + path +
                   " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    return Process(command, launch).Wait().output;
  }
};

TEST_F(Tls, GuardsBothPorts) {
  StartServer("127.0.0.1:0", "127.0.0.1:0",
              {"--tls-cert=server.pem", "--tls-key=server.key"});
  EXPECT_THAT(Output({"status", "--ca=server.pem"}), HasSubstr(", TLS,"));
  EXPECT_THAT(Output({"view", "scene.yaml", "--no-browser", "--ca=server.pem"}),
              testing::StartsWith("https://"));
  EXPECT_THAT(Fetch("/metrics"),
              HasSubstr("kinema_sessions{state=\"playing\"} 1"));
  EXPECT_TRUE(Refused(Kinema({"status"}), 1, {"--tls"}));
  EXPECT_TRUE(
      Refused(Kinema({"status", "--ca=stranger.pem"}), 1, {"certificates"}));
}

TEST_F(Tls, CanAskClientsForCertificates) {
  StartServer("127.0.0.1:0", "127.0.0.1:0",
              {"--tls-cert=server.pem", "--tls-key=server.key",
               "--client-ca=client.pem"});
  launch_.environment["KINEMA_CA"] = "server.pem";
  EXPECT_EQ(Kinema({"status", "--cert=client.pem", "--key=client.key"}).status,
            0);
  EXPECT_EQ(
      Kinema({"status", "--cert=stranger.pem", "--key=stranger.key"}).status,
      1);
  EXPECT_EQ(Kinema({"status"}).status, 1);
  EXPECT_THAT(Fetch("/healthz", {"-cert", "client.pem", "-key", "client.key"}),
              HasSubstr("200 OK"));
  EXPECT_EQ(
      Fetch("/healthz", {"-cert", "stranger.pem", "-key", "stranger.key"}), "");
  EXPECT_EQ(Fetch("/healthz"), "");
}

TEST_F(Tls, SaysWhatIsWrongWithAFile) {
  const auto start = [&](const std::string& certificate,
                         const std::string& key) {
    return Process({KINEMA_SERVER_PROGRAM, "--listen=127.0.0.1:0", "--web=off",
                    "--tls-cert", certificate, "--tls-key", key},
                   launch_)
        .Wait();
  };
  EXPECT_TRUE(Refused(start("server.pem", "client.key"), 1,
                      {"is not the key of", "--tls-key"}));
  EXPECT_TRUE(Refused(start("scene.yaml", "server.key"), 1,
                      {"no certificate", "--tls-cert"}));
  EXPECT_TRUE(Refused(start("absent.pem", "server.key"), 1,
                      {"cannot read absent.pem"}));
}

}  // namespace
}  // namespace kinema::test
