#include "core/world/loose_body.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"

namespace kinema {
namespace {

// A body on supports that moves slower than this, in m/s, is at rest.
constexpr float kRestingSpeed = 0.002F;

}  // namespace

LooseBody::LooseBody(const ColliderBody& body, const State& state,
                     std::span<const Support> supports, float seconds)
    : body_(&body), seconds_(seconds) {
  const NodeState& node = state.nodes[body.address.node];
  const BodyState& now = node.bodies[body.address.body];
  const MassProperties& mass = node.form(body.address.body).mass;
  most_turning_ =
      1 / std::min({mass.moments.x, mass.moments.y, mass.moments.z});
  start_center_ = body.start.Point(mass.center);
  velocity_ = (body.center - start_center_) / seconds;
  if (now.mode == BodyMode::kAwake) {
    spin_ =
        ToRotationVector(body.end.rotation * Conjugate(body.start.rotation)) /
        seconds;
    late_ = body.twist.linear - velocity_;
    early_ = late_ - body.held.linear - now.acceleration * seconds;
  }
  for (const Support& support : supports) {
    footings_.push_back(FootingOn(support));
  }
}

LooseBody::Footing LooseBody::FootingOn(const Support& support) const {
  Footing footing = {.arm = support.point - body_->center,
                     .normal = support.normal,
                     .gap = support.gap,
                     .friction = support.friction,
                     .force = support.force,
                     .pulls = support.pulls,
                     .turning = support.turning,
                     .friction_force = support.friction_force};
  footing.nudge = support.turning
                      ? Nudge{{}, body_->inverse_inertia.Vector(support.normal)}
                      : NudgeBy(footing.arm, support.normal);
  const float grip = support.friction * support.force;
  if (const float used = Length(support.friction_force); used > 0.99F * grip) {
    footing.friction_force *= grip / used;
    footing.sliding = support.friction_force *
                      (-Length(velocity_ + Cross(spin_, footing.arm)) / used);
  }
  return footing;
}

bool LooseBody::Touches(const Footing& footing) const {
  // In metres.
  constexpr float kTouchingGap = 5e-4F;
  return footing.gap + footing.Along(added_) < kTouchingGap;
}

LooseBody::Yield LooseBody::YieldTo(Vec3 arm, Vec3 direction) const {
  constexpr int kMostPasses = 32;
  // Less than this share of a free body's move is what the passes have left,
  // and a heavy load would make much of it.
  constexpr float kLeastShare = 0.02F;
  Yield yield = {NudgeBy(arm, direction)};
  const auto size = [&] {
    return Length(yield.nudge.move) + Length(yield.nudge.turn) * Length(arm);
  };
  const float least = kLeastShare * size();
  absl::InlinedVector<float, 16> pressed(footings_.size());
  for (int pass = 0; pass < kMostPasses; ++pass) {
    float change = 0;
    for (size_t i = 0; i < footings_.size(); ++i) {
      const Footing& footing = footings_[i];
      float press = -footing.Along(yield.nudge) / footing.Along(footing.nudge);
      if (!footing.pulls) {
        if (!Touches(footing)) continue;
        press = std::max(press, -pressed[i]);
        yield.borne += press;
      }
      pressed[i] += press;
      yield.nudge += footing.nudge * press;
      change += std::abs(press);
    }
    if (size() < least) return {{}, yield.borne};
    if (change < 1e-4F) break;
  }
  return yield;
}

Affine LooseBody::Displacement(float seconds) const {
  const Quat rotation =
      FromRotationVector((spin_ + added_velocity_.turn) * seconds) * turned_ *
      body_->start.rotation * Conjugate(body_->end.rotation);
  const Vec3 ahead = center() + (velocity_ + added_velocity_.move) * seconds;
  return Isometry{ahead - Rotate(rotation, body_->center), rotation}.Scaled();
}

void LooseBody::ListStops(std::vector<Nudge>& stops) const {
  stops.clear();
  for (const Footing& footing : footings_) {
    const bool bears =
        Touches(footing) && footing.force * h_ * h_ + footing.pressed > 0;
    if (!footing.pulls && !bears) continue;
    stops.push_back(
        footing.turning
            ? Nudge{{}, footing.normal}
            : Nudge{footing.normal, Cross(footing.arm, footing.normal)});
  }
}

void LooseBody::BeginSubstep(float from, float to, float h) {
  // A cubic, so that the path has the body's own velocity at both ends.
  const auto bow = [&](float s) {
    return (early_ * (1 - s) - late_ * s) * (s * (1 - s) * seconds_);
  };
  if (h_ > 0 && h != h_) {
    const float growth = (h / h_) * (h / h_);
    for (Footing& footing : footings_) {
      footing.pressed *= growth;
      footing.rubbed *= growth;
    }
  }
  h_ = h;
  pushed_ = {};
  borne_ = 0;
  stride_ = {(velocity_ + added_velocity_.move) * h + bow(to) - bow(from),
             (spin_ + added_velocity_.turn) * h};
  added_ += {added_velocity_.move * h, added_velocity_.turn * h};
}

void LooseBody::Stand(Footing& footing, float h) {
  const Vec3 arm = footing.arm, normal = footing.normal;
  const float gap =
      footing.gap + footing.Along(added_) + footing.Along(pushed_);
  float press = -gap / footing.Along(footing.nudge);
  // A contact can also give up what it has pushed with already: on the rigid
  // solver's path, and under the presses.
  const float borne_before =
      footing.force * h * h +
      (Touches(footing) ? borne_ / static_cast<float>(footings_.size()) : 0);
  if (!footing.pulls) press = std::max(press, -footing.pressed - borne_before);
  footing.pressed += press;
  Add(footing.nudge * press);
  if (footing.pulls) return;

  // It has only the friction that the rigid solver has left unused.
  const float grip = footing.friction * (footing.pressed + borne_before);
  const Vec3 used = footing.friction_force * (h * h);
  const Vec3 moved =
      (footing.sliding + added_velocity_.At(arm)) * h + pushed_.At(arm);
  const Vec3 slip = moved - normal * Dot(normal, moved);
  Vec3 rubbed = used + footing.rubbed -
                slip / ComplianceAt(arm, Normalized(slip, normal));
  if (Length(rubbed) > grip) rubbed = Normalized(rubbed, {}) * grip;
  Push(arm, rubbed - used - footing.rubbed);
  footing.rubbed = rubbed - used;
}

void LooseBody::EndSubstep(float h) {
  constexpr int kPasses = 4;
  if (touched_) {
    // Each starts from the last substep's push, which a steady load repeats.
    for (const Footing& footing : footings_) {
      Add(footing.nudge * footing.pressed);
      Push(footing.arm, footing.rubbed);
    }
    for (int pass = 0; pass < kPasses; ++pass) {
      for (Footing& footing : footings_) Stand(footing, h);
    }
  }
  added_ += pushed_;
  added_velocity_ += {pushed_.move / h, pushed_.turn / h};
  in_round_ += stride_;
  moved_ += stride_.move;
  turned_ = Normalized(FromRotationVector(stride_.turn) * turned_);
  stride_ = {};
}

void LooseBody::HandOver(const Model& model, State& state) const {
  if (!touched_ ||
      (added_velocity_.move == Vec3{} && added_velocity_.turn == Vec3{}))
    return;
  // What its supports have borne leaves it free to fall asleep.
  const auto stands_still = [&](const Footing& footing) {
    // A wheel is held at its centre, and still turns.
    const float reach = std::max(
        Length(footing.arm), std::sqrt(body_->inverse_mass / most_turning_));
    return Length(added_.move) + Length(added_.turn) * reach <
           kRestingSpeed * seconds_ / 8;
  };
  if (is_supported() && Length(velocity_) < kRestingSpeed &&
      std::ranges::all_of(footings_, stands_still)) {
    return;
  }
  const auto [index, number] = body_->address;
  NodeState& node = state.nodes[index];
  BodyState& now = node.bodies[number];
  now.velocity += added_velocity_.move;
  now.angular_velocity += added_velocity_.turn;
  now.Wake();
  // A link's place follows from its joints, so it takes only the speed.
  const Owner owner = model.node(index).bodies->owner;
  if (owner == Owner::kJoint) return;
  const Quat turn = FromRotationVector(added_.turn);
  const Vec3 arm = now.pose.position - body_->center;
  now.pose = {now.pose.position + added_.move + (Rotate(turn, arm) - arm),
              Normalized(turn * now.pose.rotation)};
  if (owner == Owner::kNode) node.world = now.pose.Scaled(node.forms[0].scale);
}

}  // namespace kinema
