#include "core/rig/dual_skinning.h"

#include <algorithm>
#include <array>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/rig/dual_skinning.cc"
#include "hwy/foreach_target.h"  // IWYU pragma: keep
// Headers that are compiled for each target come after foreach_target.h.
#include "core/base/simd-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace kinema::HWY_NAMESPACE {
namespace {

constexpr size_t kQuatSize = 4;
constexpr size_t kTileSize = 64;

// The weighted sums of a tile's vertices, not yet of unit length.
struct Blends {
  alignas(kVectorBytes) std::array<float, kQuatSize * kTileSize> real, dual;
};

// q and -q are one rotation. Each takes the sign nearer to the heaviest's, so
// that the blend goes the short way round and cannot vanish.
HWY_INLINE void Blend(const DualQuat* motions, const uint16_t* joints,
                      const float* weights, size_t influences, float* real,
                      float* dual) {
  const hn::CappedTag<float, kQuatSize> d;
  const size_t heaviest =
      std::max_element(weights, weights + influences) - weights;
  const Quat pivot = motions[joints[heaviest]].real;
  for (size_t i = 0; i < kQuatSize; i += hn::Lanes(d)) {
    auto real_sum = hn::Zero(d), dual_sum = hn::Zero(d);
    for (size_t k = 0; k < influences; ++k) {
      const DualQuat& motion = motions[joints[k]];
      const auto weight = hn::Set(
          d, std::copysign(weights[k], kinema::Dot(motion.real, pivot)));
      real_sum = hn::MulAdd(hn::LoadU(d, &motion.real.x + i), weight, real_sum);
      dual_sum = hn::MulAdd(hn::LoadU(d, &motion.dual.x + i), weight, dual_sum);
    }
    hn::Store(real_sum, d, real + i);
    hn::Store(dual_sum, d, dual + i);
  }
}

template <typename D>
HWY_INLINE Lanes3<D> LoadVectors(D d, const Vec3* from) {
  Lanes3<D> v;
  hn::LoadInterleaved3(d, &from->x, v.x, v.y, v.z);
  return v;
}

template <typename D>
HWY_INLINE void StorePlaced(D d, const Affine& placement, const Lanes3<D>& v,
                            Vec3* to) {
  const Lanes3<D> placed = TransformPoint(d, placement, v);
  hn::StoreInterleaved3(placed.x, placed.y, placed.z, d, &to->x);
}

struct Placement {
  Affine for_points, for_normals;
};

// A vertex in each lane, from `vertex` in the job and `slot` in the tile.
template <typename D>
HWY_INLINE void Carry(D d, const Blends& blends, size_t slot,
                      const Placement& placement, const SkinningJob& job,
                      size_t vertex) {
  Lanes3<D> real, dual;
  hn::Vec<D> real_w, dual_w;
  hn::LoadInterleaved4(d, &blends.real[kQuatSize * slot], real.x, real.y,
                       real.z, real_w);
  hn::LoadInterleaved4(d, &blends.dual[kQuatSize * slot], dual.x, dual.y,
                       dual.z, dual_w);
  // Every term is a product of two parts, so no square root is needed.
  const auto factor =
      hn::Set(d, 2) /
      hn::Max(hn::MulAdd(real_w, real_w, Dot(real, real)), hn::Set(d, 1e-20F));

  const Lanes3<D> point = LoadVectors(d, &job.positions[vertex]);
  Lanes3<D> shift =
      Cross(real, AddScaled(Plus(Cross(real, point), dual), point, real_w));
  shift = AddScaled(AddScaled(shift, dual, real_w), real, hn::Neg(dual_w));
  StorePlaced(d, placement.for_points, AddScaled(point, shift, factor),
              &job.skinned_positions[vertex]);
  if (job.normals.empty()) return;

  const Lanes3<D> normal = LoadVectors(d, &job.normals[vertex]);
  shift = Cross(real, AddScaled(Cross(real, normal), normal, real_w));
  StorePlaced(d, placement.for_normals, AddScaled(normal, shift, factor),
              &job.skinned_normals[vertex]);
}

void DualSkinningKernel(std::span<const DualQuat> motions, const Affine& world,
                        const SkinningJob& job) {
  const Placement placement = {world, NormalMatrix(world)};
  Blends blends;
  for (size_t first = 0; first < job.positions.size(); first += kTileSize) {
    const size_t count = std::min(kTileSize, job.positions.size() - first);
    for (size_t i = 0; i < count; ++i) {
      const size_t at = (first + i) * job.influences;
      Blend(motions.data(), &job.joints[at], &job.weights[at], job.influences,
            &blends.real[kQuatSize * i], &blends.dual[kQuatSize * i]);
    }
    size_t i = 0;
    for (; i + hn::Lanes(Wide()) <= count; i += hn::Lanes(Wide())) {
      Carry(Wide(), blends, i, placement, job, first + i);
    }
    for (; i < count; ++i) {
      Carry(Single(), blends, i, placement, job, first + i);
    }
  }
}

}  // namespace
}  // namespace kinema::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinema {

HWY_EXPORT(DualSkinningKernel);

void SkinByDualQuaternions(std::span<const DualQuat> motions,
                           const Affine& placement, const SkinningJob& job) {
  HWY_DYNAMIC_DISPATCH(DualSkinningKernel)(motions, placement, job);
}

}  // namespace kinema
#endif  // HWY_ONCE
