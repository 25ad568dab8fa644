#include "core/rig/ik_jacobian.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace kinema {
namespace {

// Solves A x = b by L D L^T, given A's lower triangle. `factor` gets L below
// its diagonal, the reciprocal of D on it, and L D transposed above it.
template <int kRows>
void SolveSymmetric(int rows, const double* __restrict a,
                    const double* __restrict b, double* __restrict factor,
                    double* __restrict x) {
  const int n = kRows > 0 ? kRows : rows;
#pragma GCC unroll 6
  for (int i = 0; i < n; ++i) {
    double pivot = a[i * n + i], forward = b[i];
#pragma GCC unroll 6
    for (int j = 0; j < i; ++j) {
      double sum = a[i * n + j];
#pragma GCC unroll 6
      for (int k = 0; k < j; ++k) sum -= factor[k * n + i] * factor[j * n + k];
      const double lower = sum * factor[j * n + j];
      factor[j * n + i] = sum;
      factor[i * n + j] = lower;
      pivot -= sum * lower;
      forward -= lower * x[j];
    }
    factor[i * n + i] = 1 / std::max(pivot, 1e-14);
    x[i] = forward;
  }
#pragma GCC unroll 6
  for (int i = n - 1; i >= 0; --i) {
    double sum = x[i] * factor[i * n + i];
#pragma GCC unroll 6
    for (int j = i + 1; j < n; ++j) sum -= factor[j * n + i] * x[j];
    x[i] = sum;
  }
}

template <int kRows>
[[gnu::always_inline]] inline void AddOuterProduct(
    int rows, const float* __restrict column, double sign,
    double* __restrict lower) {
  const int n = kRows > 0 ? kRows : rows;
#pragma GCC unroll 6
  for (int i = 0; i < n; ++i) {
    const double scaled = sign * column[i];
#pragma GCC unroll 6
    for (int j = 0; j <= i; ++j) lower[i * n + j] += scaled * column[j];
  }
}

}  // namespace

JacobianStep::JacobianStep(const IkChain& chain, Arena& arena)
    : chain_(chain),
      amounts_(arena.Allocate<float>(chain.axis_count())),
      free_(arena.Allocate<uint8_t>(chain.axis_count())),
      wanted_(arena.Allocate<double>(chain.error().size())),
      solution_(arena.Allocate<double>(wanted_.size())),
      normal_(arena.Allocate<double>(wanted_.size() * wanted_.size())),
      factor_(arena.Allocate<double>(normal_.size())) {}

void JacobianStep::FindFreeAxes() {
  constexpr float kTouching = 1e-5F;
  const std::span<const float> error = chain_.error();
  const float* column = chain_.jacobian().data();
  for (size_t k = 0; k < amounts_.size(); ++k, column += error.size()) {
    float slope = 0;
    for (size_t i = 0; i < error.size(); i += 3) {
      slope += column[i] * error[i] + column[i + 1] * error[i + 1] +
               column[i + 2] * error[i + 2];
    }
    const JointAxis& axis = chain_.axes()[k];
    // The slope's sign cannot be predicted, so the rare test comes first.
    const bool pressed = (axis.high < kTouching && slope > 0) ||
                         (axis.low > -kTouching && slope <= 0);
    free_[k] = pressed ? 0 : 1;
    amounts_[k] = pressed ? 0 : slope;
  }
}

// An axis that would pass a limit stops on it, and the others take over its
// share: Baerlocher and Boulic, "An inverse kinematics architecture enforcing
// an arbitrary number of strict priority levels", 2004.
template <int kRows>
void JacobianStep::AddSolutionOf(double damping) {
  constexpr int kMostPasses = 4;
  const int rows = kRows > 0 ? kRows : static_cast<int>(wanted_.size());
  const float* jacobian = chain_.jacobian().data();
  const std::span<const JointAxis> axes = chain_.axes();
  std::fill_n(normal_.data(), rows * rows, 0.0);
  for (int i = 0; i < rows; ++i) normal_[i * rows + i] = damping;
  for (size_t k = 0; k < axes.size(); ++k) {
    if (free_[k] == 0) continue;
    AddOuterProduct<kRows>(rows, jacobian + k * rows, 1, normal_.data());
  }
  const auto amount_of = [&](size_t k) {
    double sum = amounts_[k];
#pragma GCC unroll 6
    for (int i = 0; i < rows; ++i) sum += jacobian[k * rows + i] * solution_[i];
    return sum;
  };
  for (int pass = 1;; ++pass) {
    SolveSymmetric<kRows>(rows, normal_.data(), wanted_.data(), factor_.data(),
                          solution_.data());
    if (pass == kMostPasses) break;
    bool stopped = false;
    for (size_t k = 0; k < axes.size(); ++k) {
      if (free_[k] == 0) continue;
      const double amount = amount_of(k);
      if (amount >= axes[k].low && amount <= axes[k].high) continue;
      const float bound = amount < axes[k].low ? axes[k].low : axes[k].high;
      for (int i = 0; i < rows; ++i) {
        wanted_[i] -= jacobian[k * rows + i] * (bound - amounts_[k]);
      }
      AddOuterProduct<kRows>(rows, jacobian + k * rows, -1, normal_.data());
      amounts_[k] = bound;
      free_[k] = 0;
      stopped = true;
    }
    if (!stopped) break;
  }
  for (size_t k = 0; k < axes.size(); ++k) {
    if (free_[k] == 0) continue;
    amounts_[k] = static_cast<float>(std::min<double>(
        std::max<double>(amount_of(k), axes[k].low), axes[k].high));
  }
}

void JacobianStep::AddSolution(double damping) {
  if (wanted_.size() == 3) return AddSolutionOf<3>(damping);
  if (wanted_.size() == 6) return AddSolutionOf<6>(damping);
  AddSolutionOf<0>(damping);
}

void JacobianStep::WantOpposite() {
  const float* jacobian = chain_.jacobian().data();
  const size_t rows = wanted_.size();
  for (size_t i = 0; i < rows; i += 3) {
    Vec3 sum;
    const float* part = jacobian + i;
    for (size_t k = 0; k < amounts_.size(); ++k, part += rows) {
      sum -= Vec3{part[0], part[1], part[2]} * amounts_[k];
    }
    wanted_[i] = sum.x;
    wanted_[i + 1] = sum.y;
    wanted_[i + 2] = sum.z;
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
  WantOpposite();
  double slope = 0, curvature = 1e-30;
  for (const double amount : amounts_) slope += amount * amount;
  for (const double change : wanted_) curvature += change * change;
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
    gain -= wanted_[i] * (2 * chain_.error()[i] + wanted_[i]);
  }
  return gain;
}

}  // namespace kinema
