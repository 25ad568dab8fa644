// The shortest routes over a mesh that keep to its edges, or to a plane.

#ifndef KINEMA_CORE_GEOMETRY_CONFINED_ROUTES_H_
#define KINEMA_CORE_GEOMETRY_CONFINED_ROUTES_H_

#include <cstdint>
#include <vector>

#include "core/geometry/connected_mesh.h"

namespace kinema {

// Both give points from `from` to `to`, each in one face with the next. Every
// step that they try is taken from `budget`. The result is empty if that runs
// out, or if there is no way.

// An end inside a face is joined to its nearest corner. Without `flat_edges`,
// an edge between two faces in one plane does not count.
std::vector<MeshPoint> EdgeRoute(const ConnectedMesh& mesh,
                                 const MeshPoint& from, const MeshPoint& to,
                                 bool flat_edges, int64_t& budget);

// The plane holds both ends and the mean of their normals.
std::vector<MeshPoint> CuttingPlaneRoute(const ConnectedMesh& mesh,
                                         const MeshPoint& from,
                                         const MeshPoint& to, int64_t& budget);

}  // namespace kinema

#endif  // KINEMA_CORE_GEOMETRY_CONFINED_ROUTES_H_
