#include "server/formats/pixels.h"

#include <string>

#include "server/formats/image.h"
#include "tests/server/formats/models.h"
#include "tests/support/files.h"

namespace kinema::formats {
namespace {

absl::StatusOr<GreyImage> GreyOfSeed(const std::string& name) {
  return DecodeGrey(*Must(
      ReadImage(test::ReadFile("tests/fuzz/corpus/image/" + name).value())));
}

TEST(Pixels, AnImageMayHoldLittleMoreThanItsSizeCallsFor) {
  EXPECT_THAT(Must(GreyOfSeed("grey16.png")).pixels,
              ElementsAre(0x102, 0x304, 0x102, 0x304));
  // Four pixels, and 17 MiB more.
  EXPECT_TRUE(Fails(GreyOfSeed("overflowing.png"), {"damaged"}));
  EXPECT_TRUE(Fails(GreyOfSeed("vast-chunk.png"), {"damaged"}));
}

}  // namespace
}  // namespace kinema::formats
