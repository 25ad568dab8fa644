#include "client/cli/file_watch.h"

#include <filesystem>

#include "gtest/gtest.h"
#include "tests/support/files.h"

namespace kinema::cli {
namespace {

TEST(FileWatch, TellsOfAChangeOnceItHasSettled) {
  const test::TemporaryFolder folder;
  FileWatch watch;
  watch.Add(folder.Write("a", "1"));
  EXPECT_FALSE(watch.Poll());
  folder.Write("unrelated", "1");
  EXPECT_FALSE(watch.Poll());
  EXPECT_FALSE(watch.Poll());
  for (const char* content : {"", "half", "half and the rest"}) {
    folder.Write("a", content);
    EXPECT_FALSE(watch.Poll());
  }
  EXPECT_TRUE(watch.Poll());
  EXPECT_FALSE(watch.Poll());
}

TEST(FileWatch, FollowsALinkThatIsPointedElsewhere) {
  const test::TemporaryFolder folder;
  const std::filesystem::path link = folder.path() / "link";
  std::filesystem::create_symlink(folder.Write("a", "1"), link);
  FileWatch watch;
  watch.Add(link);
  std::filesystem::remove(link);
  std::filesystem::create_symlink(folder.Write("b", "1"), link);
  EXPECT_FALSE(watch.Poll());
  EXPECT_TRUE(watch.Poll());
}

}  // namespace
}  // namespace kinema::cli
