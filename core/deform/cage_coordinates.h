// A point as a weighted sum of the vertices of a cage.

#ifndef KINEMA_CORE_DEFORM_CAGE_COORDINATES_H_
#define KINEMA_CORE_DEFORM_CAGE_COORDINATES_H_

#include <cstdint>
#include <span>

#include "core/geometry/mesh.h"
#include "core/geometry/vec3d.h"

namespace kinema::deform {

enum class Coordinates : uint8_t {
  kMeanValue,
  kGreen,
  kWachspress,
  kBarycentric
};

// Each fills in a weight for each vertex and, for Green's, then one for the
// unit normal of each edge or face. `spokes` run from the point to the
// vertices. False says that the point lies outside, where those coordinates do
// not reach.

// The polygon lies in the XY plane, and runs anticlockwise.
bool WeighInPolygon(Coordinates coordinates, std::span<const Vec3d> spokes,
                    std::span<double> weights);
// The triangles are closed, and face outward.
bool WeighInMesh(Coordinates coordinates, std::span<const Vec3d> spokes,
                 std::span<const Triangle> triangles,
                 std::span<double> weights);

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_CAGE_COORDINATES_H_
