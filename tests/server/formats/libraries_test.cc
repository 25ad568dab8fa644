// What the server hands to stb and espeak-ng.

#include <malloc.h>

#include <string>

#include "server/formats/image.h"
#include "server/formats/phonemes.h"
#include "server/formats/pixels.h"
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

TEST(Phonemes, TakeNoMoreMemoryWithEachCall) {
  const std::string first = Must(PhonemesOf("hello", "en"));
  // The library fills a ring of its own over its first calls.
  for (int i = 0; i < 200; ++i) Must(PhonemesOf("hello", "en"));
  const size_t before = mallinfo2().uordblks;
  for (int i = 0; i < 100; ++i)
    EXPECT_EQ(Must(PhonemesOf("hello", "en")), first);
  EXPECT_LT(mallinfo2().uordblks, before + 20'000);
}

}  // namespace
}  // namespace kinema::formats
