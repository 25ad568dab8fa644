// A welded mesh that knows which faces meet, for walking over it.

#ifndef KINEMA_CORE_GEOMETRY_CONNECTED_MESH_H_
#define KINEMA_CORE_GEOMETRY_CONNECTED_MESH_H_

#include <array>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/geometry/mesh.h"
#include "core/geometry/vec3d.h"

namespace kinema {

// One, two or three vertices: a vertex, an edge or a face.
using MeshFeature = absl::InlinedVector<int, 3>;

struct MeshPoint {
  Vec3d position;
  // The least feature that holds it.
  MeshFeature on;
};

// Vertices at one position count as one, and triangles without area are left
// out. Any number of faces may share an edge.
class ConnectedMesh {
 public:
  using Face = std::array<int, 3>;
  using Faces = absl::InlinedVector<int, 8>;

  explicit ConnectedMesh(const Mesh& mesh);

  int vertex_count() const { return static_cast<int>(positions_.size()); }
  int face_count() const { return static_cast<int>(faces_.size()); }
  Vec3d position(int vertex) const { return positions_[vertex]; }
  MeshPoint Vertex(int vertex) const { return {positions_[vertex], {vertex}}; }
  const Face& face(int index) const { return faces_[index]; }
  Vec3d normal(int face) const { return normals_[face]; }

  bool Holds(int face, std::span<const int> feature) const;
  Faces FacesHolding(std::span<const int> feature) const;
  // The corner of a face that is neither `a` nor `b`.
  int Opposite(int face, int a, int b) const {
    return faces_[face][0] - a + faces_[face][1] - b + faces_[face][2];
  }

  // Whether the faces round a vertex make one closed fan of less than a full
  // turn. No shortest route passes through such a vertex.
  bool IsPeak(int vertex) const;

  bool AreConnected(const MeshPoint& a, const MeshPoint& b) const {
    return piece_[a.on[0]] == piece_[b.on[0]];
  }

  // The mesh must have a face.
  MeshPoint Nearest(Vec3d point) const;

  // The normal at a point of `faces`, smooth except across creases.
  Vec3d SmoothNormal(std::span<const int> faces, Vec3d point) const;

 private:
  void FindPieces();
  double AngleAt(int face, int vertex) const;
  // The weights of a face's corners at the point of its plane below `point`.
  std::array<double, 3> Weights(int face, Vec3d point) const;
  MeshPoint NearestOnFace(int face, Vec3d point) const;

  std::vector<Vec3d> positions_;
  std::vector<Face> faces_;
  std::vector<Vec3d> normals_;
  std::vector<std::vector<int>> faces_around_;
  std::vector<int> piece_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_GEOMETRY_CONNECTED_MESH_H_
