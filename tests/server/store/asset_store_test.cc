#include "server/store/asset_store.h"

#include <limits>
#include <string>
#include <thread>
#include <vector>

#include "gtest/gtest.h"
#include "kinema/v1/service.pb.h"
#include "proto/wire/asset_names.h"
#include "server/store/sqlite_store.h"
#include "tests/support/files.h"
#include "tests/support/matchers.h"

namespace kinema::store {
namespace {

using test::Fails;
using test::Must;
using wire::Sha256;

v1::UploadAssetRequest Whole(const std::string& file) {
  v1::UploadAssetRequest chunk;
  chunk.set_data(file);
  return chunk;
}

v1::UploadAssetRequest Part(const std::string& file, size_t offset,
                            size_t length) {
  v1::UploadAssetRequest chunk = Whole(file.substr(offset, length));
  chunk.set_sha256(Sha256(file));
  chunk.set_size(file.size());
  chunk.set_offset(offset);
  return chunk;
}

std::string Stored(AssetStore& store, const std::string& file) {
  const auto found = store.Find(Sha256(file));
  return found ? *found : "absent";
}

TEST(AssetStore, NamesAWholeFileByItsHash) {
  const auto store = std::make_unique<AssetStore>(AssetOptions{});
  const v1::UploadAssetResponse response = Must(store->Upload(Whole("abc")));
  // The first example of FIPS 180.
  EXPECT_EQ(response.sha256(),
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_TRUE(response.complete());
  EXPECT_EQ(Stored(*store, "abc"), "abc");
}

TEST(AssetStore, TakesAnEmptyFile) {
  const auto store = std::make_unique<AssetStore>(AssetOptions{});
  EXPECT_TRUE(Must(store->Upload(Part("", 0, 0))).complete());
  EXPECT_EQ(Stored(*store, ""), "");
}

TEST(AssetStore, ResumesAndTakesChunksThatOverlap) {
  const auto store = std::make_unique<AssetStore>(AssetOptions{});
  const std::string file = "0123456789";
  EXPECT_EQ(Must(store->Upload(Part(file, 0, 0))).received(), 0);
  EXPECT_EQ(Must(store->Upload(Part(file, 0, 4))).received(), 4);
  EXPECT_EQ(Must(store->Upload(Part(file, 0, 0))).received(), 4);
  EXPECT_EQ(Must(store->Upload(Part(file, 0, 2))).received(), 4);
  EXPECT_EQ(Must(store->Upload(Part(file, 2, 5))).received(), 7);
  EXPECT_EQ(Stored(*store, file), "absent");
  EXPECT_TRUE(Must(store->Upload(Part(file, 7, 3))).complete());
  EXPECT_EQ(Stored(*store, file), file);
  EXPECT_TRUE(Must(store->Upload(Part(file, 0, 0))).complete());
}

TEST(AssetStore, StartsAfreshAfterBytesThatDoNotMatchTheHash) {
  const auto store = std::make_unique<AssetStore>(AssetOptions{});
  v1::UploadAssetRequest wrong = Part("abcd", 0, 2);
  wrong.set_data("xx");
  Must(store->Upload(wrong));
  EXPECT_TRUE(Fails(store->Upload(Part("abcd", 2, 2)), {Sha256("xxcd")}));
  EXPECT_EQ(Stored(*store, "abcd"), "absent");
  EXPECT_EQ(Must(store->Upload(Part("abcd", 0, 0))).received(), 0);
  EXPECT_TRUE(Must(store->Upload(Part("abcd", 0, 4))).complete());
}

TEST(AssetStore, RefusesBadChunks) {
  const auto store =
      std::make_unique<AssetStore>(AssetOptions{.max_asset_bytes = 8});
  EXPECT_TRUE(absl::IsOutOfRange(store->Upload(Part("abcd", 2, 2)).status()));
  EXPECT_TRUE(absl::IsResourceExhausted(
      store->Upload(Part("123456789", 0, 1)).status()));
  v1::UploadAssetRequest chunk = Part("abcd", 0, 2);
  chunk.set_offset(std::numeric_limits<uint64_t>::max());
  EXPECT_TRUE(Fails(store->Upload(chunk), {"data", "past"}));
  chunk.set_offset(0);
  chunk.set_sha256("../" + std::string(61, 'a'));
  EXPECT_TRUE(Fails(store->Upload(chunk), {"sha256", "hexadecimal"}));
  chunk.clear_sha256();
  EXPECT_TRUE(Fails(store->Upload(chunk), {"sha256", "required"}));
}

TEST(AssetStore, ForgetsWhatWasUsedLeastRecently) {
  const auto store =
      std::make_unique<AssetStore>(AssetOptions{.memory_bytes = 25'000});
  const std::string a(10'000, 'a'), b(10'000, 'b'), c(10'000, 'c');
  Must(store->Upload(Whole(a)));
  Must(store->Upload(Whole(b)));
  ASSERT_EQ(Stored(*store, a), a);
  Must(store->Upload(Whole(c)));
  EXPECT_EQ(Stored(*store, b), "absent");
  EXPECT_EQ(Stored(*store, a), a);
  EXPECT_EQ(Stored(*store, c), c);
}

TEST(AssetStore, BoundsUnfinishedUploads) {
  const auto store =
      std::make_unique<AssetStore>(AssetOptions{.unfinished_bytes = 8'000});
  const std::string a(10'000, 'a'), b(10'000, 'b');
  Must(store->Upload(Part(a, 0, 5'000)));
  Must(store->Upload(Part(b, 0, 5'000)));
  EXPECT_EQ(Must(store->Upload(Part(a, 0, 0))).received(), 0);
  EXPECT_EQ(Must(store->Upload(Part(b, 0, 0))).received(), 5'000);
}

TEST(AssetStore, TakesOneFileFromManyClientsAtOnce) {
  const test::TemporaryFolder data;
  const auto disk = Must(OpenSqliteStore({.folder = data.path()}));
  const auto store = std::make_unique<AssetStore>(AssetOptions(), disk.get());
  std::string file;
  for (int i = 0; i < 5000; ++i) file += std::to_string(i);
  std::vector<std::jthread> clients;
  for (size_t length = 100; length <= 400; length += 100) {
    clients.emplace_back([&, length] {
      for (v1::UploadAssetResponse progress; !progress.complete();) {
        const auto next =
            store->Upload(Part(file, progress.received(), length));
        ASSERT_TRUE(next.ok()) << next.status();
        progress = *next;
      }
    });
  }
  clients.clear();
  EXPECT_EQ(Stored(*store, file), file);
}

}  // namespace
}  // namespace kinema::store
