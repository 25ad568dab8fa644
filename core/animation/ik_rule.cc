#include "core/animation/ik_rule.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <span>

#include "core/base/status.h"

namespace kinema {
namespace {

// How fast joints move on their own account, in radians a second: back to the
// posture, round to a pole, and on to a solution that has moved abruptly.
constexpr float kPostureSpeed = 1.5F;
constexpr float kSwivelSpeed = 4;
constexpr float kCatchUpSpeed = 6;

template <typename T>
std::span<T> Part(std::vector<T>& records, int first, size_t count) {
  return std::span(records).subspan(first, count);
}

// One group's solve at one step.
class GroupSolve {
 public:
  GroupSolve(const IkGroup& group, const Puppet& puppet, IkState& state)
      : group_(group),
        puppet_(puppet),
        properties_(puppet.posing.values()),
        seconds_(static_cast<float>(1 / puppet.posing.model.settings().rate)),
        record_(state.groups[group.first_records.groups]),
        joints_(Part(state.joints, group.first_records.joints,
                     group.joints.size())),
        joints_before_(Part(state.joints_before, group.first_records.joints,
                            group.joints.size())),
        goals_(
            Part(state.goals, group.first_records.goals, group.goals.size())),
        goals_before_(Part(state.goals_before, group.first_records.goals,
                           group.goals.size())),
        links_(puppet.scratch.Allocate<IkLink>(group.joints.size())),
        targets_(puppet.scratch.Allocate<IkTarget>(group.goals.size())),
        given_(puppet.scratch.Allocate<JointValue>(group.joints.size())),
        start_(puppet.scratch.Allocate<JointValue>(group.joints.size())),
        values_(puppet.scratch.Allocate<JointValue>(group.joints.size())) {}

  absl::Status Run() {
    BeginStep();
    ReadWeights();
    const int parent = puppet_.skeleton.parents[group_.joints[0].index];
    to_world_ = parent == kNoJoint ? puppet_.world
                                   : puppet_.world * puppet_.joints[parent];
    const std::optional<Affine> from_world = Inverse(to_world_);
    // What is scaled to nothing cannot reach.
    if (weight_ == 0 || !from_world) return absl::OkStatus();

    const bool continues = record_.solved_before != 0 && !HasJumped();
    ReadJoints(continues);
    for (size_t i = 0; i < targets_.size(); ++i) {
      std::construct_at(&targets_[i], ReadTarget(group_.goals[i], *from_world));
    }
    if (heaviest_goals_ != weighted_goals_) BlendLighterTargets(continues);
    IkChain chain(links_, targets_, values_, puppet_.scratch);
    // Beyond this, the squares in a solve overflow.
    constexpr double kFarthest = 1e15;
    if (!(chain.distance() * std::max(chain.unit(), 1.0F) < kFarthest)) {
      return InField("ik",
                     Invalid("has a target too far away for the chain's size"));
    }
    const float most_change = continues ? AllowedChange(chain) : kInfinity;
    AimPoles(chain, most_change < kInfinity);
    IkSettings settings = ReadSettings(continues);
    settings.may_restart = most_change == kInfinity;
    settings.iterations -= static_cast<int>(record_.iterations);
    record_.iterations += SolveIk(chain, given_, settings, puppet_.scratch);
    if (most_change < kInfinity) HoldBack(chain, most_change);
    Commit(chain);
    return absl::OkStatus();
  }

 private:
  void BeginStep() {
    if (const int64_t step = puppet_.posing.state.step; record_.step != step) {
      std::ranges::copy(joints_, joints_before_.begin());
      std::ranges::copy(goals_, goals_before_.begin());
      record_.solved_before = record_.solved;
      record_.step = step;
    }
    record_.solved = record_.iterations = 0;
    std::ranges::fill(joints_, IkState::Joint{});
    std::ranges::fill(goals_, IkState::Goal{});
  }

  void ReadWeights() {
    for (const IkGoal& goal : group_.goals) {
      weight_ = std::max(weight_, properties_.Get(goal.weight));
    }
    for (size_t i = 0; i < group_.goals.size(); ++i) {
      const float weight = properties_.Get(group_.goals[i].weight);
      if (weight > 0) weighted_goals_ |= 1U << i;
      if (weight == weight_) heaviest_goals_ |= 1U << i;
    }
  }

  bool HasJumped() const {
    const Posing& posing = puppet_.posing;
    const Jumps own = posing.state.nodes[posing.node].jumped;
    const auto jumped = [&](const IkGoal& goal) {
      if (!goal.target || properties_.Get(goal.weight) == 0) return false;
      const Place place = posing.model.place(posing.node, *goal.target);
      const Jumps jumps = posing.state.nodes[place.node].jumped;
      return jumps.node != 0 ||
             (place.member.owner != Owner::kNode && jumps.members != 0);
    };
    return own.node != 0 || own.members != 0 ||
           std::ranges::any_of(group_.goals, jumped);
  }

  // A solve that continues starts from the last one, moved on as the clips have
  // moved on.
  void ReadJoints(bool continues) {
    for (size_t i = 0; i < links_.size(); ++i) {
      const auto [joint, parent, goals] = group_.joints[i];
      const Transform& rest = puppet_.skeleton.rest[joint];
      const bool declared = group_.kinds && group_.kinds->declared(joint);
      const IkLink& link =
          links_[i] = {parent, goals,
                       declared ? group_.kinds->FreedomOf(properties_, joint)
                                : JointFreedom{.position = rest.position,
                                               .rotation = rest.rotation},
                       puppet_.pose.Get(joint)};
      JointValue near;
      if (declared) group_.kinds->Overrule(properties_, joint, near);
      given_[i] = link.freedom.Measure(link.local, near);
      const IkState::Joint& before = joints_before_[i];
      values_[i] = start_[i] =
          continues && (goals & weighted_goals_) != 0
              ? link.freedom.Carry(before.solved, before.given, given_[i])
              : given_[i];
    }
  }

  IkTarget ReadTarget(const IkGoal& goal, const Affine& from_world) const {
    const Posing& posing = puppet_.posing;
    const Affine space = goal.target ? posing.PoseOf(*goal.target) : Affine{};
    const float share = properties_.Get(goal.weight) / weight_;
    IkTarget target = {
        .root = goal.root,
        .middle = goal.middle,
        .effector = goal.effector,
        .effector_point = properties_.Get(goal.effector_point),
        .position_weight = share * properties_.Get(goal.position_weight),
        .rotation_weight = share * properties_.Get(goal.rotation_weight),
        .tolerance = properties_.Get(goal.tolerance) / WorldScale(),
        .angle_tolerance = Radians(properties_.Get(goal.tolerance_degrees))};
    target.position = from_world.Vector(
        space.Point(properties_.Get(goal.point)) - to_world_.origin);
    if (target.rotation_weight > 0) {
      const Quat rotation =
          Decompose(space).rotation * properties_.Get(goal.rotation);
      target.rotation =
          Decompose(from_world * ToAffine({.rotation = rotation})).rotation;
    }
    if (goal.pole_point && share > 0) {
      const Affine pole = goal.pole ? posing.PoseOf(*goal.pole) : puppet_.world;
      target.pole = from_world.Vector(
          pole.Point(properties_.Get(goal.pole_point)) - to_world_.origin);
    }
    return target;
  }

  // Joints can blend by one weight only, so a lighter goal asks for less: its
  // target is drawn toward where the heaviest goals alone leave its effector.
  void BlendLighterTargets(bool continues) {
    const std::span<IkTarget> alone =
        puppet_.scratch.Allocate<IkTarget>(targets_.size());
    std::ranges::uninitialized_copy(targets_, alone);
    for (size_t i = 0; i < alone.size(); ++i) {
      if (continues) alone[i].most_swivel = kSwivelSpeed * seconds_;
      if ((heaviest_goals_ >> i & 1U) != 0) continue;
      alone[i].position_weight = alone[i].rotation_weight = 0;
      alone[i].pole.reset();
    }
    heaviest_ = puppet_.scratch.Allocate<JointValue>(links_.size());
    for (size_t i = 0; i < links_.size(); ++i) {
      const IkState::Joint& before = joints_before_[i];
      heaviest_[i] = continues && (links_[i].targets & heaviest_goals_) != 0
                         ? links_[i].freedom.Carry(before.heaviest,
                                                   before.given, given_[i])
                         : given_[i];
    }
    IkChain chain(links_, alone, heaviest_, puppet_.scratch);
    // The two solves share the step's iterations.
    IkSettings settings = ReadSettings(continues);
    settings.iterations /= 2;
    record_.iterations = SolveIk(chain, given_, settings, puppet_.scratch);
    for (size_t i = 0; i < targets_.size(); ++i) {
      IkTarget& target = targets_[i];
      const float share = properties_.Get(group_.goals[i].weight) / weight_;
      if (share == 1) continue;
      target.position = Lerp(chain.Tip(target), target.position, share);
      target.rotation =
          Slerp(chain.Orientation(target.effector), target.rotation, share);
    }
  }

  float WorldScale() const {
    return std::sqrt(
        std::max({SquaredLength(to_world_.x), SquaredLength(to_world_.y),
                  SquaredLength(to_world_.z)}));
  }

  IkSettings ReadSettings(bool continues) const {
    IkSettings settings = {.method = group_.method,
                           .iterations = group_.iterations,
                           .most_posture_step = kPostureSpeed * seconds_};
    float posture = 0;
    for (const IkGoal& goal : group_.goals) {
      posture = std::max(posture, properties_.Get(goal.posture));
      if (!goal.damping) continue;
      settings.damping = std::max(settings.damping,
                                  properties_.Get(goal.damping) / WorldScale());
    }
    // A scene at rest must not begin by creeping toward its posture.
    settings.settles = posture > 0 && record_.solved_before == 0;
    if (continues) settings.posture = 1 - std::pow(1 - posture, 60 * seconds_);
    return settings;
  }

  // The largest turn of a joint that the targets' motion can account for, or
  // infinity if one has moved so far that a jump is to be expected.
  float AllowedChange(const IkChain& chain) const {
    float moved = 0, turned = 0;
    for (size_t i = 0; i < targets_.size(); ++i) {
      const IkMiss &now = chain.misses()[i], &before = goals_before_[i].miss;
      moved = std::max(
          moved, Distance(now.offset, before.offset) / (2 * chain.unit()));
      // The same turn has two vectors at half a turn.
      float change = Distance(now.turn, before.turn);
      if (change > kPi) change = std::abs(2 * kPi - change);
      turned = std::max(turned, change);
    }
    if (moved > 0.25F || turned > 1) return kInfinity;
    // A straight limb bends by the square root of how much it shortens.
    return kCatchUpSpeed * seconds_ + 3.5F * std::sqrt(moved) + 3 * turned;
  }

  // Where the target passes the line to the pole, the side that faces the pole
  // flips. The limb then swings round at a bounded speed.
  void AimPoles(const IkChain& chain, bool smoothly) {
    for (size_t i = 0; i < targets_.size(); ++i) {
      IkTarget& target = targets_[i];
      if (!target.pole) continue;
      const Vec3 root = chain.frame(target.root).origin;
      IkState::Goal& goal = goals_[i];
      goal.aim = Normalized(target.position - root);
      goal.pole = Normalized(*target.pole - root);
      if (!smoothly) continue;
      // A goal that had no weight has left no directions.
      const IkState::Goal& before = goals_before_[i];
      const float moved = before.pole == Vec3{}
                              ? 0
                              : Distance(goal.aim, before.aim) +
                                    Distance(goal.pole, before.pole);
      // Enough to follow exactly a pole that is 20 degrees off the limb.
      constexpr float kLeverage = 3;
      swivel_ = std::max(swivel_, kLeverage * moved);
      target.most_swivel =
          kSwivelSpeed * seconds_ + kLeverage * moved + CarriedTurn();
    }
  }

  // How far the clips have turned the joints, which a pole has to undo.
  float CarriedTurn() const {
    float sum = 0;
    for (size_t i = 0; i < links_.size(); ++i) {
      if (links_[i].freedom.kind == JointKind::kSlider) continue;
      sum += links_[i].freedom.Separation(joints_before_[i].given, given_[i]);
    }
    return sum;
  }

  void HoldBack(IkChain& chain, float most_change) {
    float change = 0;
    for (size_t i = 0; i < links_.size(); ++i) {
      const JointFreedom& freedom = links_[i].freedom;
      const float unit =
          freedom.kind == JointKind::kSlider ? 2 * chain.unit() : 1;
      change =
          std::max(change, freedom.Separation(start_[i], values_[i]) / unit);
    }
    if (change <= most_change) return;
    most_change += swivel_ + CarriedTurn();
    if (change <= most_change) return;
    for (size_t i = 0; i < links_.size(); ++i) {
      start_[i] =
          links_[i].freedom.Blend(start_[i], values_[i], most_change / change);
    }
    chain.SetValues(start_);
  }

  void Commit(const IkChain& chain) {
    record_.solved = 1;
    for (size_t i = 0; i < links_.size(); ++i) {
      const IkLink& link = links_[i];
      joints_[i] = {given_[i], values_[i],
                    heaviest_.empty() ? values_[i] : heaviest_[i]};
      const JointValue value =
          weight_ < 1 ? link.freedom.Blend(given_[i], values_[i], weight_)
                      : values_[i];
      puppet_.pose.Set(group_.joints[i].index,
                       link.freedom.Place(value, link.local));
    }
    for (size_t i = 0; i < goals_.size(); ++i) {
      IkState::Goal& goal = goals_[i];
      // A goal without weight asks for nothing, and so misses nothing.
      if ((weighted_goals_ >> i & 1U) == 0) continue;
      goal.miss = chain.misses()[i];
      goal.residual = Length(to_world_.Vector(goal.miss.offset));
      goal.angle_residual = Length(goal.miss.turn);
    }
  }

  const IkGroup& group_;
  const Puppet& puppet_;
  const PropertyValues& properties_;
  float seconds_;
  IkState::Group& record_;
  std::span<IkState::Joint> joints_, joints_before_;
  std::span<IkState::Goal> goals_, goals_before_;
  std::span<IkLink> links_;
  std::span<IkTarget> targets_;
  std::span<JointValue> given_, start_, values_;
  // Empty unless goals differ in weight.
  std::span<JointValue> heaviest_;
  // From the chain's space.
  Affine to_world_;
  // The heaviest goal's.
  float weight_ = 0;
  // A bit for each goal that has that weight, and for each that has any.
  uint32_t heaviest_goals_ = 0, weighted_goals_ = 0;
  // The largest turn that the poles' motion accounts for.
  float swivel_ = 0;
};

}  // namespace

absl::Status IkRule::Apply(const Puppet& puppet) const {
  return GroupSolve(group_, puppet, puppet.pieces.Mutable<IkState>()).Run();
}

}  // namespace kinema
