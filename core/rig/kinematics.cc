#include "core/rig/kinematics.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/rig/kinematics.cc"
#include "hwy/foreach_target.h"  // IWYU pragma: keep
// Headers that are compiled for each target come after foreach_target.h.
#include "core/base/simd-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace kinema::HWY_NAMESPACE {
namespace {

using Column = hn::CappedTag<float, PaddedAffine::kColumnSize>;

constexpr size_t kMatrixRows = sizeof(Affine) / sizeof(float);

constexpr size_t LocalIndex(size_t joint) {
  return joint / kMaxLanes * kMatrixRows * kMaxLanes + joint % kMaxLanes;
}

// Turns each joint's transform into a matrix, in blocks as a Pose has them.
HWY_INLINE void MakeLocals(const float* HWY_RESTRICT pose, size_t joint_count,
                           float* HWY_RESTRICT locals) {
  const Wide d;
  const auto one = hn::Set(d, 1);
  for (size_t joint = 0; joint < joint_count; joint += hn::Lanes(d)) {
    const float* in = pose + Pose::IndexOf(joint, 0);
    float* out = locals + LocalIndex(joint);
    const auto x = hn::Load(d, in + (Pose::kRotationRow + 0) * kMaxLanes);
    const auto y = hn::Load(d, in + (Pose::kRotationRow + 1) * kMaxLanes);
    const auto z = hn::Load(d, in + (Pose::kRotationRow + 2) * kMaxLanes);
    const auto w = hn::Load(d, in + (Pose::kRotationRow + 3) * kMaxLanes);
    const auto x2 = x + x, y2 = y + y, z2 = z + z;
    const auto xy = x * y2, xz = x * z2, yz = y * z2;
    const auto without_x = hn::NegMulAdd(x, x2, one);
    const auto without_y = hn::NegMulAdd(y, y2, one);
    const std::array<Lanes3<Wide>, 3> axes = {
        {{hn::NegMulAdd(z, z2, without_y), hn::MulAdd(w, z2, xy),
          hn::NegMulAdd(w, y2, xz)},
         {hn::NegMulAdd(w, z2, xy), hn::NegMulAdd(z, z2, without_x),
          hn::MulAdd(w, x2, yz)},
         {hn::MulAdd(w, y2, xz), hn::NegMulAdd(w, x2, yz),
          hn::NegMulAdd(y, y2, without_x)}}};
#pragma GCC unroll 3
    for (size_t axis = 0; axis < 3; ++axis) {
      const auto scale = hn::Load(d, in + (Pose::kScaleRow + axis) * kMaxLanes);
      hn::Store(axes[axis].x * scale, d, out + (3 * axis + 0) * kMaxLanes);
      hn::Store(axes[axis].y * scale, d, out + (3 * axis + 1) * kMaxLanes);
      hn::Store(axes[axis].z * scale, d, out + (3 * axis + 2) * kMaxLanes);
      hn::Store(hn::Load(d, in + (Pose::kPositionRow + axis) * kMaxLanes), d,
                out + (9 + axis) * kMaxLanes);
    }
  }
}

// A local matrix is only ever broadcast from, so it needs no transposing.
HWY_INLINE void Chain(std::span<const Hierarchy::Link> links,
                      const float* HWY_RESTRICT locals, PaddedAffine* placed) {
  const Column d;
  for (const auto [joint, parent] : links) {
    const float* local = locals + LocalIndex(joint);
    for (size_t i = 0; i < PaddedAffine::kColumnSize; i += hn::Lanes(d)) {
      const auto x = hn::Load(d, placed[parent].column(0) + i);
      const auto y = hn::Load(d, placed[parent].column(1) + i);
      const auto z = hn::Load(d, placed[parent].column(2) + i);
      const auto origin = hn::Load(d, placed[parent].column(3) + i);
#pragma GCC unroll 4
      for (size_t column = 0; column < 4; ++column) {
        const float* factors = local + 3 * column * kMaxLanes;
        const auto first = hn::Set(d, factors[0]);
        auto sum = column == 3 ? hn::MulAdd(x, first, origin) : x * first;
        sum = hn::MulAdd(y, hn::Set(d, factors[kMaxLanes]), sum);
        sum = hn::MulAdd(z, hn::Set(d, factors[2 * kMaxLanes]), sum);
        hn::Store(sum, d, placed[joint].column(column) + i);
      }
    }
  }
}

HWY_INLINE bool Unpad(const PaddedAffine* HWY_RESTRICT placed,
                      std::span<Affine> joints) {
  constexpr float kLargest = 1e12F;
  const Wide d;
  auto sound = hn::FirstN(d, hn::Lanes(d));
  std::byte* out = std::as_writable_bytes(joints).data();
  for (const PaddedAffine& matrix : std::span(placed, joints.size())) {
#pragma GCC unroll 4
    for (size_t i = 0; i < PaddedAffine::kSize; i += hn::Lanes(d)) {
      const auto size = hn::Abs(hn::Load(d, &matrix.numbers[i]));
      sound = hn::And(sound, hn::Lt(size, hn::Set(d, kLargest)));
    }
    // Each column overwrites the padding of the one before.
#pragma GCC unroll 4
    for (size_t column = 0; column < 4; ++column) {
      std::memcpy(out, matrix.column(column),
                  sizeof(Vec3) + (column < 3 ? sizeof(float) : 0));
      out += sizeof(Vec3);
    }
  }
  return hn::AllTrue(d, sound);
}

bool PlaceJointsKernel(const Hierarchy& hierarchy, const Pose& pose,
                       KinematicsScratch& scratch, std::span<Affine> joints) {
  if (scratch.placed.size() <= joints.size()) {
    scratch.locals.resize(RoundUpToLanes(joints.size()) * kMatrixRows);
    scratch.placed.resize(joints.size() + 1);
  }
  scratch.placed[joints.size()] = Padded(Affine());
  MakeLocals(pose.numbers().data(), joints.size(), scratch.locals.data());
  Chain(hierarchy.links(), scratch.locals.data(), scratch.placed.data());
  return Unpad(scratch.placed.data(), joints);
}

}  // namespace
}  // namespace kinema::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinema {

HWY_EXPORT(PlaceJointsKernel);

Hierarchy::Hierarchy(const Skeleton& skeleton) {
  const auto count = static_cast<uint32_t>(skeleton.size());
  std::vector<int> depths(count + 1);
  for (uint32_t joint = 0; joint < count; ++joint) {
    const int parent = skeleton.parents[joint];
    links_.push_back(
        {joint, parent == kNoJoint ? count : static_cast<uint32_t>(parent)});
    depths[joint] = depths[links_.back().parent] + 1;
  }
  std::ranges::stable_sort(links_, {},
                           [&](Link link) { return depths[link.joint]; });
}

bool PlaceJoints(const Hierarchy& hierarchy, const Pose& pose,
                 KinematicsScratch& scratch, std::span<Affine> joints) {
  return HWY_DYNAMIC_DISPATCH(PlaceJointsKernel)(hierarchy, pose, scratch,
                                                 joints);
}

std::vector<Affine> RestJoints(const Skeleton& skeleton) {
  std::vector<Affine> joints;
  joints.reserve(skeleton.size());
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    const Affine local = ToAffine(skeleton.rest[joint]);
    const int parent = skeleton.parents[joint];
    joints.push_back(parent == kNoJoint ? local : joints[parent] * local);
  }
  return joints;
}

}  // namespace kinema
#endif  // HWY_ONCE
