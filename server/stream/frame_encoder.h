#ifndef KINEMA_SERVER_STREAM_FRAME_ENCODER_H_
#define KINEMA_SERVER_STREAM_FRAME_ENCODER_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/cord.h"
#include "core/base/arena.h"
#include "core/engine/world.h"
#include "server/stream/resources.h"

namespace kinema::v1 {
class FrameOptions;
}  // namespace kinema::v1

namespace kinema::stream {

// What a frame should hold.
struct View {
  // An error if one of the chosen nodes is not in `model`.
  static absl::StatusOr<View> Of(const v1::FrameOptions& options,
                                 const Model& model);

  // Empty for all.
  std::set<std::string> nodes;
  LookOptions look;
  bool hash = false;
  bool events = false;

  friend auto operator<=>(const View&, const View&) = default;
};

// Encodes a world as it stands. Each node is looked at and encoded at most once
// for each choice of LookOptions, and all frames share those bytes.
class FrameEncoder {
 public:
  // `world` must not change while the encoder is in use.
  FrameEncoder(const World& world, uint64_t revision, ResourceCatalog& catalog,
               size_t max_frame_bytes);

  // A Frame as `field` of a response, for a reader that holds `ledger`. Any
  // events are those after the step `events_after`, or else those of this step.
  absl::StatusOr<absl::Cord> Encode(int field, const View& view,
                                    std::optional<int64_t> events_after,
                                    ResourceLedger& ledger, Arena& arena);

 private:
  // Fields of a Frame, and the resources that they refer to.
  struct Fields {
    absl::Cord bytes;
    Resources used;
  };

  absl::StatusOr<const Fields*> NodeFields(int node, LookOptions options,
                                           Arena& arena);
  absl::StatusOr<const Fields*> ViewFields(const View& view, Arena& arena);
  const absl::Cord& EventFields(const View& view, int64_t after_step);
  absl::Status CheckSize(size_t bytes) const;

  const World& world_;
  uint64_t revision_;
  ResourceCatalog& catalog_;
  size_t max_frame_bytes_;
  std::map<std::pair<int, LookOptions>, Fields> nodes_;
  std::map<View, Fields> views_;
  std::map<std::pair<View, int64_t>, absl::Cord> events_;
  std::optional<uint64_t> hash_;
  std::optional<std::vector<Signal>> signals_;
};

}  // namespace kinema::stream

#endif  // KINEMA_SERVER_STREAM_FRAME_ENCODER_H_
