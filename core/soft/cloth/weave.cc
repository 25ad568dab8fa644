#include "core/soft/cloth/weave.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "core/base/disjoint_sets.h"

namespace kinema::soft {
namespace {

// The parts of a face that are nearest to each corner, which gives all the
// points of a grid one mass. Meyer et al., "Discrete Differential-Geometry
// Operators for Triangulated 2-Manifolds", 2003.
Vec3 CornerShares(Vec3 a, Vec3 b, Vec3 c) {
  const Vec3 cosines = {Dot(b - a, c - a), Dot(c - b, a - b),
                        Dot(a - c, b - c)};
  if (const int widest = LargestAxis(-cosines); cosines[widest] <= 0) {
    return (Vec3::All(1) + Vec3::Axis(widest)) / 4;
  }
  const Vec3 opposite =
      cosines *
      Vec3{SquaredLength(c - b), SquaredLength(a - c), SquaredLength(b - a)};
  const float sum = opposite.x + opposite.y + opposite.z;
  return sum > 0 ? (Vec3::All(1) - opposite / sum) / 2 : Vec3::All(1.0F / 3);
}

// A thread of a face, as a sum of the edges that a strip runs along.
Vec2 AlongStrip(Vec2 sum, const Triangle& face, uint32_t first, uint32_t last) {
  const auto slope = [&](uint32_t point) {
    return point == face[1] ? sum.x
                            : (point == face[2] ? sum.y : -(sum.x + sum.y));
  };
  return {-slope(first), slope(last)};
}

}  // namespace

Weave::Weave(const Cloth& cloth, Vec3 scale, const Tears& tears)
    : facing(scale.x * scale.y * scale.z < 0 ? -1 : 1),
      pattern_(cloth.pattern),
      scale_(scale) {
  rest = Scaled(cloth.points, scale);
  faces.resize(pattern_.face_count());
  for (size_t i = 0; i < faces.size(); ++i) faces[i] = pattern_.Face(i);
  for (const uint32_t parent : tears.parents)
    rest.push_back(Vec3(rest[parent]));
  for (size_t i = 0; i < tears.corners.size(); ++i) {
    faces[i / 3][i % 3] = tears.corners[i];
  }
  edges = EdgesOf(faces);

  DisjointSets same(rest.size()), joined(rest.size());
  for (uint32_t i = 0; i < tears.parents.size(); ++i) {
    same.Join(tears.parents[i], static_cast<uint32_t>(cloth.points.size()) + i);
  }
  for (const Stitch& stitch : cloth.stitches) {
    same.Join(stitch.points[0], stitch.points[1]);
    joined.Join(stitch.points[0], stitch.points[1]);
  }
  for (const auto [a, b] : edges) joined.Join(a, b);
  kin = same.Numbered();
  parts = joined.Numbered();
  Complete();

  WeaveFaces();
  WeaveHinges();
  if (cloth.tethered) tethers = FindTethers(*this, cloth.pins);
  for (const auto& own : tethers) {
    tether_count = std::max<size_t>(
        tether_count,
        own.size() - std::ranges::count(own, kNoPoint, &Tether::to));
  }
  if (!tears.parents.empty()) ShowTears();
  if (cloth.sealed) {
    volume =
        EnclosedVolume(pattern_.shown.mesh()) * scale.x * scale.y * scale.z;
  }
}

Threads Weave::ThreadsOf(size_t face) const {
  const auto [a, b, c] = faces[face];
  const Vec3 first = rest[b] - rest[a], second = rest[c] - rest[a];
  const Vec3 across = Cross(first, second), normal = Normalized(across);
  const Vec3 weft = Normalized(Cross(normal, pattern_.warps[face] * scale_),
                               Perpendiculars(normal)[1]);
  const Vec3 warp = Cross(weft, normal);
  const float twice = std::max(Length(across), 1e-18F);
  return {{Dot(second, weft) / twice, -Dot(first, weft) / twice},
          {-Dot(second, warp) / twice, Dot(first, warp) / twice},
          twice / 2};
}

ThreadStrain Weave::StrainOf(size_t face,
                             std::span<const Vec3> positions) const {
  const Threads own = ThreadsOf(face);
  const auto [a, b, c] = faces[face];
  const auto thread = [&](std::span<const Vec3> at, Vec2 sum) {
    return (at[b] - at[a]) * sum.x + (at[c] - at[a]) * sum.y;
  };
  const float warp = Length(thread(positions, own.warp));
  const float weft = Length(thread(positions, own.weft));
  return {std::max(warp, weft) - 1,
          thread(rest, warp > weft ? own.warp : own.weft)};
}

void Weave::WeaveFaces() {
  std::vector<Threads> all(faces.size());
  measures.resize(rest.size());
  areas.resize(RoundUpToLanes(rest.size()));
  for (size_t i = 0; i < faces.size(); ++i) {
    all[i] = ThreadsOf(i);
    const Triangle& face = faces[i];
    const Vec3 shares =
        CornerShares(rest[face[0]], rest[face[1]], rest[face[2]]);
    for (int corner = 0; corner < 3; ++corner) {
      measures[face[corner]] += all[i].area * shares[corner];
      areas[face[corner]] += all[i].area / 3;
    }
  }

  std::vector<float> quickness(faces.size());
  for (size_t i = 0; i < faces.size(); ++i) {
    const auto [a, b, c] = faces[i];
    const auto give = [&](Vec2 sum) {
      return (sum.x + sum.y) * (sum.x + sum.y) / measures[a] +
             sum.x * sum.x / measures[b] + sum.y * sum.y / measures[c];
    };
    quickness[i] = all[i].area * std::max(give(all[i].warp), give(all[i].weft));
  }
  thread_quickness = UpperQuartile(std::move(quickness));

  WeaveStrips(all);
}

void Weave::WeaveStrips(std::span<const Threads> all) {
  const std::vector<Strip> strips = StripsOf(faces, rest.size());
  std::vector<decltype(Strip::points)> points(strips.size());
  std::ranges::transform(strips, points.begin(), &Strip::points);
  face_tiling =
      Tiling(points, rest.size(), face_corners, Tiling::Phases::kByColor);
  face_starts.resize(face_tiling.block_count() + 1);
  face_tiling.ForEachLane([&](size_t block, size_t /*lane*/, uint32_t strip) {
    face_starts[block + 1] = std::max(
        face_starts[block + 1],
        face_starts[block] +
            static_cast<uint32_t>(kFacesInStrip - strips[strip].start));
  });
  threads.resize(face_starts.back());
  face_areas.resize(face_starts.back());
  face_tiling.ForEachLane([&](size_t block, size_t lane, uint32_t index) {
    const Strip& strip = strips[index];
    for (size_t i = strip.start; i < kFacesInStrip; ++i) {
      const size_t row = face_starts[block + 1] + i - kFacesInStrip;
      const Threads& own = all[strip.faces[i]];
      const auto put = [&](Vec2 sum, std::array<Row, 2>& rows) {
        const Vec2 along = AlongStrip(sum, faces[strip.faces[i]],
                                      strip.points[i], strip.points[i + 2]);
        rows[0][lane] = along.x;
        rows[1][lane] = along.y;
      };
      put(own.warp, threads[row].warp);
      put(own.weft, threads[row].weft);
      face_areas[row][lane] = own.area;
    }
  });
}

// Grinspun et al., "Discrete Shells", 2003. The weight makes a cylinder's
// energy that of a plate.
void Weave::WeaveHinges() {
  // A mesh that is free to leave the cylinder sheds up to a fifth of that.
  constexpr float kRegained = 1.15F;
  const std::vector<Trefoil> all = TrefoilsOf(faces, edges, rest.size());
  hinge_tiling = Tiling(all, rest.size(), hinge_corners);
  hinges.resize(hinge_tiling.block_count());
  std::vector<float> quickness;
  const auto weave = [&](const Trefoil& trefoil, size_t i, HingeRows& rows,
                         size_t lane, bool is_spare) {
    const uint32_t a = trefoil[i], b = trefoil[(i + 1) % 3],
                   c = trefoil[(i + 2) % 3], d = trefoil[3 + i];
    if (d == c) return;
    const Vec3 edge = rest[b] - rest[a];
    const Vec3 left = Cross(edge, rest[c] - rest[a]);
    const Vec3 right = Cross(rest[d] - rest[a], edge);
    const float left_area = std::max(Length(left), 1e-18F);
    const float right_area = std::max(Length(right), 1e-18F);
    const float weight =
        kRegained * 2 * SquaredLength(edge) / (left_area + right_area);
    rows.rest_angle[lane] = std::atan2(
        Length(edge) * Dot(left / left_area, rest[d] - rest[a]) / right_area,
        Dot(left / left_area, right / right_area));
    rows.weight[lane] = weight;
    const float to_left = Length(edge) / left_area;
    const float to_right = Length(edge) / right_area;
    const float to_edge = (to_left + to_right) / 2;
    if (is_spare) return;
    quickness.push_back(
        weight *
        (to_left * to_left / measures[c] + to_right * to_right / measures[d] +
         to_edge * to_edge * (1 / measures[a] + 1 / measures[b])));
  };
  hinge_tiling.ForEachLane([&](size_t block, size_t lane, uint32_t index) {
    for (size_t i = 0; i < 3; ++i)
      weave(all[index], i, hinges[block][i], lane,
            lane >= hinge_tiling.counts()[block]);
  });
  hinge_quickness = UpperQuartile(std::move(quickness));
}

// The mesh's own vertices keep their places, and the new ones follow.
void Weave::ShowTears() {
  Mesh mesh = pattern_.shown.mesh();
  torn_points_ = pattern_.shown_points;
  std::map<Edge, uint32_t> added;
  for (size_t i = 0; i < 3 * faces.size(); ++i) {
    uint32_t& vertex = mesh.triangles[i / 3][i % 3];
    const uint32_t point = faces[i / 3][i % 3];
    if (point == torn_points_[vertex]) continue;
    const auto [entry, is_new] = added.emplace(
        Edge{vertex, point}, static_cast<uint32_t>(torn_points_.size()));
    if (is_new) {
      const auto repeat = [&](auto& values) {
        if (values.empty()) return;
        const auto value = values[vertex];
        values.push_back(value);
      };
      torn_points_.push_back(point);
      repeat(mesh.positions);
      repeat(mesh.colors);
      if (mesh.uv_indices.empty()) repeat(mesh.uvs);
    }
    vertex = entry->second;
  }
  torn_ = ShadedByPoint(std::move(mesh), torn_points_);
}

}  // namespace kinema::soft
