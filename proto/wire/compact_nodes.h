// The compact encoding of a frame's nodes, which docs/streams.md defines. It
// knows nothing of drawables: a node is the bytes of a NodeFrame, out of which
// runs of 4-byte numbers have been cut.

#ifndef KINEMA_PROTO_WIRE_COMPACT_NODES_H_
#define KINEMA_PROTO_WIRE_COMPACT_NODES_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace kinema::wire {

// How the numbers of an array are rounded. They come in rows of `width`.
struct Grain {
  static constexpr int kWidest = 12;

  static Grain Exact(int width = 1) { return {.width = width}; }
  static Grain Even(int width, double step);

  int width = 1;
  // For each column. A step of 0 keeps the bits as they are.
  std::array<float, kWidest> steps = {};

  friend bool operator==(const Grain&, const Grain&) = default;
};

struct CompactNode {
  struct Run {
    // The bytes of the outline between it and the run before.
    uint32_t gap = 0;
    uint32_t count = 0;
    Grain grain;
  };

  // Numbers that the grain cannot hold make their run exact.
  void AddRun(size_t gap, std::span<const std::byte> bytes, const Grain& grain);
  // After the last run. The outline is all of the message but its runs.
  void SetOutline(std::string_view outline);

  // The NodeFrame.
  std::string Expand() const;

  uint64_t id = 0;
  std::vector<Run> runs;
  // Of each run in turn, a column at a time.
  std::vector<uint32_t> numbers;
  // The runs' descriptions, and from `outline_start` the outline.
  std::string layout;
  size_t outline_start = 0;
};

// In increasing order of id.
using CompactNodes = std::vector<std::shared_ptr<const CompactNode>>;

// Gives `nodes` to a reader that holds `base`, which may be empty.
std::string PackNodes(const CompactNodes& nodes, const CompactNodes& base);

// A node that has not changed is shared with `base`.
absl::StatusOr<CompactNodes> UnpackNodes(std::string_view data,
                                         const CompactNodes& base);

}  // namespace kinema::wire

#endif  // KINEMA_PROTO_WIRE_COMPACT_NODES_H_
