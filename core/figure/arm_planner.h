// Finds postures of a torso and an arm that reach a point, and ways between
// them.

#ifndef KINEMA_CORE_FIGURE_ARM_PLANNER_H_
#define KINEMA_CORE_FIGURE_ARM_PLANNER_H_

#include <array>
#include <optional>
#include <vector>

#include "Eigen/Core"
#include "core/base/random.h"
#include "core/figure/humanoid.h"
#include "core/figure/scenery.h"

namespace kinema::figure {

// Rotation vectors of the torso and of the shoulder, then the bend of the
// elbow.
using Posture = Eigen::Matrix<float, 7, 1>;

struct ArmPose {
  Vec3 neck, shoulder, elbow, wrist;
  Quat upper, lower;
};

// All in the model's space, for one step.
struct ArmTask {
  int side = kRight;
  Limb arm;
  // The joints of the spine, which share the torso's turn, and then the
  // shoulder.
  std::vector<Vec3> spine;
  Quat chest;
  float most_bend = 0;
  std::optional<float> elbow_angle;
  float clearance = 0;
  // In newtons, and newtons times the model's unit.
  Vec3 weight_of_a_kilogram;
  float load = 0, shoulder_strength = 1, elbow_strength = 1, back_strength = 1;
  Affine world;
};

class ArmPlanner {
 public:
  ArmPlanner(ArmTask task, const Scenery& obstacles);

  ArmPose PoseOf(const Posture& posture) const;
  // From the arm's skin to the nearest obstacle, up to `reach`.
  float ClearanceOf(const Posture& posture, float reach) const;
  // The shares of their strength that shoulder, elbow and back use. Lee, Wei,
  // Zhao and Badler, "Strength Guided Motion", 1990.
  Vec3 StrainOf(const Posture& posture) const;

  // Descends a potential that draws the wrist to `goal`, pushes the limb from
  // obstacles and eases the strain, and stays within `most_turn` of `from`.
  // Khatib, "Real-Time Obstacle Avoidance for Manipulators and Mobile Robots",
  // 1986.
  Posture Descend(const Posture& from, Vec3 goal, float most_turn) const;

  // Postures, after `from`, between which the arm is clear and that end nearer
  // to the goal. Empty if none are found.
  std::vector<Posture> Search(const Posture& from, Vec3 goal,
                              Random& random) const;

 private:
  static constexpr int kProbes = 12;
  using Residuals = Eigen::Matrix<float, 3 + kProbes + 3 + 3 + 1 + 7 + 7, 1>;

  Vec3 ProbeOf(const ArmPose& pose, int probe) const;
  Residuals ResidualsOf(const Posture& posture, const Posture& from, Vec3 goal,
                        float inertia) const;
  Posture Limited(Posture posture) const;
  Posture RandomPosture(Random& random) const;
  bool IsClearBetween(const Posture& from, const Posture& to) const;
  std::vector<Posture> Connect(const Posture& from, const Posture& to,
                               Random& random) const;

  ArmTask task_;
  const Scenery& obstacles_;
  float scale_, thickness_;
};

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_ARM_PLANNER_H_
