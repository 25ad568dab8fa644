// Pieces with every copy written out in world space, for formats that have
// neither transforms nor instances.

#ifndef KINEMA_CLIENT_EXPORT_SOUP_H_
#define KINEMA_CLIENT_EXPORT_SOUP_H_

#include <array>
#include <cstdint>
#include <vector>

#include "client/export/job.h"

namespace kinema::exporting {

struct Soup {
  // False, with a warning or an error for the job, if it cannot take the piece.
  bool Add(const Piece& piece, Job& job);

  size_t size() const { return positions.size(); }

  // One of each for a vertex. A normal is zero unless it is a surface's.
  std::vector<Vec3> positions, normals;
  std::vector<std::array<uint8_t, 4>> colors;
  std::vector<float> radii;
  // Of its particle or its copy.
  std::vector<uint32_t> ids;
  std::vector<uint32_t> nodes;

  // Indices: three for a triangle, two for a line and one for a point.
  std::vector<uint32_t> triangles, lines, points;
};

// Two indices for each segment of a mesh's curves.
std::vector<uint32_t> SegmentsOf(const footage::Mesh& mesh);

bool HasTextures(const v1::Appearance& look);
// Those that a texture is looked up by, with its transform. Empty if there are
// none.
std::vector<Vec2> UvsFor(const v1::Texture& texture, const footage::Mesh& mesh);

}  // namespace kinema::exporting

#endif  // KINEMA_CLIENT_EXPORT_SOUP_H_
