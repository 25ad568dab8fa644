#include "core/fluid/liquid/cell_sort.h"

#include <array>
#include <bit>
#include <numeric>
#include <utility>

namespace kinema::fluid {
namespace {

constexpr int kRadixBits = 11;

// From 0 up. What is farther out than the keys reach shares the last cell.
quad::Mask CellOfPlace(Quad place) {
  constexpr float kFarthestCell = 1 << 19;
  const Quad at = quad::Min(
      quad::Max(place * (1 / CellSort::kCellWidth), quad::All(-kFarthestCell)),
      quad::All(kFarthestCell));
  const auto toward_zero = __builtin_convertvector(at, quad::Mask);
  return toward_zero + (__builtin_convertvector(toward_zero, Quad) > at);
}

}  // namespace

void CellSort::RadixPass(int shift) {
  std::array<uint32_t, 1 << kRadixBits> starts = {};
  const auto digit = [&](uint64_t key) {
    return (key >> shift) & (starts.size() - 1);
  };
  for (const uint64_t key : keys_) ++starts[digit(key)];
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
  for (size_t i = 0; i < keys_.size(); ++i) {
    const uint32_t to = starts[digit(keys_[i])]++;
    spare_keys_[to] = keys_[i];
    spare_order_[to] = order_[i];
  }
  std::swap(keys_, spare_keys_);
  std::swap(order_, spare_order_);
}

void CellSort::Sort(Pool& pool, Crew& crew) {
  constexpr size_t kSortChunk = 4096;
  const size_t count = pool.size();
  Quad least = pool.places[0], greatest = least;
  for (const Quad place : pool.places) {
    least = quad::Min(least, place);
    greatest = quad::Max(greatest, place);
  }
  const quad::Mask first = CellOfPlace(least) - kMargin;
  const quad::Mask extent = CellOfPlace(greatest) - first + (kMargin + 1);
  row_stride_ = extent[0];
  layer_stride_ = row_stride_ * extent[1];
  for (auto* keys : {&keys_, &spare_keys_}) keys->resize(count);
  for (auto* order : {&order_, &spare_order_}) order->resize(count);
  crew.ForEach(count, kSortChunk, [&](size_t i) {
    const quad::Mask cell = CellOfPlace(pool.places[i]) - first;
    keys_[i] = cell[0] + cell[1] * row_stride_ + cell[2] * layer_stride_;
    order_[i] = static_cast<uint32_t>(i);
  });
  const auto bits = static_cast<int>(std::bit_width(layer_stride_ * extent[2]));
  for (int shift = 0; shift < bits; shift += kRadixBits) RadixPass(shift);

  const auto reorder = [&](auto& values, auto& spare) {
    spare.resize(count);
    crew.ForEach(count, kSortChunk,
                 [&](size_t i) { spare[i] = values[order_[i]]; });
    std::swap(values, spare);
  };
  reorder(pool.places, spare_rows_);
  reorder(pool.velocities, spare_rows_);
  reorder(pool.slots, spare_order_);
}

}  // namespace kinema::fluid
