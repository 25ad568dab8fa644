// The steps of laying a mesh on a sphere.

#ifndef KINEMA_CORE_DEFORM_MORPH_RELAXATION_H_
#define KINEMA_CORE_DEFORM_MORPH_RELAXATION_H_

#include <cstdint>
#include <span>

#include "core/deform/morph/closed_mesh.h"

namespace kinema::deform {

// Puts each vertex that is not `fixed` at the mean of its neighbours, which
// folds nothing within a flat, convex outline. Tutte, "How to Draw a Graph",
// 1963.
void PlaceAtMeans(const ClosedMesh& mesh, std::span<const uint8_t> fixed,
                  SphereMap& map);

// Smooths only round the faces that lie folded, so that the rest of the map
// keeps its directions. It has unit length after.
void IronFolds(const ClosedMesh& mesh, size_t rounds, SphereMap& map);

// Turns the map so that it best agrees with `wanted`. Kabsch, 1976.
void TurnToward(const SphereMap& wanted, SphereMap& map);

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_MORPH_RELAXATION_H_
