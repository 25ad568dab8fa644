// Primitives as meshes with enough vertices to bend.

#ifndef KINEMA_CORE_DEFORM_FINE_SHAPES_H_
#define KINEMA_CORE_DEFORM_FINE_SHAPES_H_

#include "core/geometry/mesh.h"
#include "core/geometry/shape.h"

namespace kinema::deform {

// A box, sphere, capsule or cylinder, with texture coordinates and about
// `segments` spans along its longest side. A box's first vertices are its
// corners, in which bit i of the index says the side along axis i.
Mesh FineMesh(const Shape& shape, int segments);

// With its vertices at one place made one, in the order that they first come.
// It has only positions and triangles.
Mesh Welded(const Mesh& mesh);

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_FINE_SHAPES_H_
