#ifndef KINEMA_SERVER_STREAM_FRAME_ENCODER_H_
#define KINEMA_SERVER_STREAM_FRAME_ENCODER_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/cord.h"
#include "core/base/arena.h"
#include "core/engine/world.h"
#include "proto/wire/compact_nodes.h"
#include "server/stream/node_encoder.h"
#include "server/stream/resources.h"

namespace kinema::v1 {
class FrameOptions;
}  // namespace kinema::v1

namespace kinema::stream {

// What a frame should hold.
struct View {
  static absl::StatusOr<View> Of(const v1::FrameOptions& options);
  // Also an error if one of the chosen nodes is not in `model`.
  static absl::StatusOr<View> Of(const v1::FrameOptions& options,
                                 const Model& model);

  // Empty for all.
  std::set<std::string> nodes;
  NodeOptions each;
  bool hash = false;
  bool events = false;

  friend auto operator<=>(const View&, const View&) = default;
};

// What one stream has been sent, on which its next frame builds.
struct Reader {
  ResourceLedger ledger;
  // Its next events are those after this step, or else those of the frame's
  // own.
  std::optional<int64_t> step;
  std::shared_ptr<const wire::CompactNodes> nodes;
};

// Encodes a world as it stands. Each node is looked at and encoded at most once
// for each choice of NodeOptions, and all frames share those bytes. Readers
// that hold the same compact frame share their differences from it.
class FrameEncoder {
 public:
  // `world` must not change while the encoder is in use.
  FrameEncoder(const World& world, uint64_t revision, ResourceCatalog& catalog,
               size_t max_frame_bytes);

  // A Frame as `field` of a response, which `reader` is then taken to hold.
  absl::StatusOr<absl::Cord> Encode(int field, const View& view, Reader& reader,
                                    Arena& arena);

 private:
  using CompactPtr = std::shared_ptr<const wire::CompactNodes>;

  // Each has the resources that it refers to.
  struct EncodedNode {
    // One of the two.
    absl::Cord bytes;
    std::shared_ptr<const wire::CompactNode> compact;
    size_t plain_size = 0;
    Resources used;
  };
  struct EncodedView {
    // Fields of a Frame.
    absl::Cord bytes;
    Resources used;
    // If it is compact: its nodes, and their field for readers that hold
    // others.
    CompactPtr nodes;
    std::map<CompactPtr, absl::Cord> differences;
  };

  absl::StatusOr<const EncodedNode*> Encoded(int node,
                                             const NodeOptions& options,
                                             Arena& arena);
  absl::StatusOr<EncodedView*> Encoded(const View& view, Arena& arena);
  static const absl::Cord& Difference(EncodedView& view, CompactPtr base);
  const absl::Cord& EventFields(const View& view, int64_t after_step);
  absl::Status CheckSize(size_t bytes) const;

  const World& world_;
  uint64_t revision_;
  ResourceCatalog& catalog_;
  size_t max_frame_bytes_;
  std::map<std::pair<int, NodeOptions>, EncodedNode> nodes_;
  std::map<View, EncodedView> views_;
  std::map<std::pair<View, int64_t>, absl::Cord> events_;
  std::optional<uint64_t> hash_;
  std::optional<std::vector<Signal>> signals_;
};

}  // namespace kinema::stream

#endif  // KINEMA_SERVER_STREAM_FRAME_ENCODER_H_
