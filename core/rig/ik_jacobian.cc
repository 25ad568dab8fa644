#include "core/rig/ik_jacobian.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstring>

namespace kinema {
namespace {

using quad::Quad;
using Pair = double __attribute__((vector_size(16)));

// Rows of doubles are padded to whole pairs.
constexpr int StrideOf(int parts) { return (3 * parts + 1) / 2 * 2; }
constexpr int WorkspaceFor(int parts) {
  return 2 * StrideOf(parts) * (3 * parts + 1);
}

Pair PairAt(const double* at) {
  Pair pair;
  std::memcpy(&pair, at, sizeof(pair));
  return pair;
}

void PutPair(Pair pair, double* at) { std::memcpy(at, &pair, sizeof(pair)); }

// (J J^T + damping I) x = b, over the columns that are added. With a size that
// the compiler knows, its loops unroll and it stays in registers.
template <int kParts>
class NormalEquations {
 public:
  [[gnu::always_inline]] NormalEquations(std::span<const Quad> wanted,
                                         double damping, double* workspace)
      : rows_(3 * (kParts > 0 ? kParts : static_cast<int>(wanted.size()))),
        stride_(StrideOf(rows_ / 3)),
        lower_(workspace),
        factor_(lower_ + rows_ * stride_),
        b_(factor_ + rows_ * stride_),
        x_(b_ + stride_) {
#pragma GCC unroll 6
    for (int i = 0; i < rows_; ++i) {
#pragma GCC unroll 3
      for (int j = 0; j <= i; j += 2)
        PutPair(Pair{j == i ? damping : 0, j + 1 == i ? damping : 0},
                &lower_[i * stride_ + j]);
    }
    Widen(wanted.data(), b_);
    x_[stride_ - 1] = 0;
  }

  [[gnu::always_inline]] void Widen(const Quad* parts,
                                    double* __restrict out) const {
    const auto at = [&](int i) { return i < rows_ ? parts[i / 3][i % 3] : 0; };
#pragma GCC unroll 3
    for (int i = 0; i < rows_; i += 2) PutPair(Pair{at(i), at(i + 1)}, out + i);
  }

  [[gnu::always_inline]] void Add(const double* __restrict column,
                                  double sign) {
#pragma GCC unroll 6
    for (int i = 0; i < rows_; ++i) {
      const double scaled = sign * column[i];
      double* row = &lower_[i * stride_];
#pragma GCC unroll 3
      for (int j = 0; j <= i; j += 2)
        PutPair(PairAt(row + j) + PairAt(column + j) * scaled, row + j);
    }
  }

  // Takes out a column that is to move by `amount` and no more.
  [[gnu::always_inline]] void Settle(const double* __restrict column,
                                     double amount) {
#pragma GCC unroll 3
    for (int i = 0; i < rows_; i += 2)
      PutPair(PairAt(b_ + i) - PairAt(column + i) * amount, b_ + i);
    Add(column, -1);
  }

  // By L D L^T. `factor_` gets L below its diagonal, the reciprocal of D on it,
  // and L D transposed above it.
  [[gnu::always_inline]] void Solve() {
    const int n = stride_;
#pragma GCC unroll 6
    for (int i = 0; i < rows_; ++i) {
      double pivot = lower_[i * n + i], forward = b_[i];
#pragma GCC unroll 6
      for (int j = 0; j < i; ++j) {
        double sum = lower_[i * n + j];
#pragma GCC unroll 6
        for (int k = 0; k < j; ++k)
          sum -= factor_[k * n + i] * factor_[j * n + k];
        const double ratio = sum * factor_[j * n + j];
        factor_[j * n + i] = sum;
        factor_[i * n + j] = ratio;
        pivot -= sum * ratio;
        forward -= ratio * x_[j];
      }
      factor_[i * n + i] = 1 / std::max(pivot, 1e-14);
      x_[i] = forward;
    }
#pragma GCC unroll 6
    for (int i = rows_ - 1; i >= 0; --i) {
      double sum = x_[i] * factor_[i * n + i];
#pragma GCC unroll 6
      for (int j = rows_ - 1; j > i; --j) sum -= factor_[j * n + i] * x_[j];
      x_[i] = sum;
    }
  }

  // Its part of J^T x.
  [[gnu::always_inline]] double AmountFor(const double* column) const {
    Pair sum = PairAt(column) * Pair{x_[0], x_[1]};
#pragma GCC unroll 3
    for (int i = 2; i < rows_; i += 2)
      sum += PairAt(column + i) * Pair{x_[i], x_[i + 1]};
    return sum[0] + sum[1];
  }

 private:
  int rows_, stride_;
  double *lower_, *factor_, *b_, *x_;
};

}  // namespace

JacobianStep::JacobianStep(const IkChain& chain, Arena& arena)
    : chain_(chain),
      amounts_(arena.Allocate<float>(chain.axis_count())),
      free_(arena.Allocate<uint8_t>(chain.axis_count())),
      wanted_(arena.Allocate<Quad>(chain.error().size())),
      columns_(arena.Allocate<double>(
          amounts_.size() * StrideOf(static_cast<int>(wanted_.size())))),
      trial_(arena.Allocate<double>(amounts_.size())),
      workspace_(arena.Allocate<double>(
          WorkspaceFor(static_cast<int>(wanted_.size())))) {
  std::ranges::fill(free_, 1);
}

float JacobianStep::SlopeOf(size_t axis) const {
  const std::span<const Quad> error = chain_.error();
  Quad sum = {};
  for (size_t i = 0; i < error.size(); ++i)
    sum += chain_.jacobian()[axis * error.size() + i] * error[i];
  return quad::Sum(sum);
}

void JacobianStep::FindFreeAxes() {
  constexpr float kTouching = 1e-5F;
  const std::span<const JointAxis> axes = chain_.axes();
  uint8_t* free = free_.data();
  for (size_t k = 0; k < axes.size(); ++k) {
    const bool pressed = (axes[k].high < kTouching && SlopeOf(k) > 0) ||
                         (axes[k].low > -kTouching && SlopeOf(k) <= 0);
    free[k] = pressed ? 0 : 1;
  }
}

// An axis that would pass a limit stops on it, and the others take over its
// share: Baerlocher and Boulic, "An inverse kinematics architecture enforcing
// an arbitrary number of strict priority levels", 2004.
template <int kParts>
void JacobianStep::AddSolutionOf(double damping) {
  constexpr int kMostPasses = 4;
  std::array<double, WorkspaceFor(kParts)> local;
  NormalEquations<kParts> equations(
      wanted_, damping, kParts > 0 ? local.data() : workspace_.data());
  const std::span<const JointAxis> axes = chain_.axes();
  const size_t stride =
      StrideOf(kParts > 0 ? kParts : static_cast<int>(wanted_.size()));
  const auto column = [&](size_t k) { return &columns_[k * stride]; };
  for (size_t k = 0; k < axes.size(); ++k) {
    equations.Widen(&chain_.jacobian()[k * wanted_.size()], column(k));
    if (free_[k] != 0) equations.Add(column(k), 1);
  }
  for (int pass = 1;; ++pass) {
    equations.Solve();
    bool stopped = false;
    for (size_t k = 0; k < axes.size(); ++k) {
      const double amount = amounts_[k] + equations.AmountFor(column(k));
      trial_[k] =
          std::min<double>(std::max<double>(amount, axes[k].low), axes[k].high);
      if (trial_[k] == amount || free_[k] == 0 || pass == kMostPasses) continue;
      equations.Settle(column(k), trial_[k] - amounts_[k]);
      amounts_[k] = static_cast<float>(trial_[k]);
      free_[k] = 0;
      stopped = true;
    }
    if (!stopped) break;
  }
  for (size_t k = 0; k < axes.size(); ++k) {
    if (free_[k] != 0) amounts_[k] = static_cast<float>(trial_[k]);
  }
}

void JacobianStep::AddSolution(double damping) {
  if (wanted_.empty()) {
    for (size_t k = 0; k < amounts_.size(); ++k) {
      const JointAxis& axis = chain_.axes()[k];
      amounts_[k] = std::min(std::max(amounts_[k], axis.low), axis.high);
    }
  } else if (wanted_.size() == 1) {
    AddSolutionOf<1>(damping);
  } else if (wanted_.size() == 2) {
    AddSolutionOf<2>(damping);
  } else {
    AddSolutionOf<0>(damping);
  }
}

void JacobianStep::WantOpposite() {
  const size_t parts = wanted_.size();
  for (size_t i = 0; i < parts; ++i) {
    Quad sum = {};
    for (size_t k = 0; k < amounts_.size(); ++k)
      sum -= chain_.jacobian()[k * parts + i] * amounts_[k];
    wanted_[i] = sum;
  }
}

void JacobianStep::SetDamped(double damping) {
  FindFreeAxes();
  std::ranges::fill(amounts_, 0.0F);
  std::ranges::copy(chain_.error(), wanted_.begin());
  AddSolution(damping);
}

void JacobianStep::SetTransposed(double damping) {
  // Stopping short of the best length breaks steepest descent's zigzag: Raydan
  // and Svaiter, "Relaxed Steepest Descent and Cauchy-Barzilai-Borwein Method",
  // 2002.
  constexpr double kRelaxation = 0.9;
  FindFreeAxes();
  for (size_t k = 0; k < amounts_.size(); ++k)
    amounts_[k] = free_[k] != 0 ? SlopeOf(k) : 0;
  WantOpposite();
  double slope = 0, curvature = 1e-30;
  for (const double amount : amounts_) slope += amount * amount;
  for (const Quad change : wanted_) {
    for (int i = 0; i < 3; ++i) curvature += double{change[i]} * change[i];
  }
  const double length = kRelaxation * slope / (curvature + damping * slope);
  for (size_t k = 0; k < amounts_.size(); ++k) {
    const JointAxis& axis = chain_.axes()[k];
    amounts_[k] = static_cast<float>(std::min<double>(
        std::max<double>(amounts_[k] * length, axis.low), axis.high));
  }
}

// Liegeois, "Automatic Supervisory Control of the Configuration and Behavior
// of Multibody Mechanisms", 1977.
void JacobianStep::ProjectToNullSpace() {
  constexpr double kSmallestSquaredSingularValue = 1e-6;
  std::ranges::fill(free_, 1);
  WantOpposite();
  AddSolution(kSmallestSquaredSingularValue);
}

float JacobianStep::Limit(float most) {
  float largest = 0;
  for (const float amount : amounts_) {
    largest = std::max(largest, std::abs(amount));
  }
  if (largest <= most) return largest;
  for (float& amount : amounts_) amount *= most / largest;
  return most;
}

double JacobianStep::PredictGain() {
  WantOpposite();
  double gain = 0;
  for (size_t i = 0; i < wanted_.size(); ++i) {
    gain -= quad::Sum(wanted_[i] * (2 * chain_.error()[i] + wanted_[i]));
  }
  return gain;
}

}  // namespace kinema
