#include "core/fluid/hybrid/hybrid_solver.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/fluid/grid/diffusion.h"
#include "core/fluid/hybrid/momentum_ledger.h"
#include "core/fluid/hybrid/projection.h"

namespace kinema::fluid {
namespace {

class HybridSolver final : public LiquidSolver {
 public:
  float LongestSubstep(const Pool& pool, float speed) const override {
    constexpr float kLongest = 1.0F / 60, kMostSpacings = 1.2F;
    return std::min({kLongest, kMostSpacings * pool.spacing / (speed + 1e-9F),
                     0.25F * std::sqrt(pool.spacing / (pool.gravity + 1e-9F))});
  }

  void Advance(Pool& pool, Surroundings& around, Crew& crew) override {
    // In spacings. Nearer to a wall, particles would count for too little.
    constexpr float kSkin = 0.4F;
    cells_.Sort(pool, crew);
    pool.Accelerate(around.time(), around.h(), crew);
    touches_.Find(pool, around, CellSort::kCellWidth, crew);
    grid_.Surround(pool, cells_.keys());
    Deposit(pool, touches_, crew, grid_);
    obstacles_.Find(around, grid_.layout, grid_.placement, &grid_.fills, crew);

    const HybridWork work = {grid_, pool, obstacles_, around, crew};
    ledger_.Open(work);
    projection_.Prepare(work);
    projection_.Project(work);
    const bool viscous = Thicken(work);
    if (viscous) projection_.Project(work);
    projection_.EvenOut(work);
    NoteClosingSpeed(work);
    for (int axis = 0; axis < 3; ++axis) Extend(work, axis);
    ledger_.Close(work, viscous);

    moves_.resize(pool.size());
    Collect(grid_, around.h(), crew, pool, moves_);
    BreakUpClumps(pool);
    touches_.Move(moves_, kSkin, pool, around, crew);
  }

 private:
  // Liquids that share a grid share their mean viscosity. Returns whether that
  // is enough to matter.
  bool Thicken(const HybridWork& work) {
    const Pool& pool = work.pool;
    Crew& crew = work.crew;
    constexpr float kLeastRatio = 1e-4F;
    float viscosity = 0, mass = 0;
    for (const Portion& portion : pool.portions) {
      viscosity += portion.viscosity * static_cast<float>(portion.count);
      mass += portion.mass * static_cast<float>(portion.count);
    }
    const float width = grid_.placement.spacing;
    const float ratio =
        viscosity / (mass * pool.density) * work.around.h() / (width * width);
    if (ratio < kLeastRatio) return false;
    for (int axis = 0; axis < 3; ++axis) {
      std::vector<FaceRole>& roles = diffusion_.Begin(grid_.layout);
      Rows(grid_.layout, kCenters).ForEach(crew, [&](ptrdiff_t i, Cell) {
        if (!work.IsWet(axis, i)) return;
        roles[i] = obstacles_.openings()[axis][i] > 0 ? FaceRole::kFree
                                                      : FaceRole::kFixed;
      });
      for (const Barrier& barrier : obstacles_.barriers()) {
        if (barrier.axis != axis || work.IsWet(axis, barrier.face) ||
            barrier.contact.wall->grip < 0.5F) {
          continue;
        }
        roles[barrier.face] = FaceRole::kFixed;
        grid_.velocities[axis][barrier.face] = barrier.velocity / pool.spacing;
      }
      diffusion_.Apply(axis, ratio, crew, grid_.velocities[axis]);
    }
    return true;
  }

  // The grid cannot see into a crevice narrower than a cell, where particles
  // would gather without end.
  void BreakUpClumps(const Pool& pool) {
    constexpr size_t kMostInCell = 12;
    // In spacings, for each particle too many.
    constexpr float kPush = 0.15F, kMostPush = 1;
    const std::span<const uint64_t> keys = cells_.keys();
    for (size_t first = 0, end = 0; first < pool.size(); first = end) {
      while (end < pool.size() && keys[end] == keys[first]) ++end;
      if (end - first <= kMostInCell) continue;
      Vec3 middle;
      for (size_t i = first; i < end; ++i)
        middle += quad::Store(pool.places[i]) / static_cast<float>(end - first);
      const float push = std::min(
          kPush * static_cast<float>(end - first - kMostInCell), kMostPush);
      for (size_t i = first; i < end; ++i) {
        if (touches_.Of(i).empty()) continue;
        moves_[i] += quad::Load(
            Normalized(quad::Store(pool.places[i]) - middle, {}) * push);
      }
    }
  }

  void NoteClosingSpeed(const HybridWork& work) {
    Pool& pool = work.pool;
    float closing =
        Rows(grid_.layout, kCenters)
            .Greatest(
                work.crew,
                [&](ptrdiff_t i, Cell) {
                  float most = 0;
                  for (int axis = 0; axis < 3 && work.IsLiquid(i); ++axis) {
                    const Field& speeds = grid_.velocities[axis];
                    most = std::max(
                        most,
                        speeds[i] - speeds[i + grid_.layout.stride(axis)]);
                  }
                  return most;
                }) *
        pool.spacing;
    for (size_t chunk = 0; chunk < pool.chunk_count(); ++chunk) {
      for (const Touch& touch : touches_.InChunk(chunk)) {
        closing = std::max(
            closing, Dot(touch.contact.normal,
                         work.around.VelocityOf(touch.contact) -
                             quad::Store(pool.velocities[touch.particle]) *
                                 pool.spacing));
      }
    }
    pool.report.closing_speed = closing;
  }

  // Particles by the surface also read faces that no pressure has held up, so
  // those change as their wet neighbours have. Taking the neighbours' speeds
  // would keep spray from leaving.
  void Extend(const HybridWork& work, int axis) {
    Crew& crew = work.crew;
    const GridLayout& layout = grid_.layout;
    Field &speeds = grid_.velocities[axis], &shifts = grid_.shifts[axis];
    const Field& brought = grid_.brought[axis];
    const Rows cells(layout, kCenters);
    known_.assign(layout.size(), 0);
    cells.ForEach(crew,
                  [&](ptrdiff_t i, Cell) { known_[i] = work.IsWet(axis, i); });
    // The second layer is only of those that lie diagonally from the liquid.
    for (const int needed : {1, 2}) {
      before_ = known_;
      cells.ForEach(crew, [&](ptrdiff_t i, Cell) {
        if (before_[i] != 0 || grid_.face_masses[axis][i] == 0) return;
        float change = 0, shift = 0;
        int count = 0;
        for (int across = 0; across < 3; ++across) {
          for (const ptrdiff_t j :
               {i - layout.stride(across), i + layout.stride(across)}) {
            if (before_[j] == 0) continue;
            change += speeds[j] - brought[j];
            shift += shifts[j];
            ++count;
          }
        }
        if (count < needed) return;
        speeds[i] = brought[i] + change / static_cast<float>(count);
        shifts[i] = shift / static_cast<float>(count);
        known_[i] = 1;
      });
    }
  }

  CellSort cells_;
  Touches touches_;
  LiquidGrid grid_;
  Obstacles obstacles_;
  LiquidProjection projection_;
  MomentumLedger ledger_;
  Diffusion diffusion_;
  std::vector<uint8_t> known_, before_;
  BulkArray<Quad> moves_;
};

}  // namespace

std::unique_ptr<LiquidSolver> MakeHybridSolver() {
  return std::make_unique<HybridSolver>();
}

}  // namespace kinema::fluid
