#include "core/rig/pose_blending.h"

#include <cstddef>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/rig/pose_blending.cc"
#include "hwy/foreach_target.h"  // IWYU pragma: keep
// Headers that are compiled for each target come after foreach_target.h.
#include "core/rig/pose_rows-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace kinema::HWY_NAMESPACE {
namespace {

HWY_INLINE Quats Product(const Quats& a, const Quats& b) {
  const Lanes3<Wide> u = {a.row[0], a.row[1], a.row[2]};
  const Lanes3<Wide> v = {b.row[0], b.row[1], b.row[2]};
  const Lanes3<Wide> sum =
      AddScaled(AddScaled(Cross(u, v), u, b.row[3]), v, a.row[3]);
  return {{sum.x, sum.y, sum.z, hn::MulSub(a.row[3], b.row[3], Dot(u, v))}};
}

template <size_t kWidth>
HWY_INLINE Rows<kWidth> AddChange(const Rows<kWidth>& under,
                                  const Rows<kWidth>& from,
                                  const Rows<kWidth>& to, const Mix& weight) {
  const Wide d;
  if constexpr (kWidth == kQuatWidth) {
    const Quats back = {{hn::Neg(from.row[0]), hn::Neg(from.row[1]),
                         hn::Neg(from.row[2]), from.row[3]}};
    const Quats none = {{hn::Zero(d), hn::Zero(d), hn::Zero(d), hn::Set(d, 1)}};
    return Product(under, Interpolate(none, Product(back, to), weight));
  } else {
    return Weigh(under, hn::Set(d, 1),
                 Weigh(to, hn::Set(d, 1), from, hn::Set(d, -1)),
                 hn::Set(d, weight.t));
  }
}

// Without `from`, it blends toward `to`.
struct Blend {
  const float* from;
  const float* to;
  Mix weight;
  float* pose;
};

template <size_t kWidth>
HWY_INLINE void BlendRows(const Blend& blend, unsigned lanes, size_t first) {
  for (size_t lane = 0; lane < kMaxLanes; lane += hn::Lanes(Wide())) {
    const unsigned bits = BitsFrom(lanes, lane);
    if (bits == 0) continue;
    const size_t at = first + lane;
    const Rows<kWidth> under = LoadRows<kWidth>(blend.pose + at, kMaxLanes);
    Rows<kWidth> over = LoadRows<kWidth>(blend.to + at, kMaxLanes);
    if (blend.from != nullptr) {
      over = AddChange(under, LoadRows<kWidth>(blend.from + at, kMaxLanes),
                       over, blend.weight);
    } else if (blend.weight.t < 1) {
      over = Interpolate(under, over, blend.weight);
    }
    StoreRows(ToMask(bits), over, under, blend.pose + at);
  }
}

void BlendPoseKernel(const float* from, const float* to, float share,
                     const PoseMask& mask, Pose& pose) {
  const Blend blend = {from, to,
                       Mix(share, share < 1 ? Clip::kMostSlerpTerms : 0),
                       pose.numbers().data()};
  const size_t first_morph = pose.morph_weights().data() - blend.pose;
  for (size_t first = 0; first < first_morph; first += Pose::kBlockSize) {
    const unsigned lanes = mask.LanesOf(first / Pose::kBlockSize);
    BlendRows<3>(blend, lanes, first + Pose::kPositionRow * kMaxLanes);
    BlendRows<kQuatWidth>(blend, lanes, first + Pose::kRotationRow * kMaxLanes);
    BlendRows<3>(blend, lanes, first + Pose::kScaleRow * kMaxLanes);
  }
  if (!mask.has_morphs()) return;
  for (size_t i = first_morph; i < pose.numbers().size(); i += kMaxLanes) {
    BlendRows<1>(blend, PoseMask::kAllLanes, i);
  }
}

}  // namespace
}  // namespace kinema::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinema {

HWY_EXPORT(BlendPoseKernel);

PoseMask::PoseMask(const std::vector<bool>& joints, bool morphs)
    : blocks_(ChunkCount(joints.size(), kMaxLanes)), morphs_(morphs) {
  for (size_t joint = 0; joint < joints.size(); ++joint) {
    if (joints[joint]) blocks_[joint / kMaxLanes] |= 1U << (joint % kMaxLanes);
  }
}

void BlendPose(const Pose& over, float weight, const PoseMask& mask,
               Pose& pose) {
  if (weight <= 0) return;
  HWY_DYNAMIC_DISPATCH(BlendPoseKernel)
  (nullptr, over.numbers().data(), weight, mask, pose);
}

void AddToPose(const Pose& from, const Pose& to, float weight,
               const PoseMask& mask, Pose& pose) {
  if (weight <= 0) return;
  HWY_DYNAMIC_DISPATCH(BlendPoseKernel)
  (from.numbers().data(), to.numbers().data(), weight, mask, pose);
}

}  // namespace kinema
#endif  // HWY_ONCE
