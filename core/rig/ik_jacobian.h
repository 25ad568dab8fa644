// Steps for a chain that come from its Jacobian. Each uses the last Linearize,
// and stays within the joints' limits.

#ifndef KINEMA_CORE_RIG_IK_JACOBIAN_H_
#define KINEMA_CORE_RIG_IK_JACOBIAN_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/base/arena.h"
#include "core/base/quad.h"
#include "core/rig/ik_chain.h"

namespace kinema {

class JacobianStep {
 public:
  JacobianStep(const IkChain& chain, Arena& arena);

  // One for each of the chain's axes.
  std::span<float> amounts() { return amounts_; }

  // J^T (J J^T + damping I)^-1 e. As damping goes to zero, this is the
  // pseudo-inverse's step.
  void SetDamped(double damping);

  // Along J^T e, about as far as is best for the damped linear model.
  void SetTransposed(double damping);

  // Takes out of the amounts whatever would move an effector.
  void ProjectToNullSpace();

  // Shortens the step until no amount is larger than `most`, and returns the
  // largest.
  float Limit(float most);

  // How much the linear model says that the squared error will fall.
  double PredictGain();

  // The axes that limits held in the last step.
  ptrdiff_t CountHeld() const { return std::ranges::count(free_, 0); }

 private:
  // Frees each axis but those that the error presses against a limit.
  void FindFreeAxes();
  // Of J^T e.
  float SlopeOf(size_t axis) const;

  // Adds to the free amounts the damped solution for `wanted_`. `kParts` is the
  // length of the error, or 0 if the compiler is not to know it.
  template <int kParts>
  void AddSolutionOf(double damping);
  void AddSolution(double damping);

  // Sets `wanted_` to -J times the amounts.
  void WantOpposite();

  const IkChain& chain_;
  std::span<float> amounts_;
  std::span<uint8_t> free_;
  std::span<quad::Quad> wanted_;
  // The Jacobian and the amounts again, and room for the normal equations.
  std::span<double> columns_, trial_, workspace_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_IK_JACOBIAN_H_
