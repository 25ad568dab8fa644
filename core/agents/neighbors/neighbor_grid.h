// The one neighbour search of all agents. Points are sorted into strips along
// X, so that a vector of seekers that lie side by side can go through the same
// candidates.

#ifndef KINEMA_CORE_AGENTS_NEIGHBORS_NEIGHBOR_GRID_H_
#define KINEMA_CORE_AGENTS_NEIGHBORS_NEIGHBOR_GRID_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/base/crew.h"
#include "core/base/lanes.h"
#include "core/base/math.h"

namespace kinema::agents {

class NeighborGrid {
 public:
  struct Strip {
    // Its cell along Y, then along Z, as one number.
    uint64_t key = 0;
    uint32_t begin = 0, end = 0;
  };
  // Cells along an axis. What lies farther out shares the last.
  static constexpr int kCellBits = 20;

  // Holds `points[member]` for each member. The strips of a flat grid have no
  // bounds in height.
  void Build(std::span<const Vec3> points, std::span<const uint32_t> members,
             float width, bool flat);

  size_t size() const { return members_.size(); }
  // In the grid's order, as is all below.
  std::span<const uint32_t> members() const { return members_; }
  // Each of these can be read a whole vector past its end.
  const float* coordinates(int axis) const { return coordinates_[axis].data(); }
  std::span<const Strip> strips() const { return strips_; }
  float width() const { return width_; }
  bool is_flat() const { return flat_; }

  // The first of a strip that can be at `low` along X or beyond, and the first
  // after those that can be at or before `high`.
  std::pair<uint32_t, uint32_t> Between(const Strip& strip, float low,
                                        float high) const {
    const uint32_t least = ColumnOf(low), most = ColumnOf(high);
    // Without branches, which would be guessed wrong half of the time.
    uint32_t begin = strip.begin, end = strip.begin;
    for (uint32_t count = strip.end - begin; count > 1; count -= count / 2) {
      const uint32_t half = count / 2;
      begin += half * static_cast<uint32_t>(columns_[begin + half - 1] < least);
      end += half * static_cast<uint32_t>(columns_[end + half - 1] <= most);
    }
    return {begin + (columns_[begin] < least ? 1 : 0),
            end + (columns_[end] <= most ? 1 : 0)};
  }

 private:
  struct Entry {
    uint64_t key = 0;
    uint32_t member = 0;
  };

  // From 0.
  double CellsAlong(float coordinate) const {
    constexpr double kCells = 1 << kCellBits;
    const double cells = coordinate * density_ + kCells / 2;
    return cells > 0 ? std::min(cells, kCells - 0.125) : 0;
  }
  uint32_t ColumnOf(float x) const {
    return static_cast<uint32_t>(4 * CellsAlong(x));
  }
  void Sort(int bits);

  float width_ = 1;
  double density_ = 1;
  bool flat_ = false;
  std::vector<Entry> entries_, spare_;
  std::vector<uint32_t> members_, columns_;
  std::array<std::vector<float>, 3> coordinates_;
  std::vector<Strip> strips_;
};

// For each seeker, the nearest targets, nearest first. Both go by their places
// in their grids.
class NearestLists {
 public:
  static constexpr int kMost = 16;

  struct Query {
    int count = 0;
    float range = 0;
    // Whether both grids number the same things, so that none finds itself.
    bool same_members = false;
    // By member, a unit vector for each seeker, or empty to see all round.
    std::span<const Vec3> facings;
    float least_cosine = -1;
  };

  // The grids have the same flatness, and the same width of at least a quarter
  // of the range.
  void Find(const NeighborGrid& seekers, const NeighborGrid& targets,
            const Query& query, Crew& crew);

  // The number of targets, which stands for nobody.
  uint32_t none() const { return none_; }
  // Each seeker's neighbour of that rank, and then `none` up to a whole vector.
  const uint32_t* Ranked(int rank) const { return &ranks_[rank * stride_]; }

 private:
  std::vector<uint32_t> ranks_;
  size_t stride_ = 0;
  uint32_t none_ = 0;
};

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_NEIGHBORS_NEIGHBOR_GRID_H_
