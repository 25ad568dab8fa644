#include "client/footage/primitives.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace kinema::footage {
namespace {

constexpr float kTurn = 2 * std::numbers::pi_v<float>;

float ShareOf(int part, int whole) {
  return static_cast<float>(part) / static_cast<float>(whole);
}

void AddVertex(Vec3 position, Vec3 normal, Vec2 uv, Mesh& mesh) {
  mesh.rest.positions.push_back(position);
  mesh.rest.normals.push_back(normal);
  mesh.uvs.push_back(uv);
}

void AddFace(Vec3 center, Vec3 right, Vec3 up, Mesh& mesh) {
  const auto first = static_cast<uint32_t>(mesh.size());
  for (const Vec2 uv : {Vec2(0, 0), Vec2(0, 1), Vec2(1, 1), Vec2(1, 0)})
    AddVertex(center + right * (uv.x - 0.5F) + up * (0.5F - uv.y),
              Unit(cross(right, up)), uv, mesh);
  for (const uint32_t corner : {0, 1, 2, 0, 2, 3})
    mesh.indices.push_back(first + corner);
}

struct Parallel {
  // Out from the axis, and along it.
  Vec2 place, normal;
  float v = 0;
};

// The profile runs downward. U starts `turns` round from -X.
void AddLathe(std::span<const Parallel> profile, int segments, float turns,
              Mesh& mesh) {
  const auto around = static_cast<uint32_t>(segments + 1);
  for (size_t row = 0; row < profile.size(); ++row) {
    const auto [place, normal, v] = profile[row];
    for (int k = 0; k <= segments; ++k) {
      const float angle = kTurn * (turns + ShareOf(k % segments, segments));
      const Vec3 out = {-std::cos(angle), 0, std::sin(angle)};
      const auto here = static_cast<uint32_t>(mesh.size());
      AddVertex(out * place.x + Vec3(0, place.y, 0),
                Unit(out * normal.x + Vec3(0, normal.y, 0)),
                {ShareOf(k, segments), v}, mesh);
      if (row == 0 || k == segments) continue;
      const uint32_t above = here - around;
      if (profile[row - 1].place.x > 0)
        mesh.indices.insert(mesh.indices.end(), {above, here, above + 1});
      if (place.x > 0)
        mesh.indices.insert(mesh.indices.end(), {above + 1, here, here + 1});
    }
  }
}

// `straight` is the share of its height that lies between the round ends.
Mesh UnitCapsule(float straight, int segments) {
  const int rows = segments / 4;
  const float cap = (1 - straight) / 2, arc = cap * kTurn / 4;
  std::vector<Parallel> profile;
  for (const int half : {0, 1}) {
    for (int i = half == 1 && straight == 0 ? 1 : 0; i <= rows; ++i) {
      const float quarters = static_cast<float>(half) + ShareOf(i, rows);
      const float out = i == half * rows ? 0 : std::sin(quarters * kTurn / 4);
      const float up = std::cos(quarters * kTurn / 4);
      const float passed = static_cast<float>(half) * straight;
      profile.push_back({{out / 2, up * cap + straight / 2 - passed},
                         {out * cap, up / 2},
                         (quarters * arc + passed) / (2 * arc + straight)});
    }
  }
  Mesh mesh;
  AddLathe(profile, segments, 0, mesh);
  return mesh;
}

Mesh UnitCylinder(int segments) {
  using Pair = std::array<Parallel, 2>;
  Mesh mesh;
  AddLathe(Pair{{{{0, 0.5F}, {0, 1}}, {{0.5F, 0.5F}, {0, 1}}}}, segments, 0.25F,
           mesh);
  AddLathe(Pair{{{{0.5F, -0.5F}, {0, -1}}, {{0, -0.5F}, {0, -1}}}}, segments,
           0.25F, mesh);
  for (size_t i = 0; i < mesh.size(); ++i) {
    const Vec3 place = mesh.rest.positions[i];
    mesh.uvs[i] = {0.5F + place.z, 0.5F - 2 * place.y * place.x};
  }
  AddLathe(Pair{{{{0.5F, 0.5F}, {1, 0}, 0}, {{0.5F, -0.5F}, {1, 0}, 1}}},
           segments, 0.25F, mesh);
  return mesh;
}

Mesh UnitBox() {
  Mesh mesh;
  for (const Vec3 out : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 1, 0),
                         Vec3(0, -1, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
    const Vec3 up = out.y == 0 ? Vec3(0, 1, 0) : Vec3(0, 0, -out.y);
    AddFace(out / 2.0F, cross(up, out), up, mesh);
  }
  return mesh;
}

void AddTube(std::span<const Vec3> line, float radius, uint32_t sides,
             Mesh& mesh) {
  Vertices& out = mesh.rest;
  const auto add = [&](Vec3 center, Vec3 normal) {
    out.positions.push_back(center + normal * radius);
    out.normals.push_back(normal);
  };
  const auto tip = static_cast<uint32_t>(mesh.size());
  Vec3 along = Unit(line[1] - line[0]), side = AxesAbout(along)[0];
  add(line[0], -along);
  for (size_t i = 0; i < line.size(); ++i) {
    along = Unit(Unit(line[std::min(i + 1, line.size() - 1)] - line[i], along) +
                     Unit(line[i] - line[i == 0 ? 0 : i - 1], along),
                 along);
    // Each ring starts where the last did, so the tube does not twist.
    side = Unit(side - along * dot(side, along), AxesAbout(along)[0]);
    const auto ring = static_cast<uint32_t>(mesh.size());
    for (uint32_t k = 0; k < sides; ++k) {
      const float angle =
          kTurn * static_cast<float>(k) / static_cast<float>(sides);
      add(line[i],
          Unit(side * std::cos(angle) + cross(along, side) * std::sin(angle)));
      const uint32_t here = ring + k, next = ring + (k + 1) % sides;
      if (i == 0) {
        mesh.indices.insert(mesh.indices.end(), {tip, next, here});
      } else {
        mesh.indices.insert(
            mesh.indices.end(),
            {here - sides, next - sides, next, here - sides, next, here});
      }
      if (i + 1 == line.size())
        mesh.indices.insert(mesh.indices.end(), {here, next, ring + sides});
    }
  }
  add(line.back(), along);
}

}  // namespace

Vec3 SizeOf(const v1::ShapeDrawable& shape) {
  constexpr float kThinnest = 1e-4F;
  const float width = 2 * shape.radius();
  Vec3 size(width);
  if (shape.kind() == v1::SHAPE_KIND_BOX) size = Vec3At(shape.size());
  if (shape.kind() == v1::SHAPE_KIND_CYLINDER) size.y = shape.length();
  if (shape.kind() == v1::SHAPE_KIND_CAPSULE) size.y += shape.length();
  return max(size, Vec3(kThinnest * length(size)));
}

Mesh UnitShape(const v1::ShapeDrawable& shape, int segments) {
  if (shape.kind() == v1::SHAPE_KIND_BOX) return UnitBox();
  if (shape.kind() == v1::SHAPE_KIND_CYLINDER) return UnitCylinder(segments);
  const bool is_long =
      shape.kind() == v1::SHAPE_KIND_CAPSULE && shape.length() > 0;
  return UnitCapsule(is_long ? shape.length() / SizeOf(shape).y : 0, segments);
}

Mesh EdgesOf(const v1::ShapeDrawable& shape) {
  constexpr int kSegments = 48;
  Mesh edges;
  std::vector<Vec3>& points = edges.rest.positions;
  if (shape.kind() == v1::SHAPE_KIND_BOX) {
    const auto corners =
        Box{-SizeOf(shape) / 2.0F, SizeOf(shape) / 2.0F}.Corners();
    for (int i = 0; i < 8; ++i) {
      for (const int bit : {1, 2, 4}) {
        if ((i & bit) == 0)
          points.insert(points.end(), {corners[i], corners[i | bit]});
      }
    }
    edges.curve_sizes.assign(12, 2);
    return edges;
  }
  for (const float y : {-shape.length() / 2, shape.length() / 2}) {
    for (int k = 0; k <= kSegments; ++k) {
      const float angle = kTurn * ShareOf(k, kSegments);
      points.emplace_back(shape.radius() * std::sin(angle), y,
                          shape.radius() * std::cos(angle));
    }
    edges.curve_sizes.push_back(kSegments + 1);
    if (shape.length() == 0) break;
  }
  return edges;
}

Mesh Rectangle(Vec2 size) {
  Mesh mesh;
  AddFace(Vec3(0), {size.x, 0, 0}, {0, size.y, 0}, mesh);
  mesh.source_count = mesh.size();
  return mesh;
}

Mesh Bone() {
  Mesh mesh;
  AddLathe(std::array<Parallel, 3>{{{{0, 1}}, {{1, 0.18F}}, {{0, 0}}}}, 4, 0,
           mesh);
  mesh.rest.normals.clear();
  return mesh;
}

Mesh Tubes(const Mesh& curves, std::span<const Vec3> positions, float radius) {
  constexpr size_t kManyPoints = 5000;
  Mesh mesh;
  for (const uint32_t size : curves.curve_sizes) {
    if (size > 1)
      AddTube(positions.first(size), radius,
              curves.size() > kManyPoints ? 4 : 10, mesh);
    positions = positions.subspan(size);
  }
  return mesh;
}

}  // namespace kinema::footage
