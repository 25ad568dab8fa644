#include "core/fluid/sph/pressure.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/fluid/sph/kernel.h"
#include "core/fluid/sph/narrow_gaps.h"

namespace kinema::fluid {
namespace {

constexpr int kMostPressureIterations = 200;
// The matrix's greatest eigenvalue is about 2.5 times its diagonal.
constexpr float kRelaxation = 0.5F;

Quad MoveRow(Quad move, Quad place) {
  return WithLast(move, quad::Sum(move * place));
}

}  // namespace

// Walls that meet overlap, as independent chances do.
void PressureSolver::AddWalls(const SphWork& work, size_t i) {
  const std::span<Touch> touches = work.touches.Of(i);
  std::array<float, WallSearch::kMostContacts> open;
  float left = 1;
  for (size_t k = 0; k < touches.size(); ++k) {
    const float share = ShareInGap(touches[k], touches, work.pool.spacing);
    const WallDensity wall(touches[k].contact.distance / work.pool.spacing);
    densities_[i] += left * share * wall.value;
    open[k] = 1 - std::min(share * wall.value, 0.5F);
    left *= open[k];
    touches[k].slope = share * wall.slope;
  }
  for (size_t k = 0; k < touches.size(); ++k) {
    touches[k].slope *= left / open[k];
    gradients_[i] -= quad::Load(touches[k].contact.normal * touches[k].slope);
  }
}

void PressureSolver::Prepare(const SphWork& work) {
  // Keeps the pressure of a particle with no neighbours finite.
  constexpr float kLeastStiffness = 0.02F;
  const Pool& pool = work.pool;
  const size_t count = pool.size();
  for (auto* rows : {&gradients_, &rows_, &moves_}) rows->resize(count);
  for (auto* numbers : {&densities_, &steps_, &last_plain_})
    numbers->resize(count);
  relief_.assign(count, 0);
  sums_.resize(pool.chunk_count());
  work.crew.ForEach(count, kParticlesInPlainChunk, [&](size_t i) {
    rows_[i] = Quad{1 / pool.places[i][3], 1, 0, 0};
  });
  const bool mixed = std::ranges::any_of(
      pool.portions, [](const Portion& portion) { return portion.mass != 1; });
  pool.ForChunks(work.crew, [&](size_t, size_t begin, size_t end, int) {
    const auto prepare = [&](size_t i, float lightness) {
      const Neighborhood& around = work.neighbors.Around(i);
      densities_[i] = around.density;
      gradients_[i] = quad::Load(around.gradient);
      AddWalls(work, i);
      gradients_[i][3] =
          (quad::Sum(gradients_[i] * gradients_[i]) + kLeastStiffness) *
              rows_[i][0] +
          around.squares * lightness;
    };
    if (mixed) {
      work.neighbors.Multiply(
          rows_.data(), begin, end, [&](size_t i, Quad sum) {
            prepare(i, std::max(sum[0] / (sum[1] + 1e-9F), rows_[i][0]));
          });
    } else {
      for (size_t i = begin; i < end; ++i) prepare(i, 1);
    }
  });
  PrepareCouplings(work);
}

// All the particles on a body push it at once, so each takes it to be lighter
// (Tonge et al., "Mass Splitting for Jitter-Free Parallel Rigid Body
// Simulation", 2012).
void PressureSolver::PrepareCouplings(const SphWork& work) {
  // They push from all sides, and so only this share adds up along any one.
  constexpr float kAlignedShare = 0.25F;
  const float unit = work.pool.unit_mass();
  const std::span<const PushedBody> bodies = work.around.bodies();
  couplings_.clear();
  answers_.resize(bodies.size());
  std::vector<float> totals(bodies.size()), softness;
  for (const Touch* touch : work.touches.yielding()) {
    const WallContact& contact = touch->contact;
    const PushedBody* body = contact.wall->body;
    if (body == nullptr) continue;
    const auto number = static_cast<uint32_t>(body - bodies.data());
    couplings_.push_back({touch->particle, number,
                          WrenchOf(contact.spot - body->center(),
                                   contact.normal * -touch->slope)});
    softness.push_back(
        touch->slope *
        std::sqrt(unit * body->ComplianceAt(contact.spot, contact.normal)));
    totals[number] += softness.back();
  }
  for (size_t k = 0; k < couplings_.size(); ++k) {
    gradients_[couplings_[k].particle][3] +=
        softness[k] *
        std::max(softness[k], kAlignedShare * totals[couplings_[k].body]);
  }
}

void PressureSolver::FindCrowding(const SphWork& work,
                                  std::span<float> growth) {
  const Pool& pool = work.pool;
  const float h = work.around.h();
  work.crew.ForEach(pool.size(), kParticlesInPlainChunk, [&](size_t i) {
    moves_[i] = MoveRow(pool.velocities[i] * h, pool.places[i]);
  });
  pool.ForChunks(work.crew, [&](size_t chunk, size_t begin, size_t end, int) {
    work.neighbors.Multiply(moves_.data(), begin, end, [&](size_t i, Quad sum) {
      growth[i] = GrowthOf(pool, i, sum);
    });
    for (const Touch& touch : work.touches.InChunk(chunk)) {
      growth[touch.particle] +=
          touch.slope * h / pool.spacing *
          Dot(touch.contact.normal, work.around.VelocityOf(touch.contact));
    }
  });
}

void PressureSolver::SetRows(const SphWork& work,
                             std::span<const float> pressures) {
  work.crew.ForEach(pressures.size(), kParticlesInPlainChunk, [&](size_t i) {
    rows_[i] = WithLast(work.pool.places[i], 1) * pressures[i];
  });
}

void PressureSolver::FindMoves(const SphWork& work) {
  const Pool& pool = work.pool;
  pool.ForChunks(work.crew, [&](size_t, size_t begin, size_t end, int) {
    work.neighbors.Multiply(rows_.data(), begin, end, [&](size_t i, Quad sum) {
      const Quad place = pool.places[i];
      const Quad push = place * quad::Spread<3>(sum) - sum -
                        gradients_[i] * quad::Spread<3>(rows_[i]);
      moves_[i] = MoveRow(push / quad::Spread<3>(place), place);
    });
  });
}

void PressureSolver::FindRelief(const SphWork& work) {
  std::ranges::fill(answers_, Nudge());
  for (const auto& [particle, body, wrench] : couplings_) {
    answers_[body] += wrench * rows_[particle][3];
    relief_[particle] = 0;
  }
  for (size_t i = 0; i < answers_.size(); ++i) {
    answers_[i] =
        work.around.bodies()[i].Answer(answers_[i] * work.pool.unit_mass());
  }
  for (const auto& [particle, body, wrench] : couplings_) {
    relief_[particle] += Dot(wrench.move, answers_[body].move) +
                         Dot(wrench.turn, answers_[body].turn);
  }
}

// One projected Jacobi step for each particle, not yet taken.
PressureSolver::Sums PressureSolver::FindSteps(const SphWork& work,
                                               std::span<const float> excess) {
  const Pool& pool = work.pool;
  pool.ForChunks(work.crew, [&](size_t chunk, size_t begin, size_t end, int) {
    Sums sums;
    work.neighbors.Multiply(moves_.data(), begin, end, [&](size_t i, Quad sum) {
      const float stiffness = gradients_[i][3] / kRelaxation;
      const float left = excess[i] + GrowthOf(pool, i, sum) - relief_[i];
      const float error = std::max(left, -rows_[i][3] * stiffness);
      steps_[i] = error / stiffness;
      sums.error += std::abs(error);
      sums.progress += error * steps_[i];
    });
    sums_[chunk] = sums;
  });
  Sums total;
  for (const Sums& sums : sums_) {
    total.error += sums.error;
    total.progress += sums.progress;
  }
  return total;
}

void PressureSolver::Guess(const SphWork& work, std::span<const float> excess,
                           std::span<float> pressures) const {
  work.crew.ForEach(pressures.size(), kParticlesInPlainChunk, [&](size_t i) {
    pressures[i] = std::max(excess[i], 0.0F) * kRelaxation / gradients_[i][3];
  });
}

// With Nesterov's momentum, which starts again whenever the steps grow
// (O'Donoghue and Candès, "Adaptive Restart for Accelerated Gradient Schemes",
// 2015).
int PressureSolver::Solve(const SphWork& work, std::span<const float> excess,
                          Goal goal, std::span<float> pressures) {
  constexpr float kMostGrowth = 1.3F;
  const float allowed = goal.tolerance * static_cast<float>(pressures.size());
  SetRows(work, pressures);
  float last_progress = 0, run = 0;
  int iteration = 1;
  for (;; ++iteration) {
    FindMoves(work);
    FindRelief(work);
    const auto [error, progress] = FindSteps(work, excess);
    if (!(progress > 0) ||
        (iteration >= goal.least_iterations && error <= allowed) ||
        iteration == kMostPressureIterations) {
      break;
    }
    run = progress > kMostGrowth * last_progress ? 0 : run + 1;
    last_progress = progress;
    const float momentum = run / (run + 3);
    work.crew.ForEach(pressures.size(), kParticlesInPlainChunk, [&](size_t i) {
      const float plain = pressures[i] + steps_[i];
      const float gained = run > 0 ? plain - last_plain_[i] : 0;
      last_plain_[i] = plain;
      pressures[i] = std::max(plain + momentum * gained, 0.0F);
      rows_[i] = WithLast(work.pool.places[i], 1) * pressures[i];
    });
  }
  Apply(work);
  return iteration;
}

void PressureSolver::Apply(const SphWork& work) {
  Pool& pool = work.pool;
  const float h = work.around.h();
  work.crew.ForEach(pool.size(), kParticlesInPlainChunk, [&](size_t i) {
    pool.velocities[i] += WithLast(moves_[i], 0) * (1 / h);
  });
  const float unit = pool.unit_mass() * pool.spacing / h;
  for (const Touch* touch : work.touches.yielding()) {
    const Vec3 impulse = touch->contact.normal *
                         (-unit * touch->slope * rows_[touch->particle][3]);
    work.around.Press(touch->contact, impulse);
    if (touch->contact.wall->body != nullptr)
      Seep(*touch, work.touches.Of(touch->particle),
           unit * rows_[touch->particle][3], pool.spacing, work.around);
  }
  work.around.TakePushes();
}

void PressureSolver::Preview(const SphWork& work,
                             std::span<const float> pressures, float share) {
  SetRows(work, pressures);
  FindMoves(work);
  const float rate = share / work.around.h();
  work.crew.ForEach(pressures.size(), kParticlesInPlainChunk, [&](size_t i) {
    work.pool.velocities[i] += WithLast(moves_[i], 0) * rate;
  });
}

}  // namespace kinema::fluid
