// A session is deleted on one thread while its strand wakes it on another.

#include <chrono>
#include <functional>
#include <memory>
#include <span>
#include <utility>

#include "gtest/gtest.h"
#include "tests/server/session/test_host.h"
#include "tests/server/store/forwarding_store.h"
#include "tests/support/files.h"

namespace kinema::test {
namespace {

// Lets a test step into one call of each kind.
struct InterruptedStore final : ForwardingStore {
  using ForwardingStore::ForwardingStore;

  absl::StatusOr<store::Records> Read(store::SessionId id) override {
    if (before_read) std::exchange(before_read, nullptr)();
    return inner().Read(id);
  }
  absl::Status Commit(std::span<const store::Change* const> changes) override {
    absl::Status status =
        refusal.ok() ? inner().Commit(changes) : std::exchange(refusal, {});
    if (after_commit) std::exchange(after_commit, nullptr)();
    return status;
  }

  std::function<void()> before_read, after_commit;
  absl::Status refusal;
};

class DeletionWhileWaking : public testing::Test {
 protected:
  DeletionWhileWaking() {
    const store::StoreOptions options = {.folder = data_.path(), .sync = false};
    {
      TestHost crashed({}, options);
      crashed.Create();
      crashed.Step("steps: 20").response();
    }
    auto store = std::make_unique<InterruptedStore>(
        Must(store::OpenSqliteStore(options)));
    store_ = store.get();
    test_ = std::make_unique<TestHost>(session::HostLimits(), std::move(store));
    test_->Use("session");
  }

  void ExpectOnlyDeleted(const Pending<v1::GetSessionResponse>& call) {
    test_->executor.RunUntilIdle();
    EXPECT_TRUE(Fails(call.status(), {"was deleted"}));
    EXPECT_EQ(test_->Describe().fault(), "");
  }

  const TemporaryFolder data_;
  InterruptedStore* store_ = nullptr;
  std::unique_ptr<TestHost> test_;
};

TEST_F(DeletionWhileWaking, RecordsThatHaveJustGoneAreNotDamage) {
  const auto call = test_->StartGet("scene: true");
  store_->after_commit = [&] { test_->executor.RunUntilIdle(); };
  Must(test_->host.Delete("session"));
  ExpectOnlyDeleted(call);
}

TEST_F(DeletionWhileWaking, RecordsThatGoAsTheyAreReadAreNotDamage) {
  store_->before_read = [&] { Must(test_->host.Delete("session")); };
  ExpectOnlyDeleted(test_->StartGet("scene: true"));
}

TEST_F(DeletionWhileWaking, ItWakesAfterAllIfTheStoreRefuses) {
  const auto call = test_->StartGet("scene: true");
  store_->refusal = absl::InternalError("the disk has failed");
  store_->after_commit = [&] { test_->executor.RunUntilIdle(); };
  EXPECT_TRUE(Fails(test_->host.Delete("session"), {"the disk has failed"}));
  test_->executor.RunFor(std::chrono::seconds(1));
  EXPECT_EQ(call.response().session().step(), 20);
}

}  // namespace
}  // namespace kinema::test
