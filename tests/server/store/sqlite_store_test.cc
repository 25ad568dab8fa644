#include "server/store/sqlite_store.h"

#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "proto/wire/asset_names.h"
#include "server/store/database.h"
#include "tests/support/files.h"
#include "tests/support/matchers.h"

namespace kinema::store {
namespace {

using test::Fails;
using test::Must;

Blob BlobOf(const std::string& bytes) {
  return {wire::Sha256(bytes), bytes.size(),
          std::make_shared<const std::string>(bytes)};
}

Change Creation(SessionId id, std::vector<Blob> blobs = {}) {
  return {.kind = Change::Kind::kCreate,
          .session = {id, std::to_string(id), "head"},
          .contents = "contents",
          .blobs = std::move(blobs)};
}

Change Removal(SessionId id) {
  return {.kind = Change::Kind::kRemove, .session = {.id = id}};
}

class SqliteStoreTest : public testing::Test {
 protected:
  void Open(StoreOptions options = {}) {
    store_.reset();
    options.folder = data_.path();
    store_ = Must(OpenSqliteStore(options));
  }

  absl::Status Commit(const std::vector<Change>& changes) {
    std::vector<const Change*> pointers(changes.size());
    for (size_t i = 0; i < changes.size(); ++i) pointers[i] = &changes[i];
    return store_->Commit(pointers);
  }

  bool Has(const Blob& blob) { return store_->ReadBlob(blob.sha256).ok(); }
  void Tamper(const std::string& sql) {
    Must(Must(Database::Open(data_.path() / "kinema.db"))->Script(sql));
  }

  const test::TemporaryFolder data_;
  std::unique_ptr<Store> store_;
};

TEST_F(SqliteStoreTest, KeepsTheEditsThatAChangeLeaves) {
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

TEST_F(SqliteStoreTest, AChangeDoesNotBringBackARemovedSession) {
  Open();
  const Blob blob = BlobOf("late");
  Must(Commit({Creation(1),
               Removal(1),
               {.session = {.id = 1}, .contents = "", .blobs = {blob}}}));
  EXPECT_TRUE(Must(store_->List()).empty());
  EXPECT_FALSE(Has(blob));
}

TEST_F(SqliteStoreTest, ABlobGoesWithItsLastHolderAndItsRoomComesBack) {
  Open();
  const Blob blob = BlobOf(std::string(8'000'000, 'a') + "b");
  Must(Commit({Creation(1, {blob}), Creation(2, {{blob.sha256, blob.size}}),
               Removal(1)}));
  EXPECT_EQ(*Must(store_->ReadBlob(blob.sha256)), *blob.bytes);
  Must(Commit({Removal(2)}));
  EXPECT_FALSE(Has(blob));
  while (Must(store_->Shrink())) {
  }
  EXPECT_LT(store_->SizeInBytes(), 2'000'000);
}

TEST_F(SqliteStoreTest, ShrinkingGivesWayToALongReader) {
  Open();
  Must(Commit({Creation(1, {BlobOf(std::string(4'000'000, 'a'))})}));
  const auto backup = Must(Database::Open(data_.path() / "kinema.db"));
  Must(backup->Script("BEGIN; SELECT count(*) FROM parts"));
  Must(Commit({Removal(1)}));
  EXPECT_FALSE(Must(store_->Shrink()));
  Must(backup->Script("COMMIT"));
  EXPECT_TRUE(Must(store_->Shrink()));
}

TEST_F(SqliteStoreTest, APinnedBlobOutlastsItsHolders) {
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

TEST_F(SqliteStoreTest, GoodBytesMendADamagedCopy) {
  Open();
  const Blob blob = BlobOf("scene");
  Must(Commit({Creation(1, {blob})}));
  Tamper("UPDATE parts SET bytes = 'scent'");
  Must(Commit({Creation(2, {blob})}));
  EXPECT_EQ(*Must(store_->ReadBlob(blob.sha256)), "scene");
}

TEST_F(SqliteStoreTest, CollectsOnlyUploadsThatAreUnusedAndOld) {
  Open();
  const Blob used = BlobOf("used"), unused = BlobOf("unused");
  Must(store_->PutUpload(used));
  Must(store_->PutUpload(unused));
  Must(Commit({Creation(1, {used})}));
  Must(store_->Collect());
  EXPECT_TRUE(Has(unused));
  Open({.keep_uploads = {}});
  Must(store_->Collect());
  EXPECT_FALSE(Has(unused));
  Must(Commit({Removal(1)}));
  EXPECT_EQ(store_->SizeOfUpload(used.sha256), 4);
  Must(store_->Collect());
  EXPECT_FALSE(Has(used));
}

TEST_F(SqliteStoreTest, WhenFullItCommitsNothingButUnusedUploadsMakeWay) {
  Open({.max_bytes = 500'000});
  const Blob upload = BlobOf(std::string(300'000, 'u'));
  Must(store_->PutUpload(upload));
  Must(Commit({Creation(1, {BlobOf(std::string(300'000, 'a'))})}));
  EXPECT_FALSE(Has(upload));
  const absl::Status full = Commit({Creation(2), Creation(3, {upload})});
  EXPECT_TRUE(absl::IsResourceExhausted(full));
  EXPECT_EQ(Must(store_->List()).size(), 1);
  Must(Commit({Removal(1)}));
  Must(Commit({Creation(2), Creation(3, {upload})}));
}

TEST_F(SqliteStoreTest, ADamagedUploadCanBeSentAgain) {
  Open();
  const Blob blob = BlobOf("abc");
  Must(store_->PutUpload(blob));
  Tamper("UPDATE parts SET bytes = 'abd'");
  EXPECT_TRUE(absl::IsDataLoss(store_->ReadBlob(blob.sha256).status()));
  EXPECT_FALSE(store_->SizeOfUpload(blob.sha256));
  Must(store_->PutUpload(blob));
  EXPECT_TRUE(Has(blob));
}

TEST_F(SqliteStoreTest, RefusesWhatItMustNotWriteTo) {
  Open();
  EXPECT_TRUE(
      Fails(OpenSqliteStore({.folder = data_.path()}), {"another server"}));
  store_.reset();
  Tamper("PRAGMA user_version = 2");
  EXPECT_TRUE(Fails(OpenSqliteStore({.folder = data_.path()}),
                    {"format 2", "later release"}));
  Tamper("PRAGMA application_id = 5");
  EXPECT_TRUE(
      Fails(OpenSqliteStore({.folder = data_.path()}), {"not Kinema's"}));
  EXPECT_TRUE(
      Fails(OpenSqliteStore({.folder = data_.Write("file", "") / "data"}),
            {"cannot keep data"}));
}

}  // namespace
}  // namespace kinema::store
