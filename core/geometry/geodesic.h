// Shortest routes over a mesh.

#ifndef KINEMA_CORE_GEOMETRY_GEODESIC_H_
#define KINEMA_CORE_GEOMETRY_GEODESIC_H_

#include <cstdint>
#include <vector>

#include "core/geometry/connected_mesh.h"

namespace kinema {

// Points from `from` to `to`, each in one face with the next. Every strip of
// rays that the search follows is taken from `budget`. The result is empty if
// that runs out, or if there is no way.
std::vector<MeshPoint> ShortestRoute(const ConnectedMesh& mesh,
                                     const MeshPoint& from, const MeshPoint& to,
                                     int64_t& budget);

// The same to a fraction of a percent, for far less work on a fine mesh.
std::vector<MeshPoint> NearlyShortestRoute(const ConnectedMesh& mesh,
                                           const MeshPoint& from,
                                           const MeshPoint& to,
                                           int64_t& budget);

// Takes the shortest route near `route` in its place, again and again, until
// that gains nothing or the budget runs out.
void Shorten(const ConnectedMesh& mesh, std::vector<MeshPoint>& route,
             int64_t& budget);

}  // namespace kinema

#endif  // KINEMA_CORE_GEOMETRY_GEODESIC_H_
