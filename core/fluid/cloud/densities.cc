#include "core/fluid/cloud/densities.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/base/parallel.h"
#include "core/base/smooth_step.h"
#include "core/geometry/noise.h"

namespace kinema::fluid {
namespace {

// In radii: no puff has any effect farther from its centre.
constexpr float kPuffReach = 1.6F;

class CloudSampler {
 public:
  CloudSampler(const Cloud& cloud, const NodeView& view)
      : cloud_(cloud),
        size_(cloud.size()),
        drifted_(view.state.pieces.Get<CloudState>().drifted),
        turbulence_(view.state.properties.Get(cloud.turbulence)),
        billow_(view.state.properties.Get(cloud.billow_size)),
        age_(static_cast<float>(
            std::fmod(view.state.pieces.Get<CloudState>().renewals, 4096))),
        seed_(static_cast<uint32_t>(
            Random(view.model.settings().seed, view.node.id, 0, 1).Bits())) {}

  void SampleRow(int y, int z, std::vector<const Puff*>& near,
                 std::span<float> row) const {
    const Vec3 start = OwnPointOf({0, y, z});
    near.clear();
    for (const Puff& puff : cloud_.puffs) {
      const Vec3 apart = Abs(start - puff.center);
      if (apart.y < kPuffReach * puff.radius.y &&
          apart.z < kPuffReach * puff.radius.z)
        near.push_back(&puff);
    }
    std::ranges::fill(row, 0.0F);
    for (int x = 0; x < cloud_.cells[0] && !near.empty(); ++x) {
      const Vec3 point = OwnPointOf({x, y, z});
      const float density = cloud_.style == CloudStyle::kKernels
                                ? Kernels(point, near)
                                : Ellipsoids(point, near);
      if (density > 0) row[x] = density * FadeAt({x, y, z});
    }
  }

 private:
  // Where a cell's air was before it drifted.
  Vec3 OwnPointOf(Cell cell) const {
    Vec3 point =
        GridLayout::CenterOf(cell) * cloud_.spacing - size_ / 2 - drifted_;
    for (int axis = 0; axis < 3; ++axis) {
      if (std::abs(point[axis]) > size_[axis] / 2)
        point[axis] -= std::copysign(size_[axis], point[axis]);
    }
    return point;
  }

  // Clouds thin out toward the sides that they drift through.
  float FadeAt(Cell cell) const {
    constexpr float kFadingShare = 0.08F;
    float fade = 1;
    for (int axis = 0; axis < 3; ++axis) {
      if (drifted_[axis] == 0) continue;
      const float at =
          GridLayout::CenterOf(cell)[axis] * cloud_.spacing / size_[axis];
      fade *= SmoothStep(std::min(at, 1 - at) / kFadingShare);
    }
    return fade;
  }

  static float SquaredRadii(Vec3 point, const Puff& puff) {
    const Vec3 apart = point - puff.center;
    return SquaredLength({apart.x / puff.radius.x, apart.y / puff.radius.y,
                          apart.z / puff.radius.z});
  }

  // Ebert, "Volumetric Modeling with Implicit Functions: A Cloud Is Born",
  // 1997. The kernel is a half at a puff's radius.
  float Kernels(Vec3 point, std::span<const Puff* const> near) const {
    float sum = 0;
    for (const Puff* puff : near) {
      const float left = std::max(
          1 - SquaredRadii(point, *puff) / (kPuffReach * kPuffReach), 0.0F);
      sum += 2.21F * left * left * left;
    }
    if (sum < 0.05F) return 0;
    float creases = 0, weight = 1;
    Vec3 at = point / billow_;
    // Finer octaves than the cells would only flicker.
    for (float size = billow_;
         turbulence_ > 0 && weight > 0.1F && size > 1.5F * cloud_.spacing;
         size /= 2.1F) {
      const float way = weight == 1 || weight < 0.2F ? 1 : -1;
      creases +=
          weight *
          (0.24F - std::abs(Noise(at - Vec3{0.3F * way, 1, 0} * age_, seed_)));
      at = at * 2.1F + Vec3::All(7.3F);
      weight *= 0.6F;
    }
    return SmoothStep(
               (std::min(sum, 1.6F) * std::exp(-5 * turbulence_ * creases) -
                0.3F) /
               0.4F) *
           SmoothStep((sum - 0.05F) / 0.15F);
  }

  // Gardner, "Visual Simulation of Clouds", 1985: a product of sums of sines,
  // whose phases each axis takes from another, over a rising threshold.
  float Ellipsoids(Vec3 point, std::span<const Puff* const> near) const {
    float nearest = 1;
    for (const Puff* puff : near)
      nearest = std::min(nearest, SquaredRadii(point, *puff));
    if (nearest >= 1) return 0;
    Vec3 at = point * (kPi / billow_) +
              Vec3::All(static_cast<float>(seed_ % 628) / 100);
    Vec3 sums;
    float weight = 0.3F;
    for (int octave = 0; octave < 4; ++octave) {
      for (int axis = 0; axis < 3; ++axis) {
        sums[axis] +=
            weight * std::sin(at[axis] + 2 * kPi * age_ +
                              kPi / 2 * std::sin(at[(axis + 1) % 3] / 2));
      }
      at *= 2;
      weight *= 0.707F;
    }
    const float texture = (1 + sums.x) * (1 + sums.y) * (1 + sums.z);
    return SmoothStep((Lerp(1, 1.3F * texture, turbulence_) -
                       nearest * (1 + turbulence_)) /
                      0.25F) *
           SmoothStep((1 - nearest) / 0.1F);
  }

  const Cloud& cloud_;
  Vec3 size_, drifted_;
  float turbulence_, billow_, age_;
  uint32_t seed_;
};

}  // namespace

void SampleCloud(const Cloud& cloud, const NodeView& view,
                 std::span<float> density) {
  const CloudSampler sampler(cloud, view);
  const size_t length = cloud.cells[0], height = cloud.cells[1];
  ParallelFor(density.size() / length, 32, [&](size_t begin, size_t end) {
    std::vector<const Puff*> near;
    for (size_t row = begin; row < end; ++row) {
      sampler.SampleRow(static_cast<int>(row % height),
                        static_cast<int>(row / height), near,
                        density.subspan(row * length, length));
    }
  });
}

}  // namespace kinema::fluid
