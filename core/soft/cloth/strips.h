// Groups a cloth's faces and hinges so that a kernel fetches each point once
// for several of them.

#ifndef KINEMA_CORE_SOFT_CLOTH_STRIPS_H_
#define KINEMA_CORE_SOFT_CLOTH_STRIPS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry/mesh.h"

namespace kinema::soft {

inline constexpr size_t kFacesInStrip = 8;

// Face i has the points i, i + 1 and i + 2, in any order. A short strip takes
// the last places. No point comes twice, except that the last fills those left
// over.
struct Strip {
  std::array<uint32_t, kFacesInStrip + 2> points = {};
  std::array<uint32_t, kFacesInStrip> faces = {};
  // Of its first face.
  size_t start = 0;
};

// Each face is in one. Neighbours in the list lie close, and mostly have one
// length.
std::vector<Strip> StripsOf(const std::vector<Triangle>& faces,
                            size_t point_count);

// A face's corners, and then the far corner of the face that is hinged to each
// of its edges. Edge i runs from corner i to the next. Where it has no hinge,
// or another trefoil has it, the face's own third corner stands in.
using Trefoil = std::array<uint32_t, 6>;

// Each hinge is in one. Of more than two faces on an edge, each is hinged to
// the next.
std::vector<Trefoil> TrefoilsOf(const std::vector<Triangle>& faces,
                                std::span<const std::array<uint32_t, 2>> edges,
                                size_t point_count);

}  // namespace kinema::soft

#endif  // KINEMA_CORE_SOFT_CLOTH_STRIPS_H_
