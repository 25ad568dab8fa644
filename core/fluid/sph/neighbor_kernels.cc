#include "core/fluid/sph/neighbor_kernels.h"

#include <algorithm>
#include <cstring>

#include "core/fluid/sph/kernel.h"

// Highway includes this file again for each target.
// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/fluid/sph/neighbor_kernels.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"
#include "core/base/simd-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace kinema::fluid::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Wide = kinema::HWY_NAMESPACE::Wide;
using Whole = hn::RebindToUnsigned<Wide>;

// Five times what 27 cells hold at rest.
constexpr size_t kMostCandidates = 1080;
constexpr size_t kRoom = kMostCandidates + 2 * kMaxLanes;

// For each mask of up to 8 lanes, those that it has. Highway 1.0's own Compress
// copies its table at each call when GCC builds it for AVX2.
[[maybe_unused]] alignas(32) constexpr auto kChosenLanes = [] {
  std::array<std::array<int32_t, 8>, 256> table = {};
  for (size_t mask = 0; mask < table.size(); ++mask) {
    for (int lane = 0, count = 0; lane < 8; ++lane) {
      if ((mask >> lane & 1) != 0) table[mask][count++] = lane;
    }
  }
  return table;
}();

// Stores the chosen lanes of two vectors side by side, and returns their count.
HWY_INLINE size_t Pack(hn::Mask<Wide> chosen, hn::Vec<Wide> a, hn::Vec<Wide> b,
                       float* a_out, float* b_out) {
  const Wide d;
#if HWY_TARGET == HWY_AVX2
  std::array<uint8_t, 8> bits;
  hn::StoreMaskBits(d, chosen, bits.data());
  const auto lanes = hn::SetTableIndices(d, kChosenLanes[bits[0]].data());
  hn::StoreU(hn::TableLookupLanes(a, lanes), d, a_out);
  hn::StoreU(hn::TableLookupLanes(b, lanes), d, b_out);
#else
  hn::StoreU(hn::Compress(a, chosen), d, a_out);
  hn::StoreU(hn::Compress(b, chosen), d, b_out);
#endif
  return hn::CountTrue(d, chosen);
}

// The particles of the nine runs, side by side.
struct Candidates {
  HWY_INLINE Candidates(const std::array<const float*, 3>& from,
                        const NineRuns& runs) {
    const Wide d;
    for (const auto& [begin, end] : runs) {
      const size_t length = std::min(end - begin, kMostCandidates / 9);
      for (size_t i = 0; i < length; i += hn::Lanes(d)) {
        for (int axis = 0; axis < 3; ++axis) {
          hn::StoreU(hn::LoadU(d, from[axis] + begin + i), d,
                     &axes[axis][count + i]);
        }
        hn::StoreU(hn::ShiftLeft<4>(
                       hn::Iota(Whole(), static_cast<uint32_t>(begin + i))),
                   Whole(), &offsets[count + i]);
      }
      count += length;
    }
    hn::StoreU(hn::Set(d, kInfinity), d, &axes[0][count]);
    for (int axis = 1; axis < 3; ++axis)
      hn::StoreU(hn::Zero(d), d, &axes[axis][count]);
  }

  alignas(kVectorBytes)
      std::array<std::array<float, RoundUpToLanes(kRoom)>, 3> axes;
  alignas(kVectorBytes) std::array<uint32_t, kRoom> offsets;
  size_t count = 0;
};

struct Found {
  // Returns how many there are. No weight follows them.
  HWY_INLINE size_t Select(const Candidates& among, Quad place, uint32_t self) {
    const Wide d;
    const auto x = hn::Set(d, place[0]), y = hn::Set(d, place[1]),
               z = hn::Set(d, place[2]);
    const auto reach = hn::Set(d, kKernelReach * kKernelReach);
    size_t count = 0;
    for (size_t i = 0; i < among.count; i += hn::Lanes(d)) {
      const auto dx = hn::Load(d, &among.axes[0][i]) - x;
      const auto dy = hn::Load(d, &among.axes[1][i]) - y;
      const auto dz = hn::Load(d, &among.axes[2][i]) - z;
      const auto square = hn::MulAdd(dz, dz, hn::MulAdd(dy, dy, dx * dx));
      const auto which = hn::Load(Whole(), &among.offsets[i]);
      const auto near = hn::AndNot(
          hn::RebindMask(d, which == hn::Set(Whole(), self)), square < reach);
      count += Pack(near, square, hn::BitCast(d, which), &squares[count],
                    &offsets[count]);
    }
    count = std::min(count, kMostNeighbors);
    for (size_t i = 0; i < 4; i += hn::Lanes(d)) {
      hn::StoreU(hn::BitCast(d, hn::Set(Whole(), self)), d,
                 &offsets[count + i]);
    }
    for (size_t i = 0; i < kMaxLanes; i += hn::Lanes(d))
      hn::StoreU(reach, d, &squares[count + i]);
    return count;
  }

  HWY_INLINE void Weigh(size_t count) {
    const Wide d;
    const auto zero = hn::Zero(d), quarter = hn::Set(d, 0.25F);
    for (size_t i = 0; i < count; i += hn::Lanes(d)) {
      const auto distance =
          hn::Sqrt(hn::Max(hn::Load(d, &squares[i]), hn::Set(d, 1e-6F)));
      const auto far = hn::Set(d, 2) - distance;
      const auto near = hn::Max(hn::Set(d, 1) - distance, zero);
      const auto far2 = far * far * quarter, near2 = near * near;
      hn::Store(hn::NegMulAdd(near2, near, far2 * far) * hn::Set(d, 1 / kPi), d,
                &values[i]);
      hn::Store((far2 - near2) * hn::Set(d, 3 / kPi) / distance, d,
                &weights[i]);
    }
  }

  alignas(kVectorBytes) std::array<float, RoundUpToLanes(kRoom)> squares;
  // The bits of whole numbers.
  alignas(kVectorBytes) std::array<float, RoundUpToLanes(kRoom)> offsets;
  alignas(kVectorBytes) std::array<float, kMostNeighbors + kMaxLanes> values,
      weights;
};

HWY_INLINE Quad FourAt(const float* numbers) {
  Quad four;
  std::memcpy(&four, numbers, sizeof(four));
  return four;
}

HWY_INLINE float SumOfFour(Quad q) { return (q[0] + q[1]) + (q[2] + q[3]); }

}  // namespace

// Sums go four at a time whatever the vectors' width, so their bits do not
// vary.
void FindNeighborLanes(const std::array<const float*, 3>& axes,
                       const Quad* places, const NineRuns& runs, size_t first,
                       size_t last, NeighborOutput& output) {
  const Candidates candidates(axes, runs);
  Found found;
  for (size_t i = first; i < last; ++i) {
    const Quad place = places[i];
    const size_t count =
        (found.Select(candidates, place,
                      static_cast<uint32_t>(i * sizeof(Quad))) +
         3) /
        4 * 4;
    found.Weigh(count);
    Quad density = {}, squares = {}, gradient = {};
    for (size_t k = 0; k < count; k += 4) {
      FourNeighbors& four = output.pairs[output.used++];
      const Quad weights = FourAt(&found.weights[k]);
      std::memcpy(four.weights.data(), &weights, sizeof(weights));
      std::memcpy(four.offsets.data(), &found.offsets[k], sizeof(four.offsets));
      const auto pull = [&](int j) HWY_ATTR {
        return (four.RowOf(places, j) - place) * four.weights[j];
      };
      density += FourAt(&found.values[k]);
      squares += weights * weights * FourAt(&found.squares[k]);
      gradient += (pull(0) + pull(1)) + (pull(2) + pull(3));
    }
    output.ends[i] = static_cast<uint16_t>(output.used);
    output.neighborhoods[i] = {quad::Store(gradient),
                               1 / kPi + SumOfFour(density),
                               SumOfFour(squares)};
  }
}

void SumRowLanes(const FourNeighbors* pairs, std::span<const uint16_t> ends,
                 const Quad* rows, Quad* sums) {
  const FourNeighbors* four = pairs;
  for (const uint16_t end : ends) {
    Quad even = {}, odd = {};
    for (const FourNeighbors* last = pairs + end; four < last; ++four) {
      const auto term = [&](int k) HWY_ATTR {
        return four->RowOf(rows, k) * four->weights[k];
      };
      __builtin_prefetch(four + 32);
      even += term(0) + term(1);
      odd += term(2) + term(3);
    }
    *sums++ = even + odd;
  }
}

}  // namespace kinema::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinema::fluid {

HWY_EXPORT(FindNeighborLanes);
HWY_EXPORT(SumRowLanes);

void SumWeightedRows(const FourNeighbors* pairs, std::span<const uint16_t> ends,
                     const Quad* rows, Quad* sums) {
  HWY_DYNAMIC_DISPATCH(SumRowLanes)(pairs, ends, rows, sums);
}

void FindNeighborsInCell(const std::array<const float*, 3>& axes,
                         const Quad* places, const NineRuns& runs, size_t first,
                         size_t last, NeighborOutput& output) {
  const auto kernel = HWY_DYNAMIC_DISPATCH(FindNeighborLanes);
  kernel(axes, places, runs, first, last, output);
}

}  // namespace kinema::fluid
#endif  // HWY_ONCE
