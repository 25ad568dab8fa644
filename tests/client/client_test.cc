// The client against a scripted server, for what the real one seldom does.

#include "client/sdk/client.h"

#include <chrono>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "gmock/gmock.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"
#include "gtest/gtest.h"
#include "kinema/v1/service.grpc.pb.h"
#include "proto/wire/asset_names.h"
#include "proto/wire/error_detail.h"
#include "proto/wire/limits.h"
#include "tests/support/files.h"
#include "tests/support/matchers.h"

namespace kinema::sdk {
namespace {

using test::Fails;
using test::Must;
using testing::ElementsAre;

constexpr size_t kChunk = wire::kUploadChunkBytes;

// Takes one upload at a time.
class ScriptedServer final : public v1::KinemaService::Service {
 public:
  grpc::Status GetServer(grpc::ServerContext*, const v1::GetServerRequest*,
                         v1::GetServerResponse* reply) override {
    reply->set_web_address(web_address);
    return grpc::Status::OK;
  }

  grpc::Status UploadAsset(grpc::ServerContext*,
                           const v1::UploadAssetRequest* chunk,
                           v1::UploadAssetResponse* reply) override {
    chunk_sizes.push_back(chunk->data().size());
    if (chunk->offset() > 0 && times_to_forget-- > 0) held.clear();
    if (chunk->offset() > held.size()) return {grpc::OUT_OF_RANGE, "offset"};
    held += chunk->data();
    reply->set_received(held.size());
    reply->set_complete(wire::Sha256(held) == chunk->sha256());
    return grpc::Status::OK;
  }

  grpc::Status ValidateScene(grpc::ServerContext*,
                             const v1::ValidateSceneRequest* request,
                             v1::ValidateSceneResponse*) override {
    const auto& hashes = request->source().assets();
    if (hashes.contains(wanted) && !insatiable) {
      hash_given = hashes.at(wanted);
      return grpc::Status::OK;
    }
    v1::ErrorDetail detail;
    v1::MissingAsset& missing = *detail.add_missing_assets();
    missing.set_name(wanted);
    missing.set_written_as(wanted);
    return {grpc::FAILED_PRECONDITION, "upload",
            wire::EncodeStatusDetails(
                wire::WithDetail(absl::FailedPreconditionError(""), detail))};
  }

  grpc::Status ListSessions(grpc::ServerContext*,
                            const v1::ListSessionsRequest* request,
                            v1::ListSessionsResponse* reply) override {
    const std::string name = request->page_token() + "a";
    reply->add_sessions()->set_name(name);
    if (name.size() < 3) reply->set_next_page_token(name);
    return grpc::Status::OK;
  }

  // Is interrupted as it starts, and finishes only if it has a name to give.
  grpc::Status CreateSession(grpc::ServerContext* context,
                             const v1::CreateSessionRequest* request,
                             v1::CreateSessionResponse* reply) override {
    if (request->name().empty()) return StepSession(context, {}, {});
    interruption.request_stop();
    reply->mutable_session()->set_name(request->name());
    return grpc::Status::OK;
  }

  // Is interrupted as it starts, and never finishes.
  grpc::Status StepSession(grpc::ServerContext* context,
                           const v1::StepSessionRequest*,
                           v1::StepSessionResponse*) override {
    interruption.request_stop();
    while (!context->IsCancelled()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return grpc::Status::CANCELLED;
  }

  grpc::Status GetSession(grpc::ServerContext*, const v1::GetSessionRequest*,
                          v1::GetSessionResponse* reply) override {
    if (births.empty()) return {grpc::NOT_FOUND, "no session"};
    reply->mutable_session()->mutable_create_time()->set_nanos(births.front());
    return grpc::Status::OK;
  }

  grpc::Status DeleteSession(grpc::ServerContext*,
                             const v1::DeleteSessionRequest*,
                             v1::DeleteSessionResponse*) override {
    if (requests_to_lose-- > 0) return {grpc::UNAVAILABLE, "lost"};
    if (births.empty()) return {grpc::NOT_FOUND, "no session"};
    births.erase(births.begin());
    if (replies_to_lose-- > 0) return {grpc::UNAVAILABLE, "lost"};
    return grpc::Status::OK;
  }

  // Of the sessions that have the name, one after the other.
  std::vector<int> births;
  int requests_to_lose = 0, replies_to_lose = 0;
  std::string web_address;
  std::string held;
  std::vector<size_t> chunk_sizes;
  int times_to_forget = 0;
  std::string wanted;
  bool insatiable = false;
  std::string hash_given = "none";
  std::stop_source interruption;
};

class ClientTest : public testing::Test {
 protected:
  ~ClientTest() override { server_->Shutdown(); }

  absl::Status Validate(const std::string& wanted) {
    script_.wanted = wanted;
    SceneFiles files;
    files.Allow("[named.png, lost.png]", folder_.path());
    return client_.Validate({}, files).status();
  }

  test::TemporaryFolder folder_;
  ScriptedServer script_;
  std::string address_ = "unix:" + (folder_.path() / "socket").string();
  std::unique_ptr<grpc::Server> server_ =
      grpc::ServerBuilder()
          .AddListeningPort(address_, grpc::InsecureServerCredentials())
          .RegisterService(&script_)
          .BuildAndStart();
  Client client_ = Must(Client::Connect(address_));
  std::string bytes_ =
      std::string(kChunk, 'a') + std::string(kChunk, 'b') + "c";
};

TEST_F(ClientTest, UploadsInChunksAndThenNotAgain) {
  std::vector<uint64_t> progress;
  const Client client =
      client_.With({.on_upload = [&](auto, uint64_t received, auto) {
        progress.push_back(received);
      }});
  EXPECT_EQ(Must(client.Upload("a", bytes_)), wire::Sha256(bytes_));
  EXPECT_THAT(progress, ElementsAre(0, kChunk, 2 * kChunk, bytes_.size()));
  Must(client.Upload("a", bytes_));
  EXPECT_THAT(script_.chunk_sizes, ElementsAre(0, kChunk, kChunk, 1, 0));
}

TEST_F(ClientTest, ResumesAnUpload) {
  script_.held = bytes_.substr(0, bytes_.size() - 5);
  Must(client_.Upload("a", bytes_));
  EXPECT_THAT(script_.chunk_sizes, ElementsAre(0, 5));
}

TEST_F(ClientTest, StartsAgainWhenTheServerForgetsButNotForEver) {
  script_.times_to_forget = 1;
  Must(client_.Upload("a", bytes_));
  EXPECT_TRUE(script_.held == bytes_);
  script_.held.clear();
  script_.times_to_forget = 1000;
  EXPECT_TRUE(Fails(client_.Upload("a", bytes_), {"keeps asking"}));
}

TEST_F(ClientTest, DoesNotBelieveMoreBytesThanTheFileHas) {
  script_.held = "longer";
  EXPECT_TRUE(Fails(client_.Upload("a", "long"), {"claims 6 bytes"}));
}

TEST_F(ClientTest, AnswersWithAHashOrAnEmptyOne) {
  folder_.Write("named.png", "pixels");
  Must(Validate("named.png"));
  EXPECT_EQ(script_.held, "pixels");
  EXPECT_EQ(script_.hash_given, wire::Sha256("pixels"));
  Must(Validate("lost.png"));
  EXPECT_EQ(script_.hash_given, "");
}

TEST_F(ClientTest, SendsNothingOfAFileThatTheSceneDoesNotName) {
  folder_.Write("private.png", "private");
  EXPECT_TRUE(Fails(Validate("private.png"), {"private.png", "not sent"}));
  EXPECT_TRUE(script_.chunk_sizes.empty());
}

TEST_F(ClientTest, GivesUpOnAServerThatIsNeverSatisfied) {
  script_.insatiable = true;
  EXPECT_TRUE(Fails(Validate("lost.png"), {"keeps asking", "lost.png"}));
}

TEST_F(ClientTest, ListsEveryPage) {
  const std::vector<v1::Session> sessions = Must(client_.List());
  ASSERT_EQ(sessions.size(), 3);
  EXPECT_EQ(sessions[2].name(), "aaa");
}

TEST_F(ClientTest, AStopOrATimeoutEndsACallAndNotTheConnection) {
  const Client stopped =
      client_.With({.stop = script_.interruption.get_token()});
  EXPECT_TRUE(absl::IsCancelled(stopped.Step({}).status()));
  EXPECT_TRUE(absl::IsCancelled(stopped.List().status()));
  EXPECT_TRUE(absl::IsDeadlineExceeded(
      client_.With({.timeout = std::chrono::milliseconds(1)})
          .Step({})
          .status()));
  EXPECT_TRUE(client_.List().ok());
}

TEST_F(ClientTest, ACreationUnderWayOutlastsAStop) {
  const Client client = client_.With({.stop = script_.interruption.get_token(),
                                      .create_grace = std::chrono::hours(1)});
  v1::CreateSessionRequest request;
  request.set_name("a");
  SceneFiles files;
  EXPECT_EQ(Must(client.Create(request, files)).session().name(), "a");
  EXPECT_TRUE(absl::IsCancelled(client.Create(request, files).status()));
}

TEST_F(ClientTest, ButOnlyForItsGrace) {
  const Client client = client_.With(
      {.stop = script_.interruption.get_token(), .create_grace = {}});
  SceneFiles files;
  EXPECT_TRUE(absl::IsCancelled(client.Create({}, files).status()));
}

TEST_F(ClientTest, AViewerOnEveryInterfaceIsGivenAReachableHost) {
  script_.web_address = "0.0.0.0:81";
  EXPECT_EQ(Must(client_.WebAddress()), "127.0.0.1:81");
  script_.web_address = "viewer.test:82";
  EXPECT_EQ(Must(client_.WebAddress()), "viewer.test:82");
}

TEST_F(ClientTest, ARepeatedDeleteSparesANamesake) {
  const Client client = client_.With({.retry_for = std::chrono::minutes(2)});
  script_.births = {1, 2};
  script_.requests_to_lose = script_.replies_to_lose = 1;
  Must(client.Delete("a"));
  EXPECT_THAT(script_.births, ElementsAre(2));
  script_.replies_to_lose = 1;
  Must(client.Delete("a"));
  EXPECT_THAT(script_.births, ElementsAre());
  EXPECT_TRUE(Fails(client.Delete("a"), {"no session"}));
}

TEST_F(ClientTest, ErrorsAboutTheServerGiveItsAddress) {
  EXPECT_TRUE(Fails(client_.CreateToken({}), {address_, "too old"}));
  EXPECT_TRUE(Fails(Client::Connect(address_ + "2"), {"no server", address_}));
}

}  // namespace
}  // namespace kinema::sdk
