// What SQLite and PostgreSQL both have to do.

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "server/store/database.h"
#include "server/store/sqlite_store.h"
#include "tests/server/store/changes.h"
#include "tests/server/store/lone_server.h"
#include "tests/support/files.h"
#include "tests/support/matchers.h"
#include "tests/support/postgres.h"

namespace kinema::store {
namespace {

using test::BlobOf;
using test::Creation;
using test::Must;
using test::Removal;

class StoreTest : public testing::TestWithParam<std::string> {
 protected:
  StoreTest() {
    if (GetParam() == "postgresql") postgres_.emplace();
  }

  void Open(std::chrono::seconds keep_uploads = std::chrono::hours(1)) {
    store_.reset();
    store_ = postgres_ ? test::OpenAsLoneServer({.url = postgres_->url(),
                                                 .keep_uploads = keep_uploads,
                                                 .keep_unheld = {}})
                       : Must(OpenSqliteStore({.folder = data_.path(),
                                               .keep_uploads = keep_uploads}));
  }

  absl::Status Commit(const std::vector<Change>& changes) {
    return test::Commit(*store_, changes);
  }
  bool Has(const Blob& blob) { return store_->ReadBlob(blob.sha256).ok(); }
  void Tamper(const std::string& sql) {
    if (postgres_) {
      postgres_->Ask(sql);
    } else {
      Must(Must(Database::Open(data_.path() / "kinema.db"))->Script(sql));
    }
  }

  const test::TemporaryFolder data_;
  std::optional<test::Postgres> postgres_;
  std::unique_ptr<Store> store_;
};

TEST_P(StoreTest, KeepsTheEditsThatAChangeLeaves) {
  Open();
  const auto edit = [](int64_t step) {
    return LoggedEdit{step, BlobOf(std::to_string(step)).bytes};
  };
  Change first = Creation(1);
  first.new_edits = {edit(0), edit(1), edit(2), edit(3)};
  Must(Commit({first,
               {.session = {1, "", "later"},
                .contents = "more",
                .first_edit = 1,
                .kept_end = 3,
                .new_edits = {edit(9)}}}));
  Open();
  const Records records = Must(store_->Read(1));
  EXPECT_EQ(records.contents, "more");
  EXPECT_EQ(records.first_edit, 1);
  ASSERT_EQ(records.edits.size(), 3);
  EXPECT_EQ(*records.edits[1].bytes + *records.edits[2].bytes, "29");
  EXPECT_EQ(Must(store_->List()).at(0).head, "later");
}

TEST_P(StoreTest, AChangeDoesNotBringBackARemovedSession) {
  Open();
  const Blob blob = BlobOf("late");
  Must(Commit({Creation(1),
               Removal(1),
               {.session = {.id = 1}, .contents = "", .blobs = {blob}}}));
  EXPECT_TRUE(Must(store_->List()).empty());
  EXPECT_FALSE(Has(blob));
}

TEST_P(StoreTest, ABlobGoesWithItsLastHolder) {
  Open();
  const Blob blob = BlobOf(std::string(8'000'000, 'a') + "b");
  Must(Commit({Creation(1, {blob}), Creation(2, {{blob.sha256, blob.size}}),
               Removal(1)}));
  EXPECT_EQ(*Must(store_->ReadBlob(blob.sha256)), *blob.bytes);
  Must(store_->Collect());
  EXPECT_TRUE(Has(blob));
  Must(Commit({Removal(2)}));
  Must(store_->Collect());
  EXPECT_FALSE(Has(blob));
}

TEST_P(StoreTest, APinnedBlobOutlastsItsHolders) {
  Open();
  const Blob blob = BlobOf("checkpoint");
  Must(Commit({Creation(1, {blob})}));
  Pin pin = store_->PinBlobs({blob.sha256});
  Must(Commit({Removal(1)}));
  Must(store_->Collect());
  EXPECT_TRUE(Has(blob));
  pin.reset();
  Must(store_->Collect());
  EXPECT_FALSE(Has(blob));
}

TEST_P(StoreTest, GoodBytesMendADamagedCopy) {
  Open();
  const Blob blob = BlobOf("scene");
  Must(Commit({Creation(1, {blob})}));
  Tamper("UPDATE parts SET bytes = 'scent'");
  Must(Commit({Creation(2, {blob})}));
  EXPECT_EQ(*Must(store_->ReadBlob(blob.sha256)), "scene");
}

TEST_P(StoreTest, CollectsOnlyUploadsThatAreUnusedAndOld) {
  Open();
  const Blob used = BlobOf("used"), unused = BlobOf("unused");
  Must(store_->PutUpload(used));
  Must(store_->PutUpload(unused));
  Must(Commit({Creation(1, {used})}));
  Must(store_->Collect());
  EXPECT_TRUE(Has(unused));
  Open(/*keep_uploads=*/{});
  Must(store_->Collect());
  EXPECT_FALSE(Has(unused));
  Must(Commit({Removal(1)}));
  EXPECT_EQ(store_->SizeOfUpload(used.sha256), 4);
  Must(store_->Collect());
  EXPECT_FALSE(Has(used));
}

TEST_P(StoreTest, ADamagedUploadCanBeSentAgain) {
  Open();
  const Blob blob = BlobOf("abc");
  Must(store_->PutUpload(blob));
  Tamper("UPDATE parts SET bytes = 'abd'");
  EXPECT_TRUE(absl::IsDataLoss(store_->ReadBlob(blob.sha256).status()));
  EXPECT_FALSE(store_->SizeOfUpload(blob.sha256));
  Must(store_->PutUpload(blob));
  EXPECT_TRUE(Has(blob));
}

TEST_P(StoreTest, ACommitIsAllOrNone) {
  Open();
  Must(Commit({Creation(1)}));
  Change namesake = Creation(3);
  namesake.session.name = "1";
  EXPECT_FALSE(
      Commit({{.session = {1, "", "later"}}, Creation(2), namesake}).ok());
  const std::vector<Listing> sessions = Must(store_->List());
  ASSERT_EQ(sessions.size(), 1);
  EXPECT_EQ(sessions[0].head, "head");
}

TEST_P(StoreTest, KeepsAnyBytes) {
  Open();
  const std::string odd("\0\xff'\\;", 5);
  Change change = Creation(1, {BlobOf(odd), BlobOf("")});
  change.session = {1, "\u732b 'x'", odd};
  change.contents = odd;
  Must(Commit({change}));
  Open();
  EXPECT_EQ(Must(store_->List()).at(0).name, change.session.name);
  EXPECT_EQ(Must(store_->List()).at(0).head, odd);
  EXPECT_EQ(Must(store_->Read(1)).contents, odd);
  for (const Blob& blob : change.blobs)
    EXPECT_EQ(*Must(store_->ReadBlob(blob.sha256)), *blob.bytes);
}

INSTANTIATE_TEST_SUITE_P(Both, StoreTest,
                         testing::Values("sqlite", "postgresql"),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace kinema::store
