#include "core/fluid/hybrid/transfer.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/fluid/grid/obstacles.h"

namespace kinema::fluid {
namespace {

// What a particle leaves in a cell behind a wall, to mark it as one to look for
// walls from.
constexpr float kTrace = 1e-9F;

// The eight values of a field around a point.
struct Tent {
  Tent(const GridLayout& layout, Vec3 cells, Vec3 offset)
      : row(layout.stride(1)), layer(layout.stride(2)) {
    const Vec3 at = cells - offset;
    const Cell low = {static_cast<int>(at.x), static_cast<int>(at.y),
                      static_cast<int>(at.z)};
    first = layout.Index(low);
    within = at - GridLayout::ToVec3(low);
  }

  // Calls `visit(index, weight, the way there in cells)`.
  template <typename Visit>
  void ForEach(const Visit& visit) const {
#pragma GCC unroll 8
    for (int corner = 0; corner < 8; ++corner) {
      const Cell step = {corner & 1, corner >> 1 & 1, corner >> 2};
      const auto share = [&](int axis) {
        return step[axis] == 1 ? within[axis] : 1 - within[axis];
      };
      visit(first + step[0] + step[1] * row + step[2] * layer,
            share(0) * (share(1) * share(2)),
            GridLayout::ToVec3(step) - within);
    }
  }

  // The gradient, and in the last lane the value.
  Quad Read(const Field& field) const {
    const float* at = &field[first];
    const Quad low = {at[0], at[row], at[layer], at[row + layer]};
    const Quad rise =
        Quad{at[1], at[row + 1], at[layer + 1], at[row + layer + 1]} - low;
    const Quad middle = low + rise * within.x;
    const float near = Lerp(middle[0], middle[1], within.y);
    const float far = Lerp(middle[2], middle[3], within.y);
    return Quad{Lerp(Lerp(rise[0], rise[1], within.y),
                     Lerp(rise[2], rise[3], within.y), within.z),
                Lerp(middle[1] - middle[0], middle[3] - middle[2], within.z),
                far - near, Lerp(near, far, within.z)};
  }

  ptrdiff_t first, row, layer;
  Vec3 within;
};

void DepositOne(const Pool& pool, const Touches& touches, size_t i,
                LiquidGrid& grid) {
  const Vec3 cells = grid.CellsOf(pool.places[i]);
  if (!grid.Holds(cells)) return;
  const float mass = pool.places[i][3];
  const float* affine =
      pool.gradients.data() + pool.slots[i] * pool.gradient_count;
  for (int axis = 0; axis < 3; ++axis) {
    const float speed = pool.velocities[i][axis];
    Vec3 slope;
    if (pool.gradient_count > 0) slope = {affine[0], affine[1], affine[2]};
    affine += pool.gradient_count / 3;
    float *momenta = grid.velocities[axis].data(),
          *masses = grid.face_masses[axis].data();
    Tent(grid.layout, cells, GridLayout::FaceOffset(axis))
        .ForEach([&](ptrdiff_t face, float weight, Vec3 way) {
          momenta[face] += weight * mass * (speed + Dot(slope, way));
          masses[face] += weight * mass;
        });
  }
  const std::span<const Touch> walls = touches.Of(i);
  const auto sees = [&](Vec3 way) {
    return std::ranges::none_of(walls, [&](const Touch& touch) {
      return Dot(touch.contact.normal, way) * grid.placement.spacing <
             Obstacles::kLeastClearance * grid.placement.spacing -
                 touch.contact.distance;
    });
  };
  const Tent tent(grid.layout, cells, Vec3::All(0.5F));
  float seen = 1;
  if (!walls.empty()) {
    tent.ForEach([&](ptrdiff_t /*cell*/, float weight, Vec3 way) {
      if (!sees(way)) seen -= weight;
    });
  }
  const float whole = 1 / (8 * std::max(seen, 0.01F));
  tent.ForEach([&](ptrdiff_t cell, float weight, Vec3 way) {
    const float share = walls.empty() || sees(way) ? weight * whole : kTrace;
    grid.fills[cell] += share;
    grid.masses[cell] += share * mass;
  });
}

}  // namespace

void LiquidGrid::Surround(const Pool& pool, std::span<const uint64_t> keys) {
  // Two cells that are not liquid then lie on each side.
  constexpr float kMargin = 3;
  // In cells. Round numbers would put both sides of a box through centres, and
  // so make it a cell too wide.
  constexpr float kSkew = 0.037F;
  // Fewer in a cell are spray.
  constexpr size_t kCrowd = 3;
  const double most = 100000 + 10.0 * static_cast<double>(pool.size());
  std::vector<Vec3> crowded;
  for (size_t i = 0; i + kCrowd <= pool.size(); ++i) {
    if (keys[i] == keys[i + kCrowd - 1] && (i == 0 || keys[i] != keys[i - 1]))
      crowded.push_back(quad::Store(pool.places[i]) / CellSort::kCellWidth);
  }
  if (crowded.empty()) crowded.emplace_back();
  const Bounds all = BoundsOf(crowded);
  const Vec3 middle = crowded[crowded.size() / 2];
  Vec3 counts;
  for (float reach = 4096; true; reach *= 0.9F) {
    const Vec3 low = Max(all.min, middle - Vec3::All(reach));
    const Vec3 high = Min(all.max, middle + Vec3::All(reach));
    for (int axis = 0; axis < 3; ++axis) {
      first[axis] = std::floor(low[axis]) - kMargin - kSkew;
      counts[axis] =
          std::floor(high[axis]) - std::floor(low[axis]) + 1 + 2 * kMargin;
    }
    if (double{counts.x} * counts.y * counts.z <= most) break;
  }
  layout = GridLayout({static_cast<int>(counts.x), static_cast<int>(counts.y),
                       static_cast<int>(counts.z)});
  const float width = CellSort::kCellWidth * pool.spacing;
  placement = {{pool.origin + first * width}, width};
}

void Deposit(const Pool& pool, const Touches& touches, Crew& crew,
             LiquidGrid& grid) {
  const GridLayout& layout = grid.layout;
  for (FaceField* field : {&grid.velocities, &grid.face_masses})
    Clear(layout, *field);
  for (Field* field : {&grid.fills, &grid.masses}) Clear(layout, *field);
  // Slabs two cells thick write to nothing that the next but one does.
  std::vector<size_t> starts;
  for (int z = 0; z < layout.cells(2) + 2; z += 2) {
    const float level = (std::ceil(grid.first.z) + static_cast<float>(z)) *
                        CellSort::kCellWidth;
    starts.push_back(
        std::ranges::partition_point(
            pool.places, [&](Quad place) { return place[2] < level; }) -
        pool.places.begin());
  }
  for (const size_t parity : {0, 1}) {
    crew.ForEach((starts.size() - parity) / 2, 1, [&](size_t pair) {
      const size_t slab = 2 * pair + parity;
      for (size_t i = starts[slab]; i < starts[slab + 1]; ++i)
        DepositOne(pool, touches, i, grid);
    });
  }
  for (int axis = 0; axis < 3; ++axis) {
    Rows(layout, axis).ForEach(crew, [&](ptrdiff_t i, Cell) {
      grid.velocities[axis][i] /= grid.face_masses[axis][i] + 1e-20F;
    });
  }
  grid.brought = grid.velocities;
}

// Jiang et al., "The Affine Particle-In-Cell Method", 2015; Zhu and Bridson,
// "Animating Sand as a Fluid", 2005.
void Collect(const LiquidGrid& grid, float h, Crew& crew, Pool& pool,
             std::span<Quad> moves) {
  // In 1/s: how fast FLIP forgets what the grid cannot hold.
  constexpr float kCalming = 4;
  const float kept = std::exp(-kCalming * h);
  crew.ForEach(pool.size(), kParticlesInChunk, [&](size_t i) {
    const Vec3 cells = grid.CellsOf(pool.places[i]);
    const uint32_t slot = pool.slots[i];
    moves[i] = pool.velocities[i] * h;
    pool.crowding[slot] = pool.pressures[slot] = 0;
    if (!grid.Holds(cells)) return;
    for (int axis = 0; axis < 3; ++axis) {
      const Tent tent(grid.layout, cells, GridLayout::FaceOffset(axis));
      const Quad flow = tent.Read(grid.velocities[axis]);
      moves[i][axis] =
          flow[3] * h + tent.Read(grid.shifts[axis])[3] * CellSort::kCellWidth;
      float speed = flow[3];
      if (pool.method == LiquidMethod::kFlip) {
        speed += kept *
                 (pool.velocities[i][axis] - tent.Read(grid.brought[axis])[3]);
      } else {
        for (int k = 0; k < 3; ++k)
          pool.gradients[slot * pool.gradient_count + 3 * axis + k] = flow[k];
      }
      pool.velocities[i][axis] = speed;
    }
    const Tent tent(grid.layout, cells, Vec3::All(0.5F));
    // A tent is wider than the kernel that surfaces are made with.
    pool.crowding[slot] = 0.27F + 0.85F * tent.Read(grid.fills)[3];
    float pressure = 0, open = 1e-9F;
    tent.ForEach([&](ptrdiff_t cell, float weight, Vec3 /*way*/) {
      if (grid.fills[cell] < 1e3F * kTrace) return;
      pressure += weight * grid.pressures[cell];
      open += weight;
    });
    pool.pressures[slot] = pressure / (open * pool.density * pool.places[i][3]);
  });
}

}  // namespace kinema::fluid
