// Ways of laying a closed mesh without handles over a sphere. Each error names
// a method that can take the mesh.

#ifndef KINEMA_CORE_DEFORM_MORPH_SPHERE_MAP_H_
#define KINEMA_CORE_DEFORM_MORPH_SPHERE_MAP_H_

#include "core/deform/morph/closed_mesh.h"

namespace kinema::deform {

// Along the rays from a point that sees all of it. Kent, Carlson and Parent,
// "Shape Transformation for Polyhedral Objects", 1992.
absl::StatusOr<SphereMap> MapByRays(const ClosedMesh& mesh);

// By smoothing those rays until none crosses another. Alexa, "Merging
// Polyhedral Shapes with Scattered Features", 2000. It may first make the mesh
// finer.
absl::StatusOr<SphereMap> MapByRelaxing(ClosedMesh& mesh);

// By cutting it in halves, quarters and eighths through its extremes, and each
// of those again. Parent, "Shape Transformation by Boundary Representation
// Interpolation", 1992. It may first make the mesh finer.
absl::StatusOr<SphereMap> MapByPatches(ClosedMesh& mesh);

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_MORPH_SPHERE_MAP_H_
