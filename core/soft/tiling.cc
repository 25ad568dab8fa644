#include "core/soft/tiling.h"

#include <iterator>
#include <numeric>
#include <utility>

#include "core/base/parallel.h"

namespace kinema::soft {

// Hands out points, each to one taker in a turn.
class PointClaims {
 public:
  PointClaims(std::span<const uint32_t> corners, size_t arity,
              size_t point_count)
      : corners_(corners), arity_(arity), turns_(point_count) {}

  void NextTurn() { ++turn_; }
  size_t element_count() const { return corners_.size() / arity_; }
  size_t point_count() const { return turns_.size(); }
  uint32_t LeastPointOf(uint32_t element) const {
    return std::ranges::min(corners_.subspan(element * arity_, arity_));
  }

  // All the points of the elements, or none.
  bool Take(std::span<const uint32_t> elements) {
    for (const uint32_t element : elements) {
      for (const uint32_t point : corners_.subspan(element * arity_, arity_)) {
        if (turns_[point] == turn_) return false;
      }
    }
    for (const uint32_t element : elements) {
      for (const uint32_t point : corners_.subspan(element * arity_, arity_)) {
        turns_[point] = turn_;
      }
    }
    return true;
  }

 private:
  std::span<const uint32_t> corners_;
  size_t arity_;
  std::vector<uint32_t> turns_;
  uint32_t turn_ = 0;
};

namespace {

// Removes from `left` as many as share no point.
std::vector<uint32_t> TakeColor(std::vector<uint32_t>& left,
                                PointClaims& claims) {
  std::vector<uint32_t> color;
  claims.NextTurn();
  std::erase_if(left, [&](uint32_t element) {
    if (!claims.Take({&element, 1})) return false;
    color.push_back(element);
    return true;
  });
  return color;
}

// Those that share no point come together, so that a block seldom waits for the
// one before it. A point with very many elements would take a colour for each.
std::vector<uint32_t> ByColor(std::vector<uint32_t> left, PointClaims& claims) {
  constexpr int kMostColors = 64;
  std::vector<uint32_t> ordered;
  for (int color = 0; color < kMostColors && !left.empty(); ++color) {
    std::ranges::copy(TakeColor(left, claims), std::back_inserter(ordered));
  }
  ordered.insert(ordered.end(), left.begin(), left.end());
  return ordered;
}

}  // namespace

void Tiling::AddTile(std::vector<uint32_t> ordered, PointClaims& claims) {
  constexpr size_t kMostPassedOver = 64;
  tile_starts_.push_back(static_cast<uint32_t>(block_count()));
  for (size_t first = 0; first < ordered.size();) {
    claims.NextTurn();
    const size_t end =
        std::min(ordered.size(), first + kWidth + kMostPassedOver);
    size_t count = 0;
    for (size_t i = first; i < end && count < kWidth; ++i) {
      if (!claims.Take({&ordered[i], 1})) continue;
      elements_.push_back(ordered[i]);
      std::swap(ordered[i], ordered[first + count++]);
    }
    counts_.push_back(static_cast<uint8_t>(count));
    elements_.resize(block_count() * kWidth, uint32_t{elements_.back()});
    first += count;
  }
}

void Tiling::ArrangeByPlace(PointClaims& claims) {
  std::vector<std::vector<uint32_t>> tiles(
      ChunkCount(claims.point_count(), kPointsInTile));
  for (uint32_t element = 0; element < claims.element_count(); ++element) {
    tiles[claims.LeastPointOf(element) / kPointsInTile].push_back(element);
  }
  std::erase_if(tiles, [](const auto& tile) { return tile.empty(); });
  while (!tiles.empty()) {
    phase_starts_.push_back(static_cast<uint32_t>(tile_starts_.size()));
    std::vector<std::vector<uint32_t>> phase, later;
    claims.NextTurn();
    for (std::vector<uint32_t>& tile : tiles) {
      (claims.Take(tile) ? phase : later).push_back(std::move(tile));
    }
    for (std::vector<uint32_t>& tile : phase)
      AddTile(ByColor(std::move(tile), claims), claims);
    tiles = std::move(later);
  }
}

void Tiling::ArrangeByColor(PointClaims& claims) {
  constexpr size_t kElementsInTile = 4 * kWidth;
  std::vector<uint32_t> left(claims.element_count());
  std::iota(left.begin(), left.end(), 0);
  while (!left.empty()) {
    phase_starts_.push_back(static_cast<uint32_t>(tile_starts_.size()));
    std::vector<uint32_t> color = TakeColor(left, claims);
    // The last colours are too small to share out.
    if (color.size() <= kElementsInTile) {
      std::ranges::copy(ByColor(std::move(left), claims),
                        std::back_inserter(color));
      return AddTile(std::move(color), claims);
    }
    for (size_t first = 0; first < color.size(); first += kElementsInTile) {
      const auto tile = std::span(color).subspan(
          first, std::min(kElementsInTile, color.size() - first));
      AddTile({tile.begin(), tile.end()}, claims);
    }
  }
}

void Tiling::Arrange(std::span<const uint32_t> corners, size_t arity,
                     size_t point_count, Phases phases) {
  PointClaims claims(corners, arity, point_count);
  if (phases == Phases::kByPlace) {
    ArrangeByPlace(claims);
  } else {
    ArrangeByColor(claims);
  }
  phase_starts_.push_back(static_cast<uint32_t>(tile_starts_.size()));
  tile_starts_.push_back(static_cast<uint32_t>(block_count()));
}

}  // namespace kinema::soft
