#include "server/scene/compile_context.h"

#include "core/base/status.h"

namespace kinema::scene {

absl::Status CompileContext::Reserve(double count, uint64_t bytes_each,
                                     std::string_view things) {
  const double total =
      static_cast<double>(reserved_) + count * static_cast<double>(bytes_each);
  const auto most = static_cast<double>(limits_.world_bytes);
  if (!(total <= most)) {
    return TooLarge(
        "{:.0f} {} would take the world past its limit of {:g} GB of memory, "
        "to {:.3g} GB (--max-session-memory)",
        count, things, most / 1e9, total / 1e9);
  }
  if (count > static_cast<double>(limits_.elements)) {
    return TooLarge("{:.0f} {} are past a node's limit of {} (--max-elements)",
                    count, things, limits_.elements);
  }
  if (total > static_cast<double>(limits_.spare_bytes)) {
    return TooLarge(
        "{:.0f} {} would take the world to {:.3g} GB of memory, and the server "
        "has {:.3g} GB left for it (--max-memory)",
        count, things, total / 1e9,
        static_cast<double>(limits_.spare_bytes) / 1e9);
  }
  reserved_ = static_cast<uint64_t>(total);
  return absl::OkStatus();
}

}  // namespace kinema::scene
