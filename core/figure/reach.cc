#include "core/figure/reach.h"

#include <algorithm>

#include "core/figure/arm_planner.h"
#include "core/figure/memory.h"

namespace kinema::figure {
namespace {

constexpr int kMostWaypoints = 12;
using StoredPosture = std::array<float, 7>;

struct Reaching {
  using Scalar = float;
  static constexpr std::string_view kName = "reach";

  StoredPosture posture = {};
  // The way that a search found, with the next posture last.
  std::array<StoredPosture, kMostWaypoints> way = {};
  float waypoints = 0;
  // The goal of the last search, which is not searched for twice.
  Vec3 searched_for = Vec3::All(1e9F);
  float searches = 0, seconds_stuck = 0;
  float speed = 0;
  // In the world's units.
  float miss = 0, clearance = 0, strain = 0;
};

Eigen::Map<Posture> Mapped(StoredPosture& stored) {
  return Eigen::Map<Posture>(stored.data());
}

ArmTask TaskOf(const Humanoid& figure, const ReachSettings& settings,
               const Puppet& puppet, const Affine& inward) {
  const PropertyValues& values = puppet.posing.values();
  const float scale = Length(puppet.world.y);
  const Vec3 gravity = puppet.posing.state.nodes[kRoot].properties.Get(
      puppet.posing.model.settings().gravity);
  ArmTask task = {
      .side = settings.side,
      .arm = figure.arm(settings.side),
      .chest = figure.Has(kChest) ? figure.TurnOf(puppet.pose, kChest) : Quat(),
      .most_bend = figure.spine().empty()
                       ? 0
                       : Radians(values.Get(settings.torso_degrees)),
      .clearance = values.Get(settings.clearance) / scale,
      .weight_of_a_kilogram = inward.Vector(gravity) * (scale * scale),
      .load = values.Get(settings.load),
      .shoulder_strength = values.Get(settings.shoulder_strength),
      .elbow_strength = values.Get(settings.elbow_strength),
      .back_strength = values.Get(settings.back_strength),
      .world = puppet.world};
  if (settings.elbow_degrees)
    task.elbow_angle = Radians(values.Get(settings.elbow_degrees));
  for (const int joint : figure.spine())
    task.spine.push_back(puppet.joints[joint].origin);
  task.spine.push_back(
      figure.PlaceOf(puppet.joints, OnSide(kUpperArm, settings.side)));
  return task;
}

// Moves along a searched way, or else down the potential, and searches when
// that sticks. Lengths are the model's.
void AdvanceReach(const ArmPlanner& planner, Vec3 goal, float length,
                  float top_speed, float seconds, std::optional<Random> random,
                  Reaching& state) {
  constexpr float kSecondsToSpeed = 0.2F, kPatience = 0.25F;
  Eigen::Map<Posture> posture = Mapped(state.posture);
  const Vec3 wrist = planner.PoseOf(posture).wrist;
  const float miss = Distance(wrist, goal);
  state.speed =
      std::min(state.speed + top_speed * seconds / kSecondsToSpeed, top_speed);
  if (Distance(goal, state.searched_for) > 0.2F * length) state.waypoints = 0;
  if (state.waypoints > 0) {
    const Posture way =
        Mapped(state.way[static_cast<size_t>(state.waypoints) - 1]) - posture;
    const float turn = 1.5F * state.speed * seconds / length;
    const Posture next =
        posture + way * std::min(turn / (way.norm() + 1e-12F), 1.0F);
    if (way.norm() <= turn) --state.waypoints;
    // An obstacle may have moved.
    if (planner.ClearanceOf(next, length) >= 0) {
      posture = next;
      return;
    }
    state = {.posture = state.posture, .searches = state.searches};
  }
  // It slows as it arrives.
  const float stride =
      std::min({state.speed * seconds, miss,
                std::sqrt(2 * miss * top_speed / kSecondsToSpeed) * seconds});
  posture = planner.Descend(posture, wrist + Normalized(goal - wrist) * stride,
                            3 * top_speed * seconds / length);
  const float gain = miss - Distance(planner.PoseOf(posture).wrist, goal);
  state.seconds_stuck = miss > 0.03F * length && gain < 0.1F * stride
                            ? state.seconds_stuck + seconds
                            : 0;
  if (!random || state.seconds_stuck < kPatience ||
      Distance(goal, state.searched_for) < 0.1F * length)
    return;
  const std::vector<Posture> way = planner.Search(posture, goal, *random);
  state.searched_for = goal;
  state.speed = 0;
  ++state.searches;
  if (way.size() > kMostWaypoints) return;
  state.waypoints = static_cast<float>(way.size());
  for (size_t i = 0; i < way.size(); ++i)
    Mapped(state.way[i]) = way[way.size() - 1 - i];
}

}  // namespace

absl::Status Reach::CheckReferences(const Model& model, int node) const {
  return Scenery::Check(model, node, settings_.avoid);
}

void Reach::AddPieces(int64_t step, Pieces& pieces) const {
  if (index_ == 0) pieces.Add(Memory<Reaching>(step, count_));
}

absl::Status Reach::Apply(const Puppet& puppet) const {
  const Posing& posing = puppet.posing;
  auto& memory = puppet.pieces.Mutable<Memory<Reaching>>();
  if (index_ == 0) memory.Begin(posing);
  const std::optional<Affine> inward = Inverse(puppet.world);
  if (!inward) return absl::OkStatus();
  const int side = settings_.side;
  const Scenery obstacles(posing, settings_.avoid);
  const ArmPlanner planner(TaskOf(*figure_, settings_, puppet, *inward),
                           obstacles);
  const Affine target = *inward * posing.PoseOf(settings_.target);
  const float scale = Length(puppet.world.y),
              weight = posing.values().Get(settings_.weight),
              length = figure_->arm(side).length();

  Reaching& state = memory.now[index_];
  if (memory.step == memory.first_step || weight == 0) {
    // It sets out from where the clips have the arm.
    const Quat upper = figure_->TurnOf(puppet.pose, OnSide(kUpperArm, side));
    const Vec3 swing = ToRotationVector(
        Conjugate(figure_->Has(kChest) ? figure_->TurnOf(puppet.pose, kChest)
                                       : Quat()) *
        upper);
    state = {.posture = {0, 0, 0, swing.x, swing.y, swing.z,
                         AngleBetween(
                             upper, figure_->TurnOf(puppet.pose,
                                                    OnSide(kLowerArm, side)))},
             .searches = state.searches};
  } else {
    const Random random(posing.model.settings().seed,
                        posing.model.node(posing.node).id, posing.state.step,
                        index_);
    AdvanceReach(planner, target.origin, length,
                 posing.values().Get(settings_.speed) / scale,
                 static_cast<float>(1 / posing.model.settings().rate),
                 obstacles.empty() ? std::nullopt : std::optional(random),
                 state);
  }
  const Posture posture = Mapped(state.posture);
  const ArmPose pose = planner.PoseOf(posture);
  const Vec3 strain = planner.StrainOf(posture);
  state.miss = Distance(pose.wrist, target.origin) * scale;
  state.clearance = planner.ClearanceOf(posture, length) * scale;
  state.strain = strain[LargestAxis(strain)];

  const Quat bend =
      FromRotationVector(Vec3{posture[0], posture[1], posture[2]} *
                         (weight / static_cast<float>(std::max<size_t>(
                                       figure_->spine().size(), 1))));
  for (const int joint : figure_->spine())
    TurnJoint(puppet.skeleton, joint, bend, puppet.pose);
  figure_->Set(puppet.pose, OnSide(kUpperArm, side), pose.upper, weight);
  figure_->Set(puppet.pose, OnSide(kLowerArm, side), pose.lower, weight);
  Quat hand = pose.lower;
  if (settings_.orients) {
    constexpr float kMostWristTurn = 1.75F;
    // A hanging hand has its fingers down and its back outward.
    const Quat wanted = Decompose(target).rotation *
                        RotationFromAxes(kUp * Outward(side), -kForward,
                                         -kLeftward * Outward(side));
    hand = Slerp(
        hand, wanted,
        std::min(kMostWristTurn / (AngleBetween(hand, wanted) + 1e-6F), 1.0F) *
            (1 - Ramp(0.1F, 0.6F, state.miss / scale / length)));
  }
  figure_->Set(puppet.pose, OnSide(kHand, side), hand, weight);
  return absl::OkStatus();
}

bool Reach::IsSound(const NodeView& view) const {
  const auto& memory = view.state.pieces.Get<Memory<Reaching>>();
  const auto counts = [](float count) {
    return count >= 0 && count <= kMostWaypoints && count == std::floor(count);
  };
  return memory.IsSound() && counts(memory.before[index_].waypoints) &&
         counts(memory.now[index_].waypoints);
}

void Reach::Look(const NodeView& view, const LookOptions& /*options*/,
                 Arena& /*arena*/, NodeFrame& frame) const {
  const Reaching& state = view.state.pieces.Get<Memory<Reaching>>().now[index_];
  const bool left = settings_.side == kLeft;
  frame.signals.insert(
      frame.signals.end(),
      {{left ? "left_reach_miss" : "right_reach_miss", state.miss},
       {left ? "left_reach_clearance" : "right_reach_clearance",
        state.clearance},
       {left ? "left_reach_strain" : "right_reach_strain", state.strain},
       {left ? "left_reach_searches" : "right_reach_searches",
        state.searches}});
}

}  // namespace kinema::figure
