#include "core/rig/posed_vertices.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "core/base/parallel.h"
#include "core/rig/dual_quaternions.h"
#include "core/rig/dual_skinning.h"
#include "core/rig/padded_affine.h"
#include "core/rig/skinning.h"

namespace kinema {
namespace {

// The matrices that one skin, or one rigid part, moves its vertices by.
struct Palette {
  std::span<const PaddedAffine> for_points;
  // Empty if those for points keep angles, and so serve for normals too.
  std::span<const PaddedAffine> for_normals;
  // With dual quaternions the matrices, if any, only stretch; these two follow.
  std::span<const DualQuat> motions;
  Affine placement;
};

struct PlacedPart {
  Palette palette;
  // Among the rig's vertices.
  size_t begin = 0, end = 0;
};

bool KeepsAngles(const Affine& a) {
  const float x = SquaredLength(a.x);
  const float unevenness =
      std::max({std::abs(SquaredLength(a.y) - x),
                std::abs(SquaredLength(a.z) - x), std::abs(Dot(a.x, a.y)),
                std::abs(Dot(a.y, a.z)), std::abs(Dot(a.z, a.x))});
  return unevenness <= 1e-4F * x;
}

template <typename MatrixAt>
Palette MakePalette(size_t count, const MatrixAt& matrix_at, Arena& arena) {
  const std::span<PaddedAffine> points = arena.Allocate<PaddedAffine>(count);
  bool keeps_angles = true;
  for (size_t i = 0; i < count; ++i) {
    const Affine matrix = matrix_at(i);
    points[i] = Padded(matrix);
    keeps_angles = keeps_angles && KeepsAngles(matrix);
  }
  if (keeps_angles) return {points, {}};
  const std::span<PaddedAffine> normals = arena.Allocate<PaddedAffine>(count);
  for (size_t i = 0; i < count; ++i) {
    normals[i] = Padded(NormalMatrix(matrix_at(i)));
  }
  return {points, normals};
}

Palette MakeDualPalette(const SplitSkin& split, const Affine& placement,
                        Arena& arena) {
  Palette palette = MakePalette(
      split.stretches.size(), [&](size_t i) { return split.stretches[i]; },
      arena);
  palette.motions = split.motions;
  palette.placement = placement;
  return palette;
}

std::span<const PlacedPart> PlaceParts(const Rig& rig,
                                       std::span<const Affine> joints,
                                       const Affine& placement,
                                       Skinning skinning, Arena& arena) {
  const std::span<Palette> skins = arena.Allocate<Palette>(rig.skins.size());
  std::ranges::transform(rig.skins, skins.begin(), [&](const Skin& skin) {
    if (skinning == Skinning::kDualQuaternion) {
      return MakeDualPalette(SplitJoints(rig.skeleton, skin, joints, arena),
                             placement, arena);
    }
    const auto matrix_at = [&](size_t i) {
      return placement * (joints[skin.joints[i]] * skin.inverse_binds[i]);
    };
    return MakePalette(skin.joints.size(), matrix_at, arena);
  });
  const std::span<PlacedPart> placed =
      arena.Allocate<PlacedPart>(rig.parts.size());
  size_t begin = 0;
  for (size_t i = 0; i < placed.size(); ++i) {
    const RigPart& part = rig.parts[i];
    const auto carrier = [&](size_t) { return placement * joints[part.joint]; };
    placed[i] = {part.skin ? skins[*part.skin] : MakePalette(1, carrier, arena),
                 begin, begin + part.mesh->positions.size()};
    begin = placed[i].end;
  }
  return placed;
}

void BlendMatrices(const Palette& palette, SkinningJob job) {
  job.matrices = palette.for_points;
  if (palette.for_normals.empty()) {
    SkinVertices(job);
    return;
  }
  const std::span<const Vec3> normals = std::exchange(job.normals, {});
  SkinVertices(job);
  // These matrices have no translation, so normals can pass as points.
  job.matrices = palette.for_normals;
  job.positions = normals;
  job.skinned_positions = job.skinned_normals;
  SkinVertices(job);
}

// Skins the vertices that `job` holds, which start at `first` in their mesh.
void SkinPart(const RigPart& part, const Palette& palette, size_t first,
              SkinningJob job) {
  if (part.skin) {
    const Mesh& mesh = *part.mesh;
    job.influences = mesh.influences;
    job.joints = std::span(mesh.skin_joints).subspan(first * job.influences);
    job.weights = std::span(mesh.skin_weights).subspan(first * job.influences);
  }
  if (!palette.for_points.empty()) {
    BlendMatrices(palette, job);
    job.positions = job.skinned_positions;
    job.normals = job.skinned_normals;
  }
  if (!palette.motions.empty()) {
    SkinByDualQuaternions(palette.motions, palette.placement, job);
  }
}

template <typename T>
std::span<T> SliceUnlessEmpty(std::span<T> all, size_t first, size_t count) {
  return all.empty() ? all : all.subspan(first, count);
}

// The same vertices as `job`, from `first` on.
SkinningJob Slice(const SkinningJob& job, size_t first, size_t count) {
  return {
      .positions = job.positions.subspan(first, count),
      .skinned_positions = job.skinned_positions.subspan(first, count),
      .normals = SliceUnlessEmpty(job.normals, first, count),
      .skinned_normals = SliceUnlessEmpty(job.skinned_normals, first, count)};
}

// Morphs a tile at a time, so that skinning finds it in the nearest cache.
void MorphAndSkin(const RigPart& part, const Palette& palette,
                  std::span<const float> weights, size_t first,
                  const SkinningJob& job) {
  constexpr size_t kTileSize = 512;
  std::array<Vec3, kTileSize> positions, normals;
  for (size_t at = 0; at < job.positions.size(); at += kTileSize) {
    SkinningJob tile =
        Slice(job, at, std::min(kTileSize, job.positions.size() - at));
    const auto morph = [&](std::span<const Vec3> rest, std::span<Vec3> room,
                           std::vector<Vec3> MorphTarget::* attribute) {
      const std::span<Vec3> morphed = room.first(rest.size());
      std::ranges::copy(rest, morphed.begin());
      for (size_t i = 0; i < weights.size(); ++i) {
        const std::span offsets = part.mesh->morph_targets[i].*attribute;
        if (weights[i] == 0 || offsets.empty()) continue;
        AddMorph(offsets.subspan(first + at, rest.size()), weights[i], morphed);
      }
      return morphed;
    };
    tile.positions = morph(tile.positions, positions, &MorphTarget::positions);
    tile.normals = morph(tile.normals, normals, &MorphTarget::normals);
    SkinPart(part, palette, first + at, tile);
  }
}

// Poses the vertices of one part that lie from `begin` to `end` in the rig.
void PosePart(const RigPart& part, const PlacedPart& placed,
              std::span<const float> morph_weights, size_t begin, size_t end,
              const PosedVertices& posed) {
  const Mesh& mesh = *part.mesh;
  const size_t size = mesh.positions.size();
  SkinningJob whole = {
      .positions = mesh.positions,
      .skinned_positions = posed.positions.subspan(placed.begin, size)};
  if (!posed.normals.empty()) {
    whole.normals = mesh.normals;
    whole.skinned_normals = posed.normals.subspan(placed.begin, size);
  }
  const size_t first = std::max(begin, placed.begin) - placed.begin;
  const SkinningJob job =
      Slice(whole, first, std::min(end, placed.end) - placed.begin - first);
  const std::span<const float> weights =
      mesh.morph_targets.empty()
          ? std::span<const float>()
          : morph_weights.subspan(part.first_morph, mesh.morph_targets.size());
  if (std::ranges::all_of(weights, [](float weight) { return weight == 0; })) {
    SkinPart(part, placed.palette, first, job);
  } else {
    MorphAndSkin(part, placed.palette, weights, first, job);
  }
}

}  // namespace

size_t CountVertices(const Rig& rig) {
  size_t count = 0;
  for (const RigPart& part : rig.parts) count += part.mesh->positions.size();
  return count;
}

size_t CountTriangles(const Rig& rig) {
  size_t count = 0;
  for (const RigPart& part : rig.parts) count += part.mesh->triangles.size();
  return count;
}

PosedVertices PoseVertices(const Rig& rig, std::span<const Affine> joints,
                           std::span<const float> morph_weights,
                           const Affine& placement, Arena& arena,
                           Skinning skinning) {
  constexpr size_t kVerticesPerChunk = 8192;
  const size_t count = CountVertices(rig);
  const bool has_normals = std::ranges::all_of(
      rig.parts,
      [](const RigPart& part) { return part.mesh->has_vertex_normals(); });
  const PosedVertices posed = {arena.Allocate<Vec3>(count),
                               arena.Allocate<Vec3>(has_normals ? count : 0)};
  const std::span<const PlacedPart> parts =
      PlaceParts(rig, joints, placement, skinning, arena);
  ParallelFor(count, kVerticesPerChunk, [&](size_t begin, size_t end) {
    size_t i = std::ranges::upper_bound(parts, begin, {}, &PlacedPart::end) -
               parts.begin();
    for (; i < parts.size() && parts[i].begin < end; ++i) {
      PosePart(rig.parts[i], parts[i], morph_weights, begin, end, posed);
    }
  });
  return posed;
}

}  // namespace kinema
