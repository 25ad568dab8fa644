#include "client/export/soup.h"

#include <algorithm>

namespace kinema::exporting {

bool Soup::Add(const Piece& piece, Job& job) {
  constexpr size_t kMostVertices = 50'000'000;
  if (piece.form == Form::kVolume) {
    job.Warn("volumes are left out; .pvd keeps them", piece.node->name());
    return false;
  }
  const footage::Vertices& vertices = piece.vertices();
  const size_t count = vertices.positions.size();
  if (size() + count * piece.placements.size() > kMostVertices) {
    job.Fail(absl::ResourceExhaustedError(
        fmt::format("{} comes to more than {} vertices in a format without "
                    "instances; USD has them",
                    piece.node->name(), kMostVertices)));
    return false;
  }
  const auto& point_ids = piece.drawable().points().ids();
  const std::vector<uint32_t> segments = piece.form == Form::kCurves
                                             ? SegmentsOf(*piece.mesh)
                                             : std::vector<uint32_t>();
  for (const footage::Placement& placement : piece.placements) {
    const auto first = static_cast<uint32_t>(size());
    const glm::mat3 turn = footage::NormalMatrix(placement.matrix);
    const float scale = footage::ScaleOf(placement.matrix);
    const Vec4 tint(placement.tint, 1);
    const auto plain = footage::ColorBytes(piece.color * tint);
    for (uint32_t i = 0; i < count; ++i) {
      positions.push_back(
          footage::Point(placement.matrix, vertices.positions[i]));
      normals.push_back(vertices.normals.empty()
                            ? Vec3(0)
                            : footage::Unit(turn * vertices.normals[i]));
      colors.push_back(piece.has_vertex_colors()
                           ? footage::ColorBytes(piece.ColorOf(i) * tint)
                           : plain);
      radii.push_back(piece.form == Form::kSurface ? 0
                                                   : piece.RadiusOf(i) * scale);
      ids.push_back(placement.id);
      if (piece.form != Form::kPoints) continue;
      ids.back() = point_ids.empty() ? i : point_ids[static_cast<int>(i)];
      points.push_back(first + i);
    }
    for (const uint32_t end : segments) lines.push_back(first + end);
    if (piece.form != Form::kSurface) continue;
    const size_t start = triangles.size();
    for (const uint32_t corner : piece.mesh->indices)
      triangles.push_back(first + corner);
    if (determinant(glm::mat3(placement.matrix)) >= 0) continue;
    for (size_t i = start; i < triangles.size(); i += 3)
      std::swap(triangles[i + 1], triangles[i + 2]);
  }
  nodes.resize(size(), static_cast<uint32_t>(piece.node->id()));
  return true;
}

std::vector<uint32_t> SegmentsOf(const footage::Mesh& mesh) {
  std::vector<uint32_t> ends;
  uint32_t first = 0;
  for (const uint32_t size : mesh.curve_sizes) {
    for (uint32_t i = 1; i < size; ++i)
      ends.insert(ends.end(), {first + i - 1, first + i});
    first += size;
  }
  return ends;
}

bool HasTextures(const v1::Appearance& look) {
  return std::ranges::any_of(
      footage::TexturesOf(look),
      [](const v1::Texture* texture) { return texture != nullptr; });
}

std::vector<Vec2> UvsFor(const v1::Texture& texture,
                         const footage::Mesh& mesh) {
  std::vector<Vec2> uvs = texture.second_uvs() ? mesh.second_uvs : mesh.uvs;
  const footage::Floats& m = texture.transform();
  if (m.empty()) return uvs;
  for (Vec2& uv : uvs)
    uv = Vec2(m[0], m[1]) * uv.x + Vec2(m[2], m[3]) * uv.y + Vec2(m[4], m[5]);
  return uvs;
}

}  // namespace kinema::exporting
