#include "core/deform/fine_shapes.h"

#include <algorithm>
#include <map>
#include <numbers>
#include <vector>

#include "core/geometry/grid_layout.h"
#include "core/geometry/weld.h"

namespace kinema::deform {
namespace {

int SpansOf(float length, float span) {
  return std::max(static_cast<int>(std::lround(length / span)), 1);
}
float ShareOf(int part, int whole) {
  return static_cast<float>(part) / static_cast<float>(whole);
}

// Quads between `vertex(i, j)`, which face the way of i crossed with j.
template <typename Vertex, typename Uv>
void AddSheet(int columns, int rows, const Vertex& vertex, const Uv& uv,
              Mesh& mesh) {
  const auto first = static_cast<uint32_t>(mesh.uvs.size());
  for (int j = 0; j <= rows; ++j) {
    for (int i = 0; i <= columns; ++i) mesh.uvs.push_back(uv(i, j));
  }
  for (int j = 0; j < rows; ++j) {
    for (int i = 0; i < columns; ++i) {
      const std::array<uint32_t, 4> at = {vertex(i, j), vertex(i + 1, j),
                                          vertex(i + 1, j + 1),
                                          vertex(i, j + 1)};
      const uint32_t low = first + j * (columns + 1) + i,
                     high = low + columns + 1;
      const std::array<uint32_t, 4> uvs = {low, low + 1, high + 1, high};
      uint32_t& size = mesh.face_sizes.emplace_back();
      for (const int k : {1, 2}) {
        if (at[0] == at[k] || at[k] == at[k + 1] || at[k + 1] == at[0])
          continue;
        mesh.triangles.push_back({at[0], at[k], at[k + 1]});
        mesh.uv_indices.push_back({uvs[0], uvs[k], uvs[k + 1]});
        ++size;
      }
    }
  }
}

Mesh FineBox(Vec3 size, int segments) {
  const float span =
      std::max(size[LargestAxis(size)], 1e-9F) / static_cast<float>(segments);
  const Cell spans = {SpansOf(size.x, span), SpansOf(size.y, span),
                      SpansOf(size.z, span)};
  Mesh mesh;
  std::map<Cell, uint32_t> known;
  const auto vertex = [&](Cell cell) {
    const auto [entry, is_new] = known.emplace(cell, known.size());
    if (is_new)
      mesh.positions.push_back(
          size * (Vec3{ShareOf(cell[0], spans[0]), ShareOf(cell[1], spans[1]),
                       ShareOf(cell[2], spans[2])} -
                  Vec3::All(0.5F)));
    return entry->second;
  };
  for (int corner = 0; corner < 8; ++corner)
    vertex({(corner & 1) * spans[0], (corner >> 1 & 1) * spans[1],
            (corner >> 2) * spans[2]});
  for (int face = 0; face < 6; ++face) {
    // Each side is upright, and the top and bottom run along X.
    constexpr std::array<std::array<int, 2>, 3> kAxes = {
        {{2, 1}, {0, 2}, {0, 1}}};
    const int axis = face / 2, across = kAxes[axis][0], up = kAxes[axis][1];
    const bool is_high = face % 2 == 1, flips = is_high != (axis == 2);
    const auto on_face = [&](int i, int j) {
      Cell cell = {};
      cell[axis] = is_high ? spans[axis] : 0;
      cell[across] = flips ? spans[across] - i : i;
      cell[up] = j;
      return vertex(cell);
    };
    AddSheet(
        spans[across], spans[up], on_face,
        [&](int i, int j) {
          return Vec2{ShareOf(i, spans[across]), 1 - ShareOf(j, spans[up])};
        },
        mesh);
  }
  return mesh;
}

// Pairs of a radius and a height, from the bottom's middle to the top's.
std::vector<Vec2> ProfileOf(const Shape& shape, float span, int sides) {
  const float half = shape.length / 2;
  const bool is_flat = shape.kind == ShapeKind::kCylinder;
  const int rings = is_flat ? SpansOf(shape.radius, span) : sides / 4;
  std::vector<Vec2> lower;
  for (int i = 0; i <= rings; ++i) {
    const float angle = kPi / 2 * ShareOf(i, rings);
    lower.push_back(
        is_flat
            ? Vec2{shape.radius * ShareOf(i, rings), -half}
            : Vec2{shape.radius * std::sin(angle),
                   -half - (i < rings ? shape.radius * std::cos(angle) : 0)});
  }
  std::vector<Vec2> profile = lower;
  const int bands = half > 0 ? SpansOf(shape.length, span) : 0;
  for (int i = 1; i <= bands; ++i)
    profile.push_back({shape.radius, shape.length * ShareOf(i, bands) - half});
  for (int i = rings; i-- > 0;) profile.push_back({lower[i].x, -lower[i].y});
  return profile;
}

Mesh FineRound(const Shape& shape, int segments) {
  const Vec3 size = BoundsOf(shape).size();
  const float span =
      std::max(size[LargestAxis(size)], 1e-9F) / static_cast<float>(segments);
  const int sides =
      4 * std::max({SpansOf(shape.radius, span), std::min(segments / 4, 8), 2});
  const std::vector<Vec2> profile = ProfileOf(shape, span, sides);
  const int rows = static_cast<int>(profile.size()) - 1;
  Mesh mesh = {.positions = {{0, profile[0].y, 0}}};
  for (int row = 1; row < rows; ++row) {
    for (int i = 0; i < sides; ++i) {
      // The seam is where clients put that of a plain primitive.
      const float angle = 2 * kPi *
                          (ShareOf(i, sides) +
                           (shape.kind == ShapeKind::kCylinder ? 0.5F : 0.25F));
      mesh.positions.push_back({-profile[row].x * std::sin(angle),
                                profile[row].y,
                                -profile[row].x * std::cos(angle)});
    }
  }
  mesh.positions.push_back({0, profile[rows].y, 0});
  const auto vertex = [&](int i, int row) -> uint32_t {
    return row == 0 ? 0 : 1 + (row - 1) * sides + (row == rows ? 0 : i % sides);
  };
  AddSheet(
      sides, rows, vertex,
      [&](int i, int row) {
        return Vec2{ShareOf(i, sides), 1 - ShareOf(row, rows)};
      },
      mesh);
  return mesh;
}

}  // namespace

Mesh FineMesh(const Shape& shape, int segments) {
  return shape.kind == ShapeKind::kBox ? FineBox(shape.size, segments)
                                       : FineRound(shape, segments);
}

Mesh Welded(const Mesh& mesh) {
  constexpr uint32_t kUnseen = UINT32_MAX;
  const std::vector<uint32_t> welded = Weld(mesh.positions);
  std::vector<uint32_t> numbers(welded.size(), kUnseen);
  Mesh result = {.triangles = mesh.triangles};
  for (const uint32_t vertex : welded) {
    if (numbers[vertex] != kUnseen) continue;
    numbers[vertex] = result.positions.size();
    result.positions.push_back(mesh.positions[vertex]);
  }
  for (Triangle& triangle : result.triangles) {
    for (uint32_t& corner : triangle) corner = numbers[welded[corner]];
  }
  return result;
}

}  // namespace kinema::deform
