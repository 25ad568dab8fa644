#include "core/rig/dual_quaternions.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <optional>
#include <utility>

namespace kinema {
namespace {

// The rotation nearest to `a`, or to `-a` if it mirrors; empty if it flattens
// space. Newton's iteration for the polar decomposition (Higham, 1986).
std::optional<Quat> NearestRotation(Affine a) {
  constexpr float kLeastVolume = 1e-7F;
  constexpr int kMostIterations = 12;
  const float size = std::max({Length(a.x), Length(a.y), Length(a.z), 1e-18F});
  a = {a.x / size, a.y / size, a.z / size, {}};
  if (!(std::abs(a.Determinant()) > kLeastVolume)) return std::nullopt;
  for (int i = 0; i < kMostIterations; ++i) {
    const float root = std::cbrt(a.Determinant());
    const Vec3 x = a.x / root, y = a.y / root, z = a.z / root;
    a = {(x + Cross(y, z)) / 2, (y + Cross(z, x)) / 2, (z + Cross(x, y)) / 2};
    const float change = SquaredLength(a.x - x) + SquaredLength(a.y - y) +
                         SquaredLength(a.z - z);
    if (change < 1e-8F) break;
  }
  return RotationFromAxes(a.x, a.y, a.z);
}

bool IsNearIdentity(const Affine& a) {
  // What rounding leaves along a chain of joints that do not scale.
  constexpr float kTolerance = 1e-5F;
  return std::max({Distance(a.x, {1, 0, 0}), Distance(a.y, {0, 1, 0}),
                   Distance(a.z, {0, 0, 1})}) < kTolerance;
}

// For each of the skeleton's joints, the index in the skin of the nearest joint
// at or above it.
std::span<const int> NearestInSkin(const Skeleton& skeleton, const Skin& skin,
                                   Arena& arena) {
  const std::span<int> nearest = arena.Allocate<int>(skeleton.size());
  std::ranges::fill(nearest, kNoJoint);
  for (int i = 0; std::cmp_less(i, skin.joints.size()); ++i) {
    nearest[skin.joints[i]] = i;
  }
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    const int parent = skeleton.parents[joint];
    if (nearest[joint] == kNoJoint && parent != kNoJoint) {
      nearest[joint] = nearest[parent];
    }
  }
  return nearest;
}

}  // namespace

SplitSkin SplitJoints(const Skeleton& skeleton, const Skin& skin,
                      std::span<const Affine> joints, Arena& arena) {
  const size_t count = skin.joints.size();
  const std::span<Affine> stretches = arena.Allocate<Affine>(count);
  const std::span<DualQuat> motions = arena.Allocate<DualQuat>(count);
  const std::span<const int> nearest = NearestInSkin(skeleton, skin, arena);
  const std::span<int> parents_first = arena.Allocate<int>(count);
  std::iota(parents_first.begin(), parents_first.end(), 0);
  std::ranges::sort(parents_first, {}, [&](int i) { return skin.joints[i]; });

  for (const int i : parents_first) {
    const int above = skeleton.parents[skin.joints[i]];
    const int parent = above == kNoJoint ? kNoJoint : nearest[above];
    const Affine matrix = joints[skin.joints[i]] * skin.inverse_binds[i];
    const Quat turn = NearestRotation(matrix).value_or(
        parent == kNoJoint ? Quat() : motions[parent].real);
    const Quat back = Conjugate(turn);
    Affine stretch = {Rotate(back, matrix.x), Rotate(back, matrix.y),
                      Rotate(back, matrix.z)};
    // A joint and its parent stretch its centre to one point, so that the
    // second phase still bends the limb about the joint.
    if (parent != kNoJoint) {
      const Vec3 center =
          Inverse(skin.inverse_binds[i]).value_or(Affine()).origin;
      stretch.origin = stretches[parent].Point(center) - stretch.Vector(center);
    }
    const Vec3 move = matrix.origin - Rotate(turn, stretch.origin);
    stretches[i] = stretch;
    motions[i] = {turn, Quat{move.x, move.y, move.z, 0} * turn * 0.5F};
  }
  if (std::ranges::all_of(stretches, IsNearIdentity)) return {{}, motions};
  return {stretches, motions};
}

}  // namespace kinema
