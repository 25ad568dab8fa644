#include "core/fluid/sph/sph_solver.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/fluid/sph/kernel.h"
#include "core/fluid/sph/pressure.h"
#include "core/fluid/sph/tension.h"
#include "core/fluid/sph/viscosity.h"

namespace kinema::fluid {
namespace {

class SphSolver final : public LiquidSolver {
 public:
  float LongestSubstep(const Pool& pool, float speed) const override {
    // In spacings: the most that a particle may go, and fall from rest.
    constexpr float kMostTravel = 0.6F, kMostFall = 0.004F;
    constexpr float kLongest = 1.0F / 60;
    return std::min(
        {kLongest, kMostTravel * pool.spacing / (speed + 1e-9F),
         std::sqrt(2 * kMostFall * pool.spacing / (pool.gravity + 1e-9F)),
         LongestSubstepForTension(pool)});
  }

  void Advance(Pool& pool, Surroundings& around, Crew& crew) override {
    // In spacings. Pressure alone keeps particles farther than this from walls.
    constexpr float kSkin = 0.12F;
    const SphWork work = {pool, neighbors_, touches_, around, crew};
    cells_.Sort(pool, crew);
    touches_.Find(pool, around, WallDensity::kReach, crew);
    neighbors_.Find(pool, cells_, touches_, crew);
    pressure_.Prepare(work);
    excess_.resize(pool.size());
    pressures_.resize(pool.size());
    NoteDensities(work);

    StopConverging(work);
    Recall(work);
    AddForces(work);
    KeepDensity(work);

    moves_.resize(pool.size());
    crew.ForEach(pool.size(), kParticlesInPlainChunk, [&](size_t i) {
      moves_[i] = pool.velocities[i] * around.h();
    });
    touches_.Move(moves_, kSkin, pool, around, crew);
  }

 private:
  static float SquaredSpeedIn(const SphWork& work) {
    const float speed = work.pool.spacing / work.around.h();
    return speed * speed;
  }

  void Recall(const SphWork& work) {
    const float factor = 1 / SquaredSpeedIn(work);
    work.crew.ForEach(pressures_.size(), kParticlesInPlainChunk, [&](size_t i) {
      pressures_[i] = work.pool.pressures[work.pool.slots[i]] * factor *
                      work.pool.places[i][3];
    });
  }

  // A running mean keeps the weight that a particle bears. The last pressure
  // alone would repeat each correction, and make a deep liquid bounce.
  void Remember(const SphWork& work) const {
    constexpr float kNewShare = 0.2F;
    const float factor = SquaredSpeedIn(work);
    work.crew.ForEach(pressures_.size(), kParticlesInPlainChunk, [&](size_t i) {
      float& kept = work.pool.pressures[work.pool.slots[i]];
      kept = Lerp(kept, pressures_[i] * factor / work.pool.places[i][3],
                  kNewShare);
    });
  }

  void NoteDensities(const SphWork& work) {
    Pool& pool = work.pool;
    sums_.resize(pool.chunk_count());
    pool.ForChunks(work.crew, [&](size_t chunk, size_t begin, size_t end, int) {
      float sum = 0;
      for (size_t i = begin; i < end; ++i) {
        sum += std::max(pressure_.densities()[i] - 1, 0.0F);
        pool.crowding[pool.slots[i]] = neighbors_.Around(i).density;
      }
      sums_[chunk] = sum;
    });
    pool.report.density_error =
        std::max(pool.report.density_error,
                 std::accumulate(sums_.begin(), sums_.end(), 0.0F) /
                     static_cast<float>(pool.size()));
  }

  // Particles with room to spare may close in.
  void StopConverging(const SphWork& work) {
    constexpr float kSlack = 0.01F;
    Pool& pool = work.pool;
    pressure_.FindCrowding(work, excess_);
    work.crew.ForEach(pool.size(), kParticlesInPlainChunk, [&](size_t i) {
      excess_[i] += std::min(pressure_.densities()[i] - 1 + kSlack, 0.0F);
    });
    pressure_.Guess(work, excess_, pressures_);
    pool.report.iterations += static_cast<float>(
        pressure_.Solve(work, excess_, {2 * pool.tolerance}, pressures_));
  }

  // A thick liquid must feel its weight and its pressure together, or walls
  // would drag on a fall that never happens.
  void AddForces(const SphWork& work) {
    Pool& pool = work.pool;
    const bool stiff = Viscosity::IsStiff(work);
    if (!stiff) pool.report.closing_speed = viscosity_.Apply(work);
    pool.Accelerate(work.around.time(), work.around.h(), work.crew);
    ApplyTension(cells_, work.around.h(), work.crew, pool);
    if (!stiff) return;
    pressure_.Preview(work, pressures_, 1);
    pool.report.closing_speed = viscosity_.Apply(work);
    pressure_.Preview(work, pressures_, -1);
  }

  void KeepDensity(const SphWork& work) {
    // What is mended at once is also speed that particles fly off with.
    constexpr float kMendedShare = 0.8F, kMostMended = 0.02F;
    Pool& pool = work.pool;
    pressure_.FindCrowding(work, excess_);
    work.crew.ForEach(pool.size(), kParticlesInPlainChunk, [&](size_t i) {
      const float error = pressure_.densities()[i] - 1;
      excess_[i] += std::min({error, kMendedShare * error, kMostMended});
    });
    pool.report.iterations += static_cast<float>(
        pressure_.Solve(work, excess_, {pool.tolerance, 3}, pressures_));
    Remember(work);
  }

  CellSort cells_;
  Touches touches_;
  Neighbors neighbors_;
  PressureSolver pressure_;
  Viscosity viscosity_;
  std::vector<float> excess_, pressures_, sums_;
  BulkArray<Quad> moves_;
};

}  // namespace

std::unique_ptr<LiquidSolver> MakeSphSolver() {
  return std::make_unique<SphSolver>();
}

}  // namespace kinema::fluid
