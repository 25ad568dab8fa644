#include "server/formats/image.h"

#include <string>

#include "core/base/status.h"
#include "stb_image.h"

namespace kinema::formats {
namespace {

// The largest texture that common graphics cards take.
constexpr int kMaxSide = 16384;
constexpr size_t kMaxBytes = size_t{256} << 20;

}  // namespace

absl::StatusOr<std::shared_ptr<const EncodedImage>> ReadImage(
    std::string_view bytes) {
  const bool is_png = bytes.starts_with("\x89PNG\r\n\x1a\n");
  if (!is_png && !bytes.starts_with("\xff\xd8\xff")) {
    return Invalid("the image is neither PNG nor JPEG");
  }
  if (bytes.size() > kMaxBytes) {
    return TooLarge("the image is over {} MiB", kMaxBytes >> 20);
  }
  int width = 0;
  int height = 0;
  const bool has_header =
      stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                            static_cast<int>(bytes.size()), &width, &height,
                            nullptr) != 0;
  if (width > kMaxSide || height > kMaxSide) {
    return TooLarge("the image is {} by {} pixels; the limit is {} a side",
                    width, height, kMaxSide);
  }
  const std::string_view end_marker = is_png ? "IEND" : "\xff\xd9";
  if (!has_header || bytes.rfind(end_marker) == std::string_view::npos) {
    return Invalid("the image is damaged or cut off");
  }
  return std::make_shared<const EncodedImage>(
      EncodedImage{is_png ? "image/png" : "image/jpeg", std::string(bytes)});
}

}  // namespace kinema::formats
