// Meshes for the drawables that come without any.

#ifndef KINEMA_CLIENT_FOOTAGE_PRIMITIVES_H_
#define KINEMA_CLIENT_FOOTAGE_PRIMITIVES_H_

#include <span>

#include "client/footage/mesh.h"

namespace kinema::footage {

// No side is quite zero, which would leave it without normals.
Vec3 SizeOf(const v1::ShapeDrawable& shape);

// Squeezed to fill the box from -0.5 to 0.5. `segments` go round its axis.
Mesh UnitShape(const v1::ShapeDrawable& shape, int segments);

// The curves that show a container, at its own size.
Mesh EdgesOf(const v1::ShapeDrawable& shape);

// In the XY plane, facing +Z.
Mesh Rectangle(Vec2 size);

// An octahedron from the origin to Y = 1, of radius 1.
Mesh Bone();

// Triangles round the curves, which stand at `positions`. They are joined in
// the same way wherever those are.
Mesh Tubes(const Mesh& curves, std::span<const Vec3> positions, float radius);

}  // namespace kinema::footage

#endif  // KINEMA_CLIENT_FOOTAGE_PRIMITIVES_H_
