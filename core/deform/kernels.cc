#include "core/deform/kernels.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/base/smooth_step.h"

// Highway includes this file again for each target.
// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/deform/kernels.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"
#include "core/base/simd-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace kinema::HWY_NAMESPACE {

using PointLanes = Lanes3<Wide>;

// Replaces the points in [begin, end) by `move(first, points)`, a vector at a
// time.
template <typename Move>
HWY_INLINE void MoveLanes(std::span<Vec3> points, size_t begin, size_t end,
                          const Move& move) {
  const Wide d;
  std::array<Vec3, kMaxLanes> tail = {};
  for (size_t first = begin; first < end; first += hn::Lanes(d)) {
    const size_t count = std::min(hn::Lanes(d), end - first);
    Vec3* at = count == hn::Lanes(d) ? &points[first] : tail.data();
    if (at == tail.data()) std::copy_n(&points[first], count, at);
    PointLanes p;
    hn::LoadInterleaved3(d, &at->x, p.x, p.y, p.z);
    p = move(first, p);
    hn::StoreInterleaved3(p.x, p.y, p.z, d, &at->x);
    if (at == tail.data()) std::copy_n(at, count, &points[first]);
  }
}

void WarpChunk(const deform::AxialWarp& warp, std::span<Vec3> points,
               size_t begin, size_t end) {
  using Kind = deform::AxialWarp::Kind;
  const Wide d;
  const auto one = hn::Set(d, 1), amount = hn::Set(d, warp.amount);
  const auto from = hn::Set(d, warp.from),
             length = hn::Set(d, warp.to - warp.from);
  MoveLanes(
      points, begin, end,
      [&](size_t, const PointLanes& p) HWY_ATTR -> PointLanes {
        const auto share =
            hn::Min(hn::Max((p.y - from) / length, hn::Zero(d)), one);
        if (warp.kind == Kind::kTaper) {
          const auto factor = hn::MulAdd(amount - one, share, one);
          return {p.x * factor, p.y, p.z * factor};
        }
        const auto sine = SinOfTurns(d, amount * share);
        const auto half = SinOfTurns(d, amount * share * hn::Set(d, 0.5F));
        // One less the cosine, which stays exact for small angles.
        const auto sag = half * (half + half);
        if (warp.kind == Kind::kTwist)
          return {p.x + hn::NegMulAdd(sag, p.x, sine * p.z), p.y,
                  p.z - hn::MulAdd(sag, p.z, sine * p.x)};
        const auto along = share * length, beyond = p.y - from - along;
        const auto arm = length / (amount * hn::Set(d, 2 * kPi)) - p.x;
        return {p.x + hn::MulAdd(arm, sag, beyond * sine),
                p.y + hn::NegMulAdd(beyond, sag, hn::MulSub(arm, sine, along)),
                p.z};
      });
}

void PullChunk(const deform::PullJob& job, std::span<Vec3> points, size_t begin,
               size_t end) {
  const Wide d;
  const auto one = hn::Set(d, 1);
  MoveLanes(
      points, begin, end, [&](size_t first, const PointLanes& p) HWY_ATTR {
        const auto distance = job.distances.empty()
                                  ? hn::Sqrt(Dot(p, p))
                                  : hn::LoadU(d, &job.distances[first]);
        const auto share = hn::Min(distance / hn::Set(d, job.radius), one);
        auto weight = job.falloff == deform::Falloff::kSmooth
                          ? hn::NegMulAdd(share, share, one)
                          : one - share;
        if (job.falloff != deform::Falloff::kLinear) weight = weight * weight;
        return AddScaled(p, Splat(d, job.offset), weight);
      });
}

void AddMovesChunk(const deform::DenseWeights& weights,
                   std::span<const Vec3> moves, std::span<Vec3> points,
                   size_t begin, size_t end) {
  const Wide d;
  MoveLanes(points, begin, end,
            [&](size_t first, const PointLanes& p) HWY_ATTR {
              const float* weight = &weights.at(first, 0);
              PointLanes sum = Splat(d, Vec3());
              for (const Vec3& move : moves) {
                sum = AddScaled(sum, Splat(d, move), hn::Load(d, weight));
                weight += kMaxLanes;
              }
              return Plus(p, sum);
            });
}

void AddMapsChunk(const deform::DenseWeights& weights,
                  std::span<const Affine> maps, std::span<Vec3> points,
                  size_t begin, size_t end) {
  const Wide d;
  MoveLanes(points, begin, end,
            [&](size_t first, const PointLanes& p) HWY_ATTR {
              PointLanes sum = Splat(d, Vec3());
              for (size_t i = 0; i < maps.size(); ++i)
                sum = AddScaled(sum, TransformPoint(d, maps[i], p),
                                hn::Load(d, &weights.at(first, i)));
              return Plus(p, sum);
            });
}

// Neighbours need other control points, so a vector holds one move and not
// many.
void LatticeChunk(const deform::LatticeJob& job, std::span<Vec3> points,
                  size_t begin, size_t end) {
  const hn::CappedTag<float, 4> d;
  const float slack = 1e-5F * Length(job.size);
  std::array<deform::RowWeights, 3> rows;
  for (Vec3& point : points.subspan(begin, end - begin)) {
    Vec3 outside;
    for (int axis = 0; axis < 3; ++axis) {
      const float share =
          job.counts[axis] == 1 ? 0 : point[axis] / job.size[axis] + 0.5F;
      const float within = share > 0 ? std::min(share, 1.0F) : 0;
      outside[axis] = (share - within) * job.size[axis];
      deform::WeighRow(job.basis, job.counts[axis], within, rows[axis]);
    }
    const float gap = Length(outside) - slack;
    if (!(gap < job.fade)) continue;
    const float near = gap > 0 ? 1 - gap / job.fade : 1;
    const auto& [x, y, z] = rows;
    std::array<float, 4> move = {};
    for (size_t lane = 0; lane < move.size(); lane += hn::Lanes(d)) {
      auto sum = hn::Zero(d);
      for (int k = 0; k < z.count; ++k) {
        auto layer = hn::Zero(d);
        for (int j = 0; j < y.count; ++j) {
          const auto* first =
              &job.moves[((z.first + k) * job.counts[1] + y.first + j) *
                             job.counts[0] +
                         x.first];
          auto row = hn::Zero(d);
          for (int i = 0; i < x.count; ++i)
            row = hn::MulAdd(hn::LoadU(d, &first[i][lane]),
                             hn::Set(d, x.weights[i]), row);
          layer = hn::MulAdd(row, hn::Set(d, y.weights[j]), layer);
        }
        sum = hn::MulAdd(layer, hn::Set(d, z.weights[k]), sum);
      }
      hn::StoreU(sum, d, &move[lane]);
    }
    point += Vec3{move[0], move[1], move[2]} * SmoothStep(near);
  }
}

}  // namespace kinema::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinema {
namespace {

// A multiple of any vector's width.
constexpr size_t kLanesInChunk = 1024;

template <typename Kernel, typename... Args>
void InChunks(Kernel kernel, std::span<Vec3> points, const Args&... args) {
  ParallelFor(points.size(), kLanesInChunk, [&](size_t begin, size_t end) {
    kernel(args..., points, begin, end);
  });
}

}  // namespace

HWY_EXPORT(WarpChunk);
HWY_EXPORT(PullChunk);
HWY_EXPORT(AddMovesChunk);
HWY_EXPORT(AddMapsChunk);
HWY_EXPORT(LatticeChunk);

void deform::WarpAlongAxis(const AxialWarp& warp, std::span<Vec3> points) {
  InChunks(HWY_DYNAMIC_DISPATCH(WarpChunk), points, warp);
}

void deform::PullPoints(const PullJob& job, std::span<Vec3> points) {
  InChunks(HWY_DYNAMIC_DISPATCH(PullChunk), points, job);
}

void deform::AddWeightedMoves(const DenseWeights& weights,
                              std::span<const Vec3> moves,
                              std::span<Vec3> points) {
  InChunks(HWY_DYNAMIC_DISPATCH(AddMovesChunk), points, weights, moves);
}

void deform::AddWeightedMaps(const DenseWeights& weights,
                             std::span<const Affine> maps,
                             std::span<Vec3> points) {
  InChunks(HWY_DYNAMIC_DISPATCH(AddMapsChunk), points, weights, maps);
}

void deform::AddLatticeMoves(const LatticeJob& job, std::span<Vec3> points) {
  InChunks(HWY_DYNAMIC_DISPATCH(LatticeChunk), points, job);
}

}  // namespace kinema
#endif  // HWY_ONCE
