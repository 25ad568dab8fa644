// Catmull-Clark and Loop surfaces, as OpenSubdiv's stencils.

#ifndef KINEMA_CORE_DEFORM_SUBDIVISION_H_
#define KINEMA_CORE_DEFORM_SUBDIVISION_H_

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "core/deform/stack.h"

namespace kinema::deform {

// From this sharpness on, a crease never rounds off.
inline constexpr float kInfinitelySharp = 10;

struct SubdivisionRules {
  bool is_loop = false;
  int levels = 2;
  // Whether the corners of a boundary stay where they are.
  bool keeps_corners = true;
  // Each with its sharpness. A corner is a crease from a vertex to itself.
  std::vector<std::pair<std::array<uint32_t, 2>, float>> creases;
  // Edges that fold by more are infinitely sharp.
  std::optional<float> crease_radians;
};

// Replaces `rest` by the fine mesh. Vertices at one place count as one.
DeformerOr BindSubdivision(const SubdivisionRules& rules, Rest& rest,
                           const Claim& claim);

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_SUBDIVISION_H_
