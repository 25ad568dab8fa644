// Servers that share a store, as their clients see them.

#include "tests/end_to_end/cluster.h"

#include <chrono>
#include <csignal>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "client/sdk/driver.h"
#include "fmt/core.h"
#include "proto/wire/asset_names.h"
#include "proto/wire/error_detail.h"
#include "tests/end_to_end/kinema_fixture.h"
#include "tests/end_to_end/moves.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

using testing::HasSubstr;

v1::StepSessionRequest Steps(const std::string& session, uint64_t count) {
  v1::StepSessionRequest request;
  request.set_session(session);
  request.set_steps(count);
  return request;
}

absl::StatusOr<v1::CreateSessionResponse> Create(
    const sdk::Client& client, const std::string& name,
    const std::string& request_id = "", v1::Storage storage = v1::STORAGE_DISK,
    const std::string& scene = kScene) {
  v1::CreateSessionRequest request;
  request.set_name(name);
  request.set_request_id(request_id);
  request.mutable_options()->set_storage(storage);
  request.mutable_source()->mutable_text()->set_content(scene);
  sdk::SceneFiles files;
  return client.Create(request, files);
}

class Clustered : public KinemaTest {
 protected:
  // The CLI's next calls go there.
  void Use(int server) {
    launch_.environment["KINEMA_SERVER"] = cluster_.address(server);
  }
  std::string HashAfter(int steps) const {
    return Frame({"run", "scene.yaml", "--steps", std::to_string(steps)})
        .at("hash");
  }

  Cluster cluster_;
};

TEST_F(Clustered, AnyServerTakesAnyCall) {
  const std::string at_10 = HashAfter(10), at_30 = HashAfter(30);
  cluster_.StartAll();
  Use(0);
  Output({"create", "scene.yaml", "--name=a"});
  Use(1);
  EXPECT_EQ(Frame({"step", "a", "--steps=30"})["hash"].get<std::string>(),
            at_30);
  Output({"fork", "a", "--name=b"});
  Output({"save", "a", "-o", "a.kinema"});
  EXPECT_TRUE(Refused(Kinema({"create", "scene.yaml", "--name=a"}), 1,
                      {"already a session"}));
  EXPECT_TRUE(
      Refused(Kinema({"edit", "a", "--set", "bal.position.y=1"}), 1, {"ball"}));
  Use(2);
  Output({"load", "a.kinema", "--name=c"});
  EXPECT_EQ(Frame({"seek", "b", "--step=10"})["hash"].get<std::string>(),
            at_10);
  EXPECT_THAT(Output({"status"}), HasSubstr(cluster_.address(0)));
  Output({"export", "a", "--from=0", "-o", "a.csv"});
  Output({"delete", "a"});
  Use(0);
  EXPECT_EQ(Frame({"show", "c"})["hash"].get<std::string>(), at_30);
  EXPECT_TRUE(Refused(Kinema({"show", "a"}), 1, {"no session"}));

  v1::ListSessionsRequest one_a_page;
  one_a_page.set_page_size(1);
  const std::vector<v1::Session> sessions =
      Must(cluster_.Connect(1).List(one_a_page));
  ASSERT_EQ(sessions.size(), 2);
  EXPECT_EQ(sessions[0].step(), 10);
  EXPECT_EQ(sessions[0].server(), cluster_.address(0));
  EXPECT_EQ(sessions[1].server(), cluster_.address(2));
}

TEST_F(Clustered, ABatchSpansServersAndEachPartFailsAlone) {
  cluster_.StartAll();
  v1::StepSessionsRequest batch;
  for (int i = 0; i < 6; ++i) {
    Must(Create(cluster_.Connect(i % 3), std::to_string(i), "",
                i < 3 ? v1::STORAGE_DISK : v1::STORAGE_MEMORY));
    *batch.add_steps() = Steps(std::to_string(i), i + 1);
  }
  *batch.add_steps() = Steps("absent", 1);
  for (int server = 0; server < 3; ++server) {
    const auto results = Must(cluster_.Connect(server).StepAll(batch));
    for (int i = 0; i < 6; ++i)
      EXPECT_EQ(Must(results.at(i)).session().step(), (server + 1) * (i + 1));
    EXPECT_TRUE(absl::IsNotFound(results.at(6).status()));
  }
  sdk::Driver driver(cluster_.Connect(1));
  EXPECT_TRUE(absl::IsNotFound(driver.Step(Steps("absent", 1)).status()));
  EXPECT_EQ(Must(driver.Step(Steps("0", 1))).session().step(), 4);
}

TEST_F(Clustered, RivalsMakeOneSessionForANameOrARequest) {
  cluster_.StartAll();
  constexpr int kRounds = 10;
  std::array<int, 3> wins{};
  std::array<std::vector<std::string>, 3> made;
  {
    std::array<std::jthread, 3> rivals;
    for (int server = 0; server < 3; ++server) {
      rivals[server] = std::jthread([&, server,
                                     client = cluster_.Connect(server)] {
        for (int round = 0; round < kRounds; ++round) {
          const absl::Status named =
              Create(client, fmt::format("n{}", round)).status();
          EXPECT_TRUE(named.ok() || absl::IsAlreadyExists(named)) << named;
          wins[server] += named.ok() ? 1 : 0;
          made[server].push_back(
              Must(Create(client, "", std::to_string(round))).session().name());
          Must(Create(client, ""));
        }
      });
    }
  }
  EXPECT_EQ(wins[0] + wins[1] + wins[2], kRounds);
  EXPECT_EQ(made[0], made[1]);
  EXPECT_EQ(made[0], made[2]);
  EXPECT_EQ(Must(cluster_.Connect(0).List()).size(), 5 * kRounds);
}

TEST_F(Clustered, AStoppingServerHandsOverWithoutWaitingForItsLease) {
  const std::string expected = HashAfter(30);
  cluster_.StartAll({"--lease=1h"});
  const sdk::Client client = cluster_.Connect(1);
  Must(Create(cluster_.Connect(0), "paused"));
  Must(Create(cluster_.Connect(0), "playing"));
  Must(Create(cluster_.Connect(0), "unstored", "", v1::STORAGE_MEMORY));
  Must(client.Step(Steps("paused", 20)));
  Must(client.Play("playing"));
  cluster_.process(0).Signal(SIGTERM);
  Must(client.Step(Steps("paused", 10)));
  EXPECT_EQ(HashOf(client, "paused"), expected);
  EXPECT_EQ(cluster_.process(0).Wait().status, 0);
  Await("an heir that nobody called",
        [&] { return cluster_.HolderOf("playing") > 0; });
  EXPECT_TRUE(absl::IsNotFound(client.Step(Steps("unstored", 1)).status()));
  Must(Create(client, "unstored"));
}

TEST_F(Clustered, AnIdleSessionGoesToWhoeverIsCalledNext) {
  const std::string expected = HashAfter(30);
  cluster_.StartAll({"--idle-time=50ms"});
  const sdk::Client knowing = cluster_.Connect(2);
  Must(Create(cluster_.Connect(0), "a"));
  Must(knowing.Step(Steps("a", 10)));
  Await("it to leave", [&] { return cluster_.HolderOf("a") < 0; });
  EXPECT_TRUE(Must(knowing.List()).at(0).dormant());
  EXPECT_EQ(Must(cluster_.Connect(1).Step(Steps("a", 10))).session().server(),
            cluster_.address(1));
  // What it remembers is out of date, which its client need not learn.
  Must(knowing.With({.retry_for = std::chrono::seconds(0)})
           .Step(Steps("a", 10)));
  EXPECT_EQ(HashOf(knowing, "a"), expected);
}

TEST_F(Clustered, TheProxyCarriesLargeFilesAndLongErrors) {
  cluster_.StartAll();
  const sdk::Client client = Must(sdk::Client::Connect(cluster_.StartProxy()));
  std::string mesh = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
  while (mesh.size() < 20'000'000)
    mesh += fmt::format("# {:0100}\n", mesh.size());
  Write("mesh.obj", mesh);
  Use(Cluster::kServers);
  Output({"create", "mesh.obj", "--name=a"});
  cluster_.process(cluster_.HolderOf("a")).Signal(SIGTERM);
  EXPECT_EQ(Frame({"step", "a"}).at("nodes").front().at("points").size(), 3);

  std::string faulty = "nodes:\n";
  for (int i = 0; i < 2000; ++i)
    faulty += fmt::format(
        "  - {{name: n{}, model: {{file: missing-{:080}.glb}}}}\n", i, i);
  EXPECT_TRUE(
      Fails(Create(client, "b", "", v1::STORAGE_DISK, faulty), {"missing-"}));
}

TEST_F(Clustered, AnUnreadStreamHoldsUpNoOtherCallThroughTheProxy) {
  cluster_.StartAll();
  const sdk::Client client = Must(sdk::Client::Connect(
      cluster_.StartProxy(), {.timeout = std::chrono::minutes(1)}));
  Must(Create(
      client, "a", "", v1::STORAGE_DISK,
      "nodes: [{name: dust, particles: {count: 100000, spread_degrees: 90}}]"));
  Must(client.Step(Steps("a", 50)));
  v1::ReadFramesRequest request;
  request.set_session("a");
  int frames = 0;
  Must(client.ReadFrames(request, [&](const v1::ReadFramesResponse&) {
    // Each takes long enough for the buffers to fill.
    HashOf(client, "a");
    Must(client.Step(Steps("a", 10)));
    return ++frames < 20;
  }));
  EXPECT_EQ(frames, 20);
}

TEST_F(Clustered, SurvivorsShareWhatWasPlaying) {
  cluster_.StartAll();
  const sdk::Client client = cluster_.Connect(0);
  for (int i = 0; i < 60; ++i) {
    Must(Create(client, std::to_string(i)));
    Must(client.Play(std::to_string(i), 0.01));
  }
  cluster_.process(0).Signal(SIGTERM);
  cluster_.process(0).Wait();
  const auto count = [&](const std::string& which) {
    return std::stoi(cluster_.database().Ask(
        "SELECT count(*) FROM sessions WHERE " + which));
  };
  Await("heirs", [&] { return count("holder IS NULL") == 0; });
  // Sixty tosses of a coin are further off once in ten million times.
  EXPECT_NEAR(count("holder = (SELECT max(term) FROM servers)"), 30, 20);
}

TEST_F(Clustered, AServerWithoutRoomLeavesASessionToAnother) {
  cluster_.Start(0);
  cluster_.Start(1, {"--max-memory=1MB"});
  Must(Create(cluster_.Connect(0), "a", "", v1::STORAGE_DISK,
              "nodes: [{name: dust, particles: {count: 100000}}]"));
  Must(cluster_.Connect(0).Play("a", 0.01));
  cluster_.process(0).Signal(SIGTERM);
  cluster_.process(1).AwaitLine("--max-memory");
  cluster_.Start(2);
  const sdk::Client client = cluster_.Connect(2);
  Await("a server with room", [&] {
    return client.Step(Steps("a", 0)).ok() || cluster_.HolderOf("a") == 2;
  });
  EXPECT_EQ(cluster_.HolderOf("a"), 2);
}

TEST_F(Clustered, AFrozenRelayDoesNotHoldUpAWorld) {
  cluster_.StartAll({"--lease=2s", "--stall-timeout=1h"});
  const sdk::Client client = cluster_.Connect(0);
  Must(Create(client, "a"));
  const std::jthread watcher([&](const std::stop_token& stop) {
    v1::WatchSessionRequest request;
    request.set_session("a");
    request.set_delivery(v1::DELIVERY_EVERY);
    cluster_.Connect(1)
        .With({.stop = stop})
        .Watch(request, [](const auto&) { return true; })
        .IgnoreError();
  });
  Use(0);
  AwaitSession("watchers", 1);
  cluster_.process(1).Signal(SIGSTOP);
  AwaitSession("watchers", 0);
  cluster_.process(1).Signal(SIGCONT);
  AwaitSession("watchers", 1);
}

TEST_F(Clustered, AFrozenDatabaseEndsCallsAndShowsInTheStatus) {
  cluster_.Start(0, {"--lease=2s"});
  Use(0);
  const sdk::Client patient = cluster_.Connect(0);
  Must(Create(patient, "a"));
  Must(patient.Step(Steps("a", 3)));
  v1::StepSessionRequest request = Steps("a", 4);
  request.set_request_id("in doubt");

  cluster_.database().Freeze();
  const sdk::Client hasty =
      patient.With({.timeout = std::chrono::minutes(2),
                    .retry_for = std::chrono::seconds(0)});
  EXPECT_TRUE(Fails(hasty.Step(request), {"lost touch with its store"}));
  const Outcome status = Kinema({"status"});
  EXPECT_EQ(status.status, 1);
  EXPECT_THAT(status.output, HasSubstr("kinema-server"));
  EXPECT_THAT(status.errors, HasSubstr("lost touch with its store"));

  cluster_.database().Thaw();
  EXPECT_EQ(Must(patient.Step(request)).session().step(), 7);
  EXPECT_EQ(HashOf(patient, "a"), HashAfter(7));
  EXPECT_THAT(Output({"status"}), HasSubstr("server " + cluster_.address(0)));
}

TEST_F(Clustered, AFileRunsOnThoughItsServerStops) {
  const Words command = {"run", "scene.yaml", "--steps=60000", "--every=100",
                         "--json"};
  const std::string expected = JsonLines(Output(command)).back().at("hash");
  cluster_.StartAll();
  cluster_.StartProxy();
  Use(Cluster::kServers);
  const auto run = Start(command);
  run->AwaitLine("hash");
  run->Signal(SIGSTOP);
  Process& holder =
      cluster_.process(cluster_.HolderOf(Sessions().at(0).at("name")));
  holder.Signal(SIGTERM);
  holder.Wait();
  run->Signal(SIGCONT);
  const Outcome outcome = run->Wait();
  ASSERT_EQ(outcome.status, 0) << outcome;
  const std::vector<Json> frames = JsonLines(outcome.output);
  EXPECT_EQ(frames.size(), 11);
  EXPECT_EQ(frames.back()["hash"].get<std::string>(), expected);
}

TEST_F(Clustered, TokensHoldOnEveryServer) {
  cluster_.StartAll({"--token=a-token-for-the-test"});
  const sdk::Client owner =
      cluster_.Connect(0, {.token = "a-token-for-the-test"});
  Must(Create(owner, "a"));
  Must(Create(owner, "b"));
  v1::CreateTokenRequest asked;
  asked.set_session("a");
  asked.set_access(v1::ACCESS_VIEW);
  const std::string token =
      Must(cluster_.Connect(1, {.token = "a-token-for-the-test"})
               .CreateToken(asked))
          .token();
  const sdk::Client viewer = cluster_.Connect(2, {.token = token});
  EXPECT_EQ(HashOf(viewer, "a"), HashOf(owner, "a"));
  EXPECT_EQ(Must(viewer.List()).size(), 1);
  v1::GetSessionRequest other;
  other.set_session("b");
  EXPECT_TRUE(absl::IsPermissionDenied(viewer.Get(other).status()));
  EXPECT_TRUE(absl::IsPermissionDenied(viewer.Step(Steps("a", 1)).status()));
  EXPECT_TRUE(absl::IsUnauthenticated(cluster_.Connect(2).Get(other).status()));
  Must(owner.Delete("a"));
  EXPECT_TRUE(absl::IsPermissionDenied(viewer.List().status()));
}

TEST_F(Clustered, ServersReachEachOtherWithTls) {
  ASSERT_EQ(
      Process({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
               "ec_paramgen_curve:P-256", "-nodes", "-days", "2", "-subj",
               "/CN=kinema", "-addext",
               fmt::format("subjectAltName=DNS:kinema.test,IP:{}", OwnHost(2)),
               "-keyout", "all.key", "-out", "all.pem"},
              launch_)
          .Wait()
          .status,
      0);
  const std::string certificate = folder_.path() / "all.pem",
                    key = folder_.path() / "all.key";
  cluster_.StartAll({"--tls-cert", certificate, "--tls-key", key, "--client-ca",
                     certificate, "--peer-name=kinema.test", "--idle-time=1h"});
  launch_.environment.insert({{"KINEMA_CA", certificate},
                              {"KINEMA_CERT", certificate},
                              {"KINEMA_KEY", key}});
  Use(1);
  // Its chunks go to whichever server their hash picks.
  for (int i = 0; i < 8; ++i) {
    Write("mesh.obj", fmt::format("v 0 0 {}\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", i));
    Output({"create", "mesh.obj"});
  }
  EXPECT_EQ(Sessions().size(), 8);
}

TEST_F(Clustered, SaysWhatIsWrongWithItsFlags) {
  const auto start = [&](const Words& flags) {
    Words command = {KINEMA_SERVER_PROGRAM, "--listen=127.0.0.1:0",
                     "--web=off"};
    command.insert(command.end(), flags.begin(), flags.end());
    return Process(command, launch_).Wait();
  };
  const std::string url = cluster_.database().url();
  EXPECT_TRUE(
      Refused(start({"--store=folder"}), 2, {"postgresql://", "--data"}));
  EXPECT_TRUE(Refused(start({"--store", url, "--data=folder"}), 2,
                      {"cannot go with --data"}));
  EXPECT_TRUE(Refused(start({"--store", url, "--lease=1ms"}), 2, {"--lease"}));
  EXPECT_TRUE(Refused(start({"--store", url + "x"}), 1,
                      {"postgresx", "does not exist"}));
  cluster_.database().Crash();
  EXPECT_TRUE(Refused(start({"--store", url}), 1,
                      {"cannot open the store", "refused"}));
}

}  // namespace
}  // namespace kinema::test
