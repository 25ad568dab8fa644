// The triangles of marching cubes (Lorensen and Cline, 1987), derived from one
// rule for a face so that neighbouring cubes always agree.

#ifndef KINEMA_CORE_GEOMETRY_CUBE_CASES_H_
#define KINEMA_CORE_GEOMETRY_CUBE_CASES_H_

#include <array>
#include <cstdint>
#include <vector>

namespace kinema {

// A corner's bits are its x, y and z, from the lowest.
struct CubeEdge {
  uint8_t low_corner = 0, axis = 0;

  friend bool operator==(const CubeEdge&, const CubeEdge&) = default;
};

// Anticlockwise from outside, for a cube whose corners are inside where
// `inside` has a bit.
const std::vector<std::array<CubeEdge, 3>>& TrianglesOfCube(uint8_t inside);

}  // namespace kinema

#endif  // KINEMA_CORE_GEOMETRY_CUBE_CASES_H_
