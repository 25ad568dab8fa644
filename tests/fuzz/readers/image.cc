// What the server hands to stb. Debian's build of it gives the fuzzer no
// coverage, and ASan sees only its calls to the C library.

#include "server/formats/image.h"

#include <cstddef>
#include <string_view>

#include "server/formats/pixels.h"
#include "tests/fuzz/target.h"

namespace kinema::fuzz {
namespace {

bool ReadsAsImage(std::string_view bytes) {
  constexpr size_t kMostPixels = 1 << 16;
  const auto image = formats::ReadImage(bytes);
  if (!image.ok()) return false;
  // A scene's limits go by this size, before any decoding.
  const formats::ImageSize size = formats::SizeOf(**image);
  const size_t count = size_t{size.width} * size.height;
  if (count > kMostPixels) return false;
  const auto grey = formats::DecodeGrey(**image);
  const auto color = formats::DecodeColor(**image);
  Require(!grey.ok() || grey->pixels.size() == count, "a grey for each pixel");
  Require(!color.ok() || color->size() == 4 * count, "a colour for each pixel");
  return grey.ok() && color.ok();
}

const bool kImage = Add({.name = "image", .run = ReadsAsImage});

}  // namespace
}  // namespace kinema::fuzz
