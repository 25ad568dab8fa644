// Sessions that this release or an earlier one stored open whole.

#include <filesystem>
#include <string>
#include <vector>

#include "fmt/core.h"
#include "tests/end_to_end/kinema_fixture.h"
#include "tests/support/postgres.h"

namespace kinema::test {
namespace {

namespace fs = std::filesystem;

// All that `then` had. A release may add to a frame, and round otherwise.
void ExpectStillThere(const Json& then, const Json& now,
                      const std::string& path) {
  if (then.is_number()) {
    EXPECT_NEAR(now.get<double>(), then.get<double>(),
                1e-4 * (1 + std::abs(then.get<double>())))
        << path;
  } else if (then.is_object()) {
    for (const auto& [key, value] : then.items())
      ExpectStillThere(value, now.at(key), fmt::format("{}.{}", path, key));
  } else if (then.is_array()) {
    ASSERT_EQ(now.size(), then.size()) << path;
    for (size_t i = 0; i < then.size(); ++i)
      ExpectStillThere(then[i], now[i], path);
  } else {
    EXPECT_EQ(now, then) << path;
  }
}

std::vector<fs::path> FilesIn(const fs::path& folder,
                              const std::string& suffix) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(fs::absolute(folder))) {
    if (entry.path().extension() == suffix) files.push_back(entry.path());
  }
  return files;
}

class Stored : public KinemaTest {
 protected:
  // scripts/store-sessions says what each has been through.
  void ExpectWhole(const std::string& name, const fs::path& folder) const {
    SCOPED_TRACE(folder / name);
    const Json then = Json::parse(ReadFile(folder / (name + ".json")).value());
    const Json now = Frame({"show", name});
    EXPECT_EQ(now.at("step"), 30);
    ExpectStillThere(then.at("nodes"), now.at("nodes"), "nodes");
    const Json listed = Frame({"list", "--label", "family=" + name});
    EXPECT_EQ(listed.at("last_step"), 50);
    EXPECT_EQ(listed.at("warning"), "");

    const auto has_extra = [&](const Words& call) {
      return Frame(call).at("nodes").contains("extra");
    };
    EXPECT_TRUE(has_extra({"step", name, "--steps=9"}));
    EXPECT_FALSE(has_extra({"step", name}));
    EXPECT_FALSE(has_extra({"seek", name, "--step=9"}));
    EXPECT_TRUE(has_extra({"step", name}));
    EXPECT_THAT(Output({"show", name, "--property=gravity.x"}),
                testing::HasSubstr("0.5"));
    EXPECT_EQ(Frame({"step", name, "--steps=50"}).at("step"), 60);
  }

  void ExpectAllWhole(const fs::path& folder) const {
    const std::vector<fs::path> frames = FilesIn(folder, ".json");
    EXPECT_EQ(Sessions().size(), frames.size());
    for (const fs::path& frame : frames) ExpectWhole(frame.stem(), folder);
  }
};

TEST_F(Stored, ThereIsASessionOfEveryScene) {
  const std::vector<fs::path> saved = FilesIn("tests/stored", ".kinema");
  for (const fs::path& scene : FilesIn("tests/stored/scenes", ".yaml")) {
    EXPECT_THAT(saved, testing::Contains(
                           testing::Property(&fs::path::stem, scene.stem())));
  }
}

TEST_F(Stored, SavedFilesLoad) {
  StartServer();
  for (const fs::path& file : FilesIn("tests/stored", ".kinema")) {
    ASSERT_EQ(Output({"load", file}), file.stem().string() + "\n");
    ExpectWhole(file.stem(), file.parent_path());
    Output({"delete", file.stem()});
  }
}

TEST_F(Stored, DataFoldersOpen) {
  const std::vector<fs::path> databases = FilesIn("tests/stored", ".db");
  ASSERT_FALSE(databases.empty());
  for (const fs::path& database : databases) {
    const TemporaryFolder data;
    fs::copy(database, data.path());
    StartServer("127.0.0.1:0", "off", {"--data", data.path()});
    ExpectAllWhole(database.parent_path());
  }
}

TEST_F(Stored, PostgresDumpsOpen) {
  const std::vector<fs::path> dumps = FilesIn("tests/stored", ".dump");
  ASSERT_FALSE(dumps.empty());
  for (const fs::path& dump : dumps) {
    const Postgres database;
    database.Restore(dump);
    StartServer("127.0.0.1:0", "off", {"--store", database.url()});
    ExpectAllWhole(dump.parent_path());
  }
}

}  // namespace
}  // namespace kinema::test
