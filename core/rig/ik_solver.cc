#include "core/rig/ik_solver.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>

#include "core/base/random.h"
#include "core/rig/ik_geometric.h"
#include "core/rig/ik_jacobian.h"
#include "core/rig/ik_pole.h"

namespace kinema {
namespace {

// A gain in distance that floats cannot tell from none.
constexpr double kNoGain = 1e-7;

class Solver {
 public:
  Solver(IkChain& chain, std::span<const JointValue> posture,
         const IkSettings& settings, Arena& arena)
      : chain_(chain),
        posture_(posture),
        settings_(settings),
        step_(chain, arena),
        before_step_(arena.Allocate<JointValue>(posture.size())),
        kept_(arena.Allocate<JointValue>(posture.size())),
        trial_(arena.Allocate<JointValue>(posture.size())) {}

  int Solve() {
    if (settings_.posture > 0) {
      ApproachPosture(settings_.posture, settings_.most_posture_step);
    }
    for (const IkTarget& target : chain_.targets()) {
      if (target.pole) BendTowardPole(chain_, target);
    }
    Reach();
    if (settings_.settles && chain_.met()) Settle();
    for (size_t i = 0; i < chain_.targets().size(); ++i) {
      if (chain_.targets()[i].pole) FacePole(i);
    }
    return used_;
  }

 private:
  bool IsFirstOrder() const {
    return settings_.method == IkMethod::kJacobianTranspose ||
           settings_.method == IkMethod::kCcd;
  }

  void Save(std::span<JointValue> values) const {
    std::ranges::copy(chain_.values(), values.begin());
  }

  // The count of iterations at which a part of those left will have been used.
  int After(double part) const {
    return used_ +
           static_cast<int>(std::ceil(part * (settings_.iterations - used_)));
  }

  // Returns the largest amount that it moved by.
  float ApproachPosture(float part, float most) {
    chain_.Linearize();
    chain_.StepToward(posture_, step_.amounts());
    for (float& amount : step_.amounts()) amount *= part;
    // Projecting a short step finds the limits that are near, and not all that
    // lie on the way.
    step_.Limit(4 * most);
    step_.ProjectToNullSpace();
    const float largest = step_.Limit(most);
    chain_.Move(step_.amounts());
    return largest;
  }

  void Settle() {
    constexpr int kMostPasses = 64;
    constexpr float kPart = 0.4F, kLongestStep = 0.1F, kSettled = 2e-4F;
    const int limit = After(0.5);
    for (int pass = 0; pass < kMostPasses && used_ < limit; ++pass) {
      Save(kept_);
      const float moved = ApproachPosture(kPart, kLongestStep);
      if (!chain_.met() && !TryClosedForm()) Descend(0, limit);
      if (moved < kSettled || !chain_.met()) return chain_.SetValues(kept_);
    }
  }

  void Reach() {
    if (TryClosedForm()) return;
    const bool restarts = settings_.may_restart && NeedsSearch();
    // With other starts to try, a slow descent is not worth finishing.
    const double hasty = IsFirstOrder() ? 1e-3 : 0.05;
    Descend(restarts ? hasty / 2 : 0, After(0.6));
    if (chain_.met()) return;

    Save(kept_);
    double nearest = chain_.distance();
    const int limit = After(0.85);
    for (int attempt = 0; used_ < limit && (attempt == 0 || restarts);
         ++attempt) {
      if (attempt == 0) {
        // Where limits hold two joints, a small bend comes back to the same
        // place.
        if (restarts && step_.CountHeld() > 1) continue;
        Unbend();
      } else {
        Scatter(attempt);
      }
      const int used_before = used_;
      Descend(restarts ? hasty : 0, limit);
      if (chain_.met()) return;
      // A pose that is hardly nearer is not worth the change.
      const double margin =
          std::min(nearest, 1.0) * (attempt == 0 ? 0.01 : 0.05);
      if (chain_.distance() < nearest - margin) {
        nearest = chain_.distance();
        Save(kept_);
      }
      if (used_ == used_before) break;
    }
    chain_.SetValues(kept_);
    Descend(0, After(0.8));
  }

  bool TryClosedForm() {
    if (settings_.method != IkMethod::kTwoBone) return false;
    used_ = std::max(used_, 1);
    return SolveTwoBone(chain_);
  }

  // A target beyond a chain that can turn straight at it needs no search.
  bool NeedsSearch() const {
    const auto slides = [](const IkLink& link) {
      return link.freedom.kind == JointKind::kSlider;
    };
    const auto near = [&](const IkTarget& target) {
      return target.position_weight == 0 ||
             Distance(target.position, chain_.frame(0).origin) <=
                 chain_.reach();
    };
    return std::ranges::any_of(chain_.links(), slides) ||
           std::ranges::all_of(chain_.targets(), near) ||
           (chain_.targets().size() == 1 &&
            !chain_.links()[0].freedom.is_free());
  }

  // Iterates until the targets are met, the count reaches `limit`, or steps
  // gain less than `least_gain` of the distance.
  void Descend(double least_gain, int limit) {
    const int most_weak_steps = least_gain > 0 && !IsFirstOrder() ? 2 : 5;
    double caution = 0;
    for (int weak = 0; !chain_.met() && used_ < limit && weak < most_weak_steps;
         ++used_) {
      const double before = chain_.distance();
      Save(before_step_);
      if (settings_.method == IkMethod::kCcd) {
        SweepCoordinates(chain_);
      } else {
        StepByJacobian(caution);
      }
      const double gain = before - chain_.distance();
      weak = gain > kNoGain + least_gain * std::min(before, 2.0) ? 0 : weak + 1;
      if (!(gain > 0) && !chain_.met()) chain_.SetValues(before_step_);
    }
  }

  // `caution` is damping that grows while the linear model overrates its steps,
  // as it does near a straight limb.
  void StepByJacobian(double& caution) {
    const double before = chain_.distance();
    chain_.Linearize();
    if (settings_.method == IkMethod::kJacobianTranspose) {
      step_.SetTransposed(caution);
    } else if (settings_.method == IkMethod::kPseudoInverse) {
      // Singular values below this count as zero.
      constexpr double kCutoff = 0.01;
      step_.SetDamped(kCutoff * kCutoff + caution);
    } else {
      // Sugihara, "Solvability-Unconcerned Inverse Kinematics by the
      // Levenberg-Marquardt Method", 2011, but linear in a large error, so that
      // a far target still gets long steps.
      constexpr double kErrorDamping = 0.1;
      const double least = settings_.damping / chain_.unit();
      step_.SetDamped(kErrorDamping * before * before / (1 + before) +
                      least * least + 1e-7 + caution);
    }
    constexpr float kLongestStep = 1;
    step_.Limit(kLongestStep);
    const double predicted = step_.PredictGain();
    chain_.Move(step_.amounts());
    const double gained =
        (before - chain_.distance()) * (before + chain_.distance());
    if (!(gained > 0.25 * std::abs(predicted))) {
      caution = std::max(4 * caution, 0.1 * before);
    } else if (gained > 0.6 * predicted) {
      caution /= 3;
    }
  }

  // A straight limb has no slope toward a target on its own line. This bends
  // each joint a little: away from a limit, or else toward the posture.
  void Unbend() {
    constexpr float kBend = 0.15F;
    chain_.Linearize();
    const std::span<float> amounts = step_.amounts();
    chain_.StepToward(posture_, amounts);
    for (int link = 0; link < std::ssize(chain_.links()); ++link) {
      const int first = chain_.first_axis(link);
      const bool ball = chain_.links()[link].freedom.kind == JointKind::kBall;
      for (int k = first; k < chain_.first_axis(link + 1); ++k) {
        const JointAxis& axis = chain_.axes()[k];
        const bool back =
            axis.high < kBend || (axis.low < -kBend && amounts[k] < -0.01F);
        amounts[k] = back ? -kBend : kBend;
        if (!chain_.Matters(link) || (ball && k == first)) amounts[k] = 0;
      }
    }
    chain_.Move(amounts);
    if (settings_.method != IkMethod::kCcd) return;
    // A sweep starts at the last joint, which would straighten again unless the
    // others have first turned to suit the bend.
    double caution = 0;
    StepByJacobian(caution);
  }

  // The same starts for every solve, so that a result depends on its inputs
  // alone.
  void Scatter(int attempt) {
    Random random(0, 0, 0, attempt);
    for (int link = 0; link < std::ssize(chain_.links()); ++link) {
      const JointFreedom& freedom = chain_.links()[link].freedom;
      JointValue& value = trial_[link] = posture_[link];
      if (!chain_.Matters(link) || freedom.kind == JointKind::kSlider) continue;
      if (freedom.kind == JointKind::kBall) {
        // Ever farther from the posture, which is likelier to look right.
        const float angle = std::min(0.4F * static_cast<float>(attempt), kPi);
        value.turn = AxisAngle(random.Direction(), angle) * value.turn;
      } else {
        for (int k = 0; k < freedom.axis_count(); ++k) {
          const JointRange range = freedom.ranges[k];
          const float at = value.coordinates[k];
          const bool narrow = range.max - range.min <= 2 * kPi;
          // Clear of the limits, where a descent is likeliest to stick.
          value.coordinates[k] =
              Lerp(narrow ? range.min : range.Clamp(at - kPi),
                   narrow ? range.max : range.Clamp(at + kPi),
                   0.5F + 0.4F * random.Signed());
        }
      }
      value = freedom.Clamp(value);
    }
    chain_.SetValues(trial_);
  }

  // The pole gives way to the targets and to the limits.
  void FacePole(size_t index) {
    constexpr int kMostPasses = 16;
    constexpr float kFacing = 1e-3F;
    const IkTarget& target = chain_.targets()[index];
    const double distance = chain_.distance();
    float allowance = target.most_swivel, boldness = 1;
    for (int pass = 0; pass < kMostPasses && boldness > 0.05F; ++pass) {
      const std::optional<float> left = SwivelToPole(chain_, target);
      if (!left || std::min(std::abs(*left), allowance) < kFacing) return;
      Save(kept_);
      Swivel(chain_, index, boldness * std::clamp(*left, -allowance, allowance),
             step_);
      const auto holds = [&] {
        return chain_.met() || chain_.distance() <= distance + 100 * kNoGain;
      };
      if (!holds() && !TryClosedForm()) Descend(0, After(0.5));
      const float gain =
          std::abs(*left) - std::abs(SwivelToPole(chain_, target).value_or(0));
      if (holds() && gain > 0) {
        allowance -= gain;
        if (gain < kFacing / 4) return;
      } else {
        chain_.SetValues(kept_);
        boldness /= 2;
      }
    }
  }

  IkChain& chain_;
  std::span<const JointValue> posture_;
  const IkSettings& settings_;
  JacobianStep step_;
  std::span<JointValue> before_step_, kept_, trial_;
  int used_ = 0;
};

}  // namespace

int SolveIk(IkChain& chain, std::span<const JointValue> posture,
            const IkSettings& settings, Arena& arena) {
  return Solver(chain, posture, settings, arena).Solve();
}

}  // namespace kinema
