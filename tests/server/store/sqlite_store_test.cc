#include "server/store/sqlite_store.h"

#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "server/store/database.h"
#include "tests/server/store/changes.h"
#include "tests/support/files.h"
#include "tests/support/matchers.h"

namespace kinema::store {
namespace {

using test::BlobOf;
using test::Creation;
using test::Fails;
using test::Must;
using test::Removal;

class SqliteStoreTest : public testing::Test {
 protected:
  void Open(StoreOptions options = {}) {
    store_.reset();
    options.folder = data_.path();
    store_ = Must(OpenSqliteStore(options));
  }

  absl::Status Commit(const std::vector<Change>& changes) {
    return test::Commit(*store_, changes);
  }

  bool Has(const Blob& blob) { return store_->ReadBlob(blob.sha256).ok(); }
  void Tamper(const std::string& sql) {
    Must(Must(Database::Open(data_.path() / "kinema.db"))->Script(sql));
  }

  const test::TemporaryFolder data_;
  std::unique_ptr<Store> store_;
};

TEST_F(SqliteStoreTest, ABlobGoesAtOnceAndItsRoomComesBack) {
  Open();
  const Blob blob = BlobOf(std::string(8'000'000, 'a'));
  Must(Commit({Creation(1, {blob})}));
  Must(Commit({Removal(1)}));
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
