#include "server/scene/compile_context.h"

#include "core/base/status.h"

namespace kinema::scene {

absl::Status CompileContext::Reserve(double count, uint64_t bytes_each,
                                     std::string_view things) {
  constexpr double kBytesForAWorld = 2e9;
  const double total =
      static_cast<double>(reserved_) + count * static_cast<double>(bytes_each);
  if (!(total <= kBytesForAWorld)) {
    return TooLarge(
        "{:.0f} {} would take the world past its limit of {:g} GB of memory, "
        "to {:.3g} GB",
        count, things, kBytesForAWorld / 1e9, total / 1e9);
  }
  reserved_ = static_cast<uint64_t>(total);
  return absl::OkStatus();
}

}  // namespace kinema::scene
