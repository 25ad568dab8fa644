#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>
#include <vector>

#include "core/agents/neighbors/neighbor_grid.h"

// Highway includes this file again for each target.
// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/agents/neighbors/nearest_lists.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"
#include "core/base/simd-inl.h"
// clang-format on

#ifndef KINEMA_CORE_AGENTS_NEIGHBORS_NEAREST_LISTS_CC_
#define KINEMA_CORE_AGENTS_NEIGHBORS_NEAREST_LISTS_CC_
namespace kinema::agents {

// To another strip, and the square of the gap between the two, in cells.
struct StripOffset {
  int layers = 0, rows = 0, square = 0;
};

struct NearestSearch {
  const NeighborGrid &seekers, &targets;
  const NearestLists::Query& query;
  // Nearest first.
  std::span<const StripOffset> offsets;
  uint32_t* ranks;
  size_t stride;
};

}  // namespace kinema::agents
#endif

HWY_BEFORE_NAMESPACE();
namespace kinema::agents::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
namespace simd = kinema::HWY_NAMESPACE;
using simd::Wide;
using Whole = hn::RebindToUnsigned<Wide>;
using Strip = NeighborGrid::Strip;

// A vector of seekers from one strip. Each meets its candidates in the same
// order whoever shares its vector, and ties go to the earlier, so the width
// changes nothing. `kRanks` is at least the count that is wanted: a count that
// the compiler knows keeps the lists in registers.
template <int kRanks>
class Seekers {
 public:
  HWY_INLINE Seekers(const NearestSearch& search, size_t first, size_t count)
      : search_(search), first_(first), count_(count) {
    const Wide d;
    const NeighborGrid& grid = search.seekers;
    const NearestLists::Query& query = search.query;
    at_ = {hn::LoadU(d, grid.coordinates(0) + first),
           hn::LoadU(d, grid.coordinates(1) + first),
           hn::LoadU(d, grid.coordinates(2) + first)};
    alignas(kVectorBytes) std::array<std::array<float, kMaxLanes>, 3> facings =
        {};
    alignas(kVectorBytes) std::array<uint32_t, kMaxLanes> selves;
    selves.fill(UINT32_MAX);
    for (size_t lane = 0; lane < count; ++lane) {
      const uint32_t member = grid.members()[first + lane];
      if (query.same_members) selves[lane] = member;
      for (int axis = 0; axis < 3 && !query.facings.empty(); ++axis)
        facings[axis][lane] = query.facings[member][axis];
    }
    self_ = hn::Load(Whole(), selves.data());
    facing_ = {hn::Load(d, facings[0].data()), hn::Load(d, facings[1].data()),
               hn::Load(d, facings[2].data())};
    const auto farthest =
        hn::IfThenElse(hn::FirstN(d, count), FirstBound(), hn::Set(d, -1));
    // The spare ranks come first, and are nearer than anything can be.
#pragma GCC unroll 16
    for (int rank = 0; rank < kRanks; ++rank) {
      squares_[rank] = rank < kRanks - query.count ? hn::Set(d, -1) : farthest;
      found_[rank] =
          hn::Set(Whole(), static_cast<uint32_t>(search.targets.size()));
    }
  }

  // The square of the farthest that any lane still looks.
  HWY_INLINE float Farthest() const {
    return hn::GetLane(hn::MaxOfLanes(Wide(), squares_.back()));
  }

  HWY_INLINE void Meet(const Strip& strip) {
    const Wide d;
    const NeighborGrid& targets = search_.targets;
    const auto reach = ReachInto(strip);
    const auto looks = reach >= hn::Zero(d);
    if (hn::AllFalse(d, looks)) return;
    const auto far = hn::Set(d, kInfinity);
    const auto along =
        hn::Sqrt(hn::Max(reach, hn::Zero(d))) * hn::Set(d, 1.001F);
    const float low = hn::GetLane(
        hn::MinOfLanes(d, hn::IfThenElse(looks, at_.x - along, far)));
    const float high = hn::GetLane(
        hn::MaxOfLanes(d, hn::IfThenElse(looks, at_.x + along, hn::Neg(far))));
    const auto [begin, end] = targets.Between(strip, low, high);
    // Those that no lane wants are sifted out first, without a branch.
    constexpr uint32_t kBatch = 32;
    std::array<hn::Vec<Wide>, kBatch> squares;
    std::array<uint32_t, kBatch> wanted;
    for (uint32_t first = begin; first < end; first += kBatch) {
      size_t count = 0;
      for (uint32_t i = first; i < std::min(first + kBatch, end); ++i) {
        const auto square = SquareTo(i);
        squares[count] = square;
        wanted[count] = i;
        count +=
            static_cast<size_t>(!hn::AllFalse(d, square < squares_.back()));
      }
      for (size_t i = 0; i < count; ++i) Insert(wanted[i], squares[i]);
    }
  }

  HWY_INLINE void Store() const {
    alignas(kVectorBytes) std::array<uint32_t, kMaxLanes> lanes;
    const int spare = kRanks - search_.query.count;
#pragma GCC unroll 16
    for (int rank = 0; rank < kRanks; ++rank) {
      if (rank < spare) continue;
      uint32_t* out = search_.ranks + (rank - spare) * search_.stride + first_;
      if (count_ == hn::Lanes(Wide())) {
        hn::StoreU(found_[rank], Whole(), out);
        continue;
      }
      hn::Store(found_[rank], Whole(), lanes.data());
      hn::SafeCopyN(count_, Whole(), lanes.data(), out);
    }
  }

 private:
  // Those just before and after it in the grid are enough, so nothing farther
  // than they are is needed.
  HWY_INLINE hn::Vec<Wide> FirstBound() const {
    const Wide d;
    const NearestLists::Query& query = search_.query;
    const NeighborGrid& grid = search_.seekers;
    const auto range = hn::Set(d, query.range * query.range);
    const size_t half = (query.count + 1) / 2;
    if (&grid != &search_.targets || !query.facings.empty() || first_ < half ||
        first_ + count_ + half > grid.size())
      return range;
    auto most = hn::Zero(d);
    for (size_t i = first_ - half; i <= first_ + half; ++i) {
      const auto way = simd::Minus({hn::LoadU(d, grid.coordinates(0) + i),
                                    hn::LoadU(d, grid.coordinates(1) + i),
                                    hn::LoadU(d, grid.coordinates(2) + i)},
                                   at_);
      most = hn::Max(most, simd::Dot(way, way));
    }
    return hn::Min(hn::MulAdd(most, hn::Set(d, 1.001F), hn::Set(d, 1e-20F)),
                   range);
  }

  // The square of how far along X each lane needs to look in a strip; negative
  // if not at all.
  HWY_INLINE hn::Vec<Wide> ReachInto(const Strip& strip) const {
    constexpr int64_t kCells = 1 << NeighborGrid::kCellBits;
    const Wide d;
    const float width = search_.targets.width();
    auto left = squares_.back();
    for (int axis = search_.targets.is_flat() ? 2 : 1; axis < 3; ++axis) {
      const auto cell = static_cast<int64_t>(axis == 1 ? strip.key / kCells
                                                       : strip.key % kCells);
      if (cell == 0 || cell == kCells - 1) continue;
      const float middle =
          (static_cast<float>(cell - (kCells >> 1)) + 0.5F) * width;
      const float half = 0.501F * width + 1e-6F * std::abs(middle);
      const auto gap =
          hn::Max(hn::Abs((axis == 1 ? at_.y : at_.z) - hn::Set(d, middle)) -
                      hn::Set(d, half),
                  hn::Zero(d));
      left = hn::NegMulAdd(gap, gap, left);
    }
    return left;
  }

  // Infinite for a lane that cannot see it.
  HWY_INLINE hn::Vec<Wide> SquareTo(uint32_t target) const {
    const Wide d;
    const NeighborGrid& targets = search_.targets;
    const NearestLists::Query& query = search_.query;
    const auto way =
        simd::Minus(simd::Splat(d, {targets.coordinates(0)[target],
                                    targets.coordinates(1)[target],
                                    targets.coordinates(2)[target]}),
                    at_);
    const auto square = simd::Dot(way, way);
    auto hidden =
        hn::RebindMask(d, self_ == hn::Set(Whole(), targets.members()[target]));
    if (!query.facings.empty()) {
      const auto ahead = simd::Dot(way, facing_);
      hidden = hn::Or(
          hidden, ahead * hn::Abs(ahead) <
                      square * hn::Set(d, query.least_cosine *
                                              std::abs(query.least_cosine)));
    }
    return hn::IfThenElse(hidden, hn::Set(d, kInfinity), square);
  }

  HWY_INLINE void Insert(uint32_t target, hn::Vec<Wide> square) {
    auto nearer = square < squares_.back();
    const auto which = hn::Set(Whole(), target);
#pragma GCC unroll 16
    for (int rank = kRanks - 1; rank > 0; --rank) {
      const auto before = square < squares_[rank - 1];
      found_[rank] = hn::IfThenElse(
          hn::RebindMask(Whole(), before), found_[rank - 1],
          hn::IfThenElse(hn::RebindMask(Whole(), nearer), which, found_[rank]));
      squares_[rank] = hn::IfThenElse(
          nearer, hn::Max(square, squares_[rank - 1]), squares_[rank]);
      nearer = before;
    }
    found_[0] =
        hn::IfThenElse(hn::RebindMask(Whole(), nearer), which, found_[0]);
    squares_[0] = hn::IfThenElse(nearer, square, squares_[0]);
  }

  simd::Lanes3<Wide> at_, facing_;
  hn::Vec<Whole> self_;
  std::array<hn::Vec<Wide>, kRanks> squares_;
  std::array<hn::Vec<Whole>, kRanks> found_;
  const NearestSearch& search_;
  size_t first_, count_;
};

template <int kRanks>
void SeekInStrip(const NearestSearch& search, const Strip& own, size_t begin,
                 size_t end) {
  const std::span<const Strip> strips = search.targets.strips();
  const float width = search.targets.width();
  const float* xs = search.seekers.coordinates(0);
  // Looked up as they are needed.
  std::array<const Strip*, 81> others;
  size_t known = 0;
  for (size_t first = begin, count = 0; first < end; first += count) {
    count = std::min(hn::Lanes(Wide()), end - first);
    while (count > 1 &&
           xs[first + count - 1] - xs[first] > 8 * search.query.range)
      --count;
    Seekers<kRanks> seekers(search, first, count);
    for (size_t i = 0; i < search.offsets.size(); ++i) {
      const auto [layers, rows, square] = search.offsets[i];
      if (square > 0 && 0.99F * width * width * static_cast<float>(square) >
                            seekers.Farthest())
        break;
      if (i == known) {
        const uint64_t key =
            own.key + (int64_t{layers} << NeighborGrid::kCellBits) + rows;
        const auto found =
            std::ranges::lower_bound(strips, key, {}, &Strip::key);
        others[known++] =
            found != strips.end() && found->key == key ? &*found : nullptr;
      }
      if (others[i] != nullptr) seekers.Meet(*others[i]);
    }
    seekers.Store();
  }
}

void SeekNearest(const NearestSearch& search, size_t begin, size_t end) {
  const std::span<const Strip> strips = search.seekers.strips();
  const int count = search.query.count;
  auto* seek = SeekInStrip<NearestLists::kMost>;
  if (count <= 10) seek = SeekInStrip<10>;
  if (count <= 7) seek = SeekInStrip<7>;
  if (count <= 2) seek = SeekInStrip<2>;
  for (auto strip = std::ranges::upper_bound(strips, begin, {}, &Strip::end);
       strip != strips.end() && strip->begin < end; ++strip) {
    seek(search, *strip, std::max<size_t>(begin, strip->begin),
         std::min<size_t>(end, strip->end));
  }
}

}  // namespace
}  // namespace kinema::agents::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinema::agents {

HWY_EXPORT(SeekNearest);

void NearestLists::Find(const NeighborGrid& seekers,
                        const NeighborGrid& targets, const Query& query,
                        Crew& crew) {
  constexpr size_t kSeekersInChunk = 128;
  none_ = static_cast<uint32_t>(targets.size());
  stride_ = seekers.size() + kMaxLanes;
  ranks_.resize(stride_ * query.count);
  for (int rank = 0; rank < query.count; ++rank)
    std::fill_n(&ranks_[rank * stride_ + seekers.size()], kMaxLanes, none_);
  const int rows =
      std::min(static_cast<int>(std::ceil(query.range / targets.width())), 4);
  const int layers = targets.is_flat() ? 0 : rows;
  std::vector<StripOffset> offsets;
  for (int y = -layers; y <= layers; ++y) {
    for (int z = -rows; z <= rows; ++z) {
      const int up = std::max(std::abs(y) - 1, 0),
                across = std::max(std::abs(z) - 1, 0);
      offsets.push_back({y, z, up * up + across * across});
    }
  }
  std::ranges::sort(offsets, {}, [](const StripOffset& a) {
    return std::tuple(a.square, a.layers * a.layers + a.rows * a.rows, a.layers,
                      a.rows);
  });
  const NearestSearch search = {seekers, targets,       query,
                                offsets, ranks_.data(), stride_};
  crew.For(seekers.size(), kSeekersInChunk,
           [&](size_t begin, size_t end, int /*member*/) {
             HWY_DYNAMIC_DISPATCH(SeekNearest)(search, begin, end);
           });
}

}  // namespace kinema::agents
#endif
