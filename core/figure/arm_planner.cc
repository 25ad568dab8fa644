#include "core/figure/arm_planner.h"

#include <algorithm>

#include "Eigen/Cholesky"

namespace kinema::figure {
namespace {

constexpr float kStraightest = 0.1F, kMostFolded = 2.6F;

Vec3 PartOf(const Posture& posture, int first) {
  return {posture[first], posture[first + 1], posture[first + 2]};
}

}  // namespace

ArmPlanner::ArmPlanner(ArmTask task, const Scenery& obstacles)
    : task_(std::move(task)),
      obstacles_(obstacles),
      scale_(Length(task_.world.y)),
      thickness_(0.09F * task_.arm.length()) {}

ArmPose ArmPlanner::PoseOf(const Posture& posture) const {
  const size_t bones = task_.spine.size() - 1;
  const Quat share = FromRotationVector(
      PartOf(posture, 0) / static_cast<float>(std::max<size_t>(bones, 1)));
  ArmPose pose = {.shoulder = task_.spine[0]};
  Quat bend;
  for (size_t i = 0; i < bones; ++i) {
    bend = share * bend;
    pose.shoulder += Rotate(bend, task_.spine[i + 1] - task_.spine[i]);
  }
  const Vec3 across = Rotate(bend * task_.chest, kLeftward);
  pose.neck =
      pose.shoulder - across * Dot(pose.shoulder - task_.spine[0], across);
  pose.upper = bend * task_.chest * FromRotationVector(PartOf(posture, 3));
  pose.lower = pose.upper * AxisAngle(kLeftward, -posture[6]);
  pose.elbow = pose.shoulder - Rotate(pose.upper, kUp) * task_.arm.upper;
  pose.wrist = pose.elbow - Rotate(pose.lower, kUp) * task_.arm.lower;
  return pose;
}

Vec3 ArmPlanner::ProbeOf(const ArmPose& pose, int probe) const {
  constexpr int kOnUpper = 4;
  // The last lie in the hand.
  return probe < kOnUpper ? Lerp(pose.shoulder, pose.elbow,
                                 static_cast<float>(probe + 1) / kOnUpper)
                          : Lerp(pose.elbow, pose.wrist,
                                 static_cast<float>(probe + 1 - kOnUpper) / 5);
}

float ArmPlanner::ClearanceOf(const Posture& posture, float reach) const {
  const ArmPose pose = PoseOf(posture);
  float least = (reach + thickness_) * scale_;
  for (int probe = 0; probe < kProbes; ++probe)
    least =
        obstacles_.DistanceTo(task_.world.Point(ProbeOf(pose, probe)), least);
  return least / scale_ - thickness_;
}

Vec3 ArmPlanner::StrainOf(const Posture& posture) const {
  constexpr float kUpperArmMass = 2, kLowerArmMass = 1.5F, kTrunkMass = 35;
  const ArmPose pose = PoseOf(posture);
  const auto torque = [&](Vec3 joint, float upper, float trunk) {
    const Vec3 moment =
        (pose.wrist - joint) * task_.load +
        (Lerp(pose.elbow, pose.wrist, 0.68F) - joint) * kLowerArmMass +
        (Lerp(pose.shoulder, pose.elbow, 0.44F) - joint) * upper +
        (pose.neck - joint) * (0.6F * trunk);
    return Cross(moment, task_.weight_of_a_kilogram);
  };
  // An elbow is strongest at a right angle.
  return {
      Length(torque(pose.shoulder, kUpperArmMass, 0)) / task_.shoulder_strength,
      std::abs(Dot(torque(pose.elbow, 0, 0), Rotate(pose.upper, kLeftward))) /
          (task_.elbow_strength * (0.5F + 0.5F * std::sin(posture[6]))),
      Length(torque(task_.spine[0], kUpperArmMass, kTrunkMass)) /
          task_.back_strength};
}

ArmPlanner::Residuals ArmPlanner::ResidualsOf(const Posture& posture,
                                              const Posture& from, Vec3 goal,
                                              float inertia) const {
  const ArmPose pose = PoseOf(posture);
  const float length = task_.arm.length();
  Residuals residuals = Residuals::Zero();
  int row = 0;
  const auto add = [&](Vec3 three) {
    for (int axis = 0; axis < 3; ++axis) residuals[row++] = three[axis];
  };
  add((pose.wrist - goal) * (60 / length));
  add(StrainOf(posture) * 2);
  for (int probe = 0; probe < kProbes; ++probe) {
    const float gap =
        obstacles_.DistanceTo(task_.world.Point(ProbeOf(pose, probe)),
                              (task_.clearance + thickness_) * scale_) /
            scale_ -
        thickness_;
    // It is steep near the skin, and goes on rising inside.
    const float depth = 1 - gap / task_.clearance;
    residuals[row++] = depth * depth * (1 + 4 * depth);
  }
  for (const Vec3 point :
       {pose.elbow, Lerp(pose.elbow, pose.wrist, 0.5F), pose.wrist})
    residuals[row++] =
        std::max(1 - ProximityToSegment(task_.spine[0], pose.neck, 0, point)
                             .distance /
                         (0.33F * length),
                 0.0F) *
        4;
  if (task_.elbow_angle) {
    const Vec3 line = Normalized(pose.wrist - pose.shoulder),
               out = Cross(line, Rotate(pose.upper, kLeftward)) * -1.0F;
    const Vec3 down = Normalized(Cross(
                   line, Cross(Rotate(task_.chest, {0, -1, -0.1F}), line))),
               side = Cross(line, down) * Outward(task_.side);
    residuals[row] =
        8 * std::remainder(
                std::atan2(Dot(out, side), Dot(out, down)) - *task_.elbow_angle,
                2 * kPi);
  }
  const Posture stiffness =
      (Posture() << 2.2F, 1.5F, 3, 0.1F, 0.3F, 0.15F, 0.1F).finished();
  residuals.segment<7>(row + 1) = stiffness.cwiseProduct(posture);
  residuals.tail<7>() = inertia * (posture - from);
  return residuals;
}

Posture ArmPlanner::Limited(Posture posture) const {
  if (const float bend = posture.head<3>().norm(); bend > task_.most_bend)
    posture.head<3>() *= task_.most_bend / bend;
  if (const float swing = posture.segment<3>(3).norm(); swing > kPi)
    posture.segment<3>(3) *= kPi / swing;
  posture[6] = std::clamp(posture[6], kStraightest, kMostFolded);
  return posture;
}

Posture ArmPlanner::Descend(const Posture& from, Vec3 goal,
                            float most_turn) const {
  constexpr float kNudge = 1e-3F;
  const bool is_free = !std::isfinite(most_turn);
  // What it takes to move keeps a small step from using up the turn on ease
  // alone.
  const float inertia = is_free ? 0 : 0.6F / std::sqrt(most_turn);
  Posture posture = Limited(from);
  Residuals residuals = ResidualsOf(posture, from, goal, inertia);
  float damping = 0.1F;
  for (int iteration = 0; iteration < (is_free ? 30 : 4); ++iteration) {
    Eigen::Matrix<float, Residuals::RowsAtCompileTime, 7> slopes;
    for (int i = 0; i < 7; ++i)
      slopes.col(i) = (ResidualsOf(posture + Posture::Unit(i) * kNudge, from,
                                   goal, inertia) -
                       residuals) /
                      kNudge;
    // What presses on a limit is left out, so that the rest make up for it.
    const Posture downhill = -slopes.transpose().lazyProduct(residuals);
    if (posture.head<3>().norm() >= 0.999F * task_.most_bend &&
        downhill.head<3>().dot(posture.head<3>()) >= 0) {
      const Eigen::Vector3f bent = posture.head<3>().normalized();
      slopes.leftCols<3>() -=
          (slopes.leftCols<3>().lazyProduct(bent) * bent.transpose()).eval();
      if (task_.most_bend == 0) slopes.leftCols<3>().setZero();
    }
    if (posture[6] <= kStraightest && downhill[6] < 0) slopes.col(6).setZero();
    const Eigen::Matrix<float, 7, 7> curvature =
        slopes.transpose().lazyProduct(slopes);
    for (int tries = 0; tries < 6; ++tries, damping *= 8) {
      Posture change =
          posture - from -
          (curvature + damping * Eigen::Matrix<float, 7, 7>::Identity())
              .ldlt()
              .solve(slopes.transpose().lazyProduct(residuals).eval());
      if (change.norm() > most_turn) change *= most_turn / change.norm();
      const Posture next = Limited(from + change);
      const Residuals after = ResidualsOf(next, from, goal, inertia);
      if (!(after.squaredNorm() < residuals.squaredNorm())) continue;
      posture = next;
      residuals = after;
      damping /= 4;
      break;
    }
  }
  return posture;
}

Posture ArmPlanner::RandomPosture(Random& random) const {
  Posture posture;
  for (int i = 0; i < 6; ++i)
    posture[i] = random.Signed() * (i < 3 ? 0.6F * task_.most_bend : 1.8F);
  posture[6] = random.Uniform() * kMostFolded;
  return Limited(posture);
}

bool ArmPlanner::IsClearBetween(const Posture& from, const Posture& to) const {
  constexpr float kStride = 0.05F;
  const int count = static_cast<int>((to - from).norm() / kStride) + 1;
  for (int i = count; i > 0; --i) {
    if (ClearanceOf(from + (to - from) * (static_cast<float>(i) /
                                          static_cast<float>(count)),
                    task_.clearance) < task_.clearance / 8)
      return false;
  }
  return true;
}

// Kuffner and LaValle, "RRT-Connect", 2000.
std::vector<Posture> ArmPlanner::Connect(const Posture& from, const Posture& to,
                                         Random& random) const {
  constexpr int kMostTries = 1500;
  constexpr float kBranch = 0.4F;
  using Tree = std::vector<std::pair<Posture, int>>;
  std::array<Tree, 2> trees = {Tree{{from, -1}}, Tree{{to, -1}}};
  const auto grow = [&](Tree& tree, const Posture& toward) {
    const auto nearest = std::ranges::min_element(
        tree, {},
        [&](const auto& node) { return (node.first - toward).squaredNorm(); });
    const Posture way = toward - nearest->first,
                  next = way.norm() > kBranch
                             ? Posture(nearest->first +
                                       way * (kBranch / way.norm()))
                             : toward;
    if (!IsClearBetween(nearest->first, next)) return false;
    tree.emplace_back(next, nearest - tree.begin());
    return true;
  };
  for (int i = 0; i < kMostTries; ++i) {
    Tree &one = trees[i % 2], &other = trees[1 - i % 2];
    if (!grow(one, RandomPosture(random))) continue;
    while (grow(other, one.back().first) &&
           other.back().first != one.back().first) {
    }
    if (other.back().first != one.back().first) continue;
    std::vector<Posture> way;
    for (const Tree& tree : trees) {
      std::ranges::reverse(way);
      for (int node = static_cast<int>(tree.size()) - 1; node >= 0;
           node = tree[node].second)
        way.push_back(tree[node].first);
    }
    return way;
  }
  return {};
}

std::vector<Posture> ArmPlanner::Search(const Posture& from, Vec3 goal,
                                        Random& random) const {
  constexpr int kStarts = 24;
  const auto miss = [&](const Posture& posture) {
    return Distance(PoseOf(posture).wrist, goal);
  };
  std::vector<std::pair<float, Posture>> ends;
  for (int i = 0; i < kStarts; ++i) {
    const Posture end = Descend(RandomPosture(random), goal, kInfinity);
    if (miss(end) < miss(from) / 2 && IsClearBetween(end, end))
      ends.emplace_back(ResidualsOf(end, from, goal, 0.2F).squaredNorm(), end);
  }
  if (ends.empty()) return {};
  const std::vector<Posture> way =
      Connect(from,
              std::ranges::min_element(
                  ends, {}, [](const auto& end) { return end.first; })
                  ->second,
              random);
  std::vector<Posture> short_way;
  for (size_t at = 0; at + 1 < way.size();) {
    size_t next = way.size() - 1;
    while (next > at + 1 && !IsClearBetween(way[at], way[next])) --next;
    short_way.push_back(way[at = next]);
  }
  return short_way;
}

}  // namespace kinema::figure
