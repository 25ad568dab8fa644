#include "core/deform/shading.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "core/base/disjoint_sets.h"
#include "core/geometry/weld.h"

namespace kinema::deform {
namespace {

Vec3 AreaVector(const Triangle& triangle, const Points& at) {
  return Cross(at[triangle[1]] - at[triangle[0]],
               at[triangle[2]] - at[triangle[0]]);
}

// The indices of `keys` in order of them, and where each key starts among
// those.
std::pair<std::vector<uint32_t>, std::vector<uint32_t>> SortedByKey(
    std::span<const uint32_t> keys, size_t key_count) {
  std::vector<uint32_t> starts(key_count + 1), order(keys.size());
  for (const uint32_t key : keys) ++starts[key + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<uint32_t> next = starts;
  for (uint32_t i = 0; i < keys.size(); ++i) order[next[keys[i]]++] = i;
  return {std::move(order), std::move(starts)};
}

// Corners at one place are a group if their normals are alike.
std::vector<uint32_t> GroupCorners(const Mesh& mesh, const Points& normals,
                                   float least_cosine) {
  constexpr uint32_t kMostCompared = 64;
  const std::vector<uint32_t> welded = Weld(mesh.positions);
  std::vector<uint32_t> places(normals.size());
  for (size_t corner = 0; corner < places.size(); ++corner)
    places[corner] = welded[mesh.triangles[corner / 3][corner % 3]];
  const auto [order, starts] = SortedByKey(places, welded.size());
  DisjointSets sets(places.size());
  for (uint32_t i = 0; i < order.size(); ++i) {
    const uint32_t first =
        std::max(starts[places[order[i]]], i - std::min(i, kMostCompared));
    // A triangle without area has no say, and must not join two groups.
    if (normals[order[i]] == Vec3()) sets.Join(order[first], order[i]);
    for (uint32_t k = first; k < i; ++k) {
      if (Dot(normals[order[k]], normals[order[i]]) > least_cosine)
        sets.Join(order[k], order[i]);
    }
  }
  return sets.Numbered();
}

}  // namespace

Shading::Shading(Mesh rest) : mesh_(std::move(rest)) {
  constexpr uint32_t kNoGroup = UINT32_MAX;
  constexpr float kSameNormal = 0.999F, kSmoothFold = 0.643F;
  if (mesh_.triangles.empty()) return;
  const bool has_own = !mesh_.normals.empty();
  Points given(3 * mesh_.triangles.size());
  for (size_t corner = 0; corner < given.size(); ++corner) {
    const Triangle& indices =
        (mesh_.normal_indices.empty() ? mesh_.triangles
                                      : mesh_.normal_indices)[corner / 3];
    given[corner] = Normalized(has_own ? mesh_.normals[indices[corner % 3]]
                                       : AreaVector(indices, mesh_.positions),
                               {});
  }
  const std::vector<uint32_t> corner_groups =
      GroupCorners(mesh_, given, has_own ? kSameNormal : kSmoothFold);
  std::tie(members_, starts_) =
      SortedByKey(corner_groups, std::ranges::max(corner_groups) + 1);
  for (uint32_t& member : members_) member /= 3;

  groups_.assign(mesh_.positions.size(), kNoGroup);
  Points normals(groups_.size(), {0, 1, 0});
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> copies;
  for (size_t corner = 0; corner < given.size(); ++corner) {
    uint32_t& vertex = mesh_.triangles[corner / 3][corner % 3];
    const uint32_t group = corner_groups[corner];
    if (groups_[vertex] != kNoGroup && groups_[vertex] != group) {
      const auto [copy, is_new] =
          copies.emplace(std::pair(vertex, group), groups_.size());
      if (is_new) originals_.push_back(vertex);
      vertex = copy->second;
      groups_.resize(mesh_.positions.size() + originals_.size());
      normals.resize(groups_.size());
    }
    groups_[vertex] = group;
    normals[vertex] = given[corner];
  }
  std::ranges::replace(groups_, kNoGroup, 0);
  const auto extend = [&](auto& values) {
    for (size_t i = 0; i < originals_.size() && !values.empty(); ++i)
      values.push_back(values[originals_[i]]);
  };
  extend(mesh_.positions);
  extend(mesh_.colors);
  extend(mesh_.second_uvs);
  if (mesh_.uv_indices.empty()) extend(mesh_.uvs);
  mesh_.normal_indices.clear();
  if (has_own) at_rest_ = GroupNormals(mesh_.positions);
  mesh_.normals = has_own ? std::move(normals) : Normals(mesh_.positions);
}

void Shading::AddCopies(Points& values) const {
  for (const uint32_t original : originals_) values.push_back(values[original]);
}

Points Shading::GroupNormals(const Points& positions) const {
  Points faces(mesh_.triangles.size()), sums(starts_.size() - 1);
  ForEachIndex(faces.size(), kPointsInChunk, [&](size_t i) {
    faces[i] = AreaVector(mesh_.triangles[i], positions);
  });
  ForEachIndex(sums.size(), kPointsInChunk, [&](size_t group) {
    Vec3 sum;
    for (uint32_t i = starts_[group]; i < starts_[group + 1]; ++i)
      sum += faces[members_[i]];
    sums[group] = Normalized(sum);
  });
  return sums;
}

Points Shading::Normals(const Points& positions) const {
  if (groups_.empty()) return {};
  const Points now = GroupNormals(positions);
  Points normals(groups_.size());
  ForEachIndex(normals.size(), kPointsInChunk, [&](size_t vertex) {
    const uint32_t group = groups_[vertex];
    normals[vertex] = at_rest_.empty()
                          ? now[group]
                          : Rotate(RotationBetween(at_rest_[group], now[group]),
                                   mesh_.normals[vertex]);
  });
  return normals;
}

}  // namespace kinema::deform
