#include <string>

#include "gmock/gmock.h"
#include "tests/server/session/test_host.h"

namespace kinema::test {
namespace {

class Saving : public testing::Test, public TestHost {
 protected:
  Saving() {
    Create();
    early_ = Step("steps: 5 frame {hash: true}").response().frame().hash();
    Step(
        "steps: 5 edits {add {nodes {name: 'm' model {file: 'm.obj'}}}} assets "
        "{key: 'm.obj' value: '" +
        Upload("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n") + "'}")
        .response();
  }

  std::string early_;
  TestHost other_;
};

TEST_F(Saving, WithoutItsHistoryASessionStillGoesOnAndResets) {
  const v1::Session loaded =
      other_.Load(Save("omit_history: true"), "name: 'b'").response().session();
  EXPECT_EQ(loaded.first_step(), 10);
  EXPECT_EQ(
      other_.Step("steps: 9 frame {hash: true}").response().frame().hash(),
      Step("steps: 9 frame {hash: true}").response().frame().hash());
  EXPECT_EQ(other_.Step("reset {} steps: 5 frame {hash: true}")
                .response()
                .frame()
                .hash(),
            early_);
}

TEST_F(Saving, EveryCutIsRefusedAndEveryFlippedByteRefusedOrMended) {
  const std::string file = Save();
  const std::string hash = Hash();
  int mended = 0;
  for (size_t at = 0; at < file.size(); at += at < 200 ? 1 : 23) {
    EXPECT_FALSE(other_.Load(file.substr(0, at)).status().ok()) << at;
    std::string flipped = file;
    flipped[at] ^= 0x10;
    if (!other_.Load(flipped).status().ok()) continue;
    EXPECT_EQ(other_.Hash(), hash) << at;
    mended += other_.Describe().warning().empty() ? 0 : 1;
    other_.Delete();
  }
  EXPECT_GT(mended, 0);
}

TEST_F(Saving, ALaterFormatIsRefusedByName) {
  std::string file = Save();
  file[std::string_view("KINEMA SESSION\n").size()] = 2;
  EXPECT_TRUE(Fails(other_.Load(file).status(), {"format 2", "later release"}));
}

}  // namespace
}  // namespace kinema::test
