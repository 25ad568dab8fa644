#include "core/world/grips.h"

#include <algorithm>
#include <span>

#include "core/base/status.h"
#include "core/world/bodies.h"
#include "core/world/node_tree.h"
#include "core/world/system.h"

namespace kinema {
namespace {

constexpr size_t kMostGrips = 64;
// How quickly a hand closes its gap, in 1/s.
constexpr float kClosingRate = 15;
// In m/s² of all that it holds, so that it cannot crush things into walls.
constexpr float kStrength = 100;
// In 1/s. What hangs from a hand would otherwise swing for ever.
constexpr float kSpinDecay = 4;

std::span<const Vec3> PointsToHold(const Node& node, const NodeState& state) {
  for (const auto& component : node.components) {
    const std::span<const Vec3> points = component->PointsToHold(state);
    if (!points.empty()) return points;
  }
  return {};
}

template <typename Items, typename Position>
uint32_t NearestOf(const Items& items, Vec3 point, const Position& position) {
  return static_cast<uint32_t>(
      std::ranges::min_element(items, {},
                               [&](const auto& item) {
                                 return SquaredLength(position(item) - point);
                               }) -
      items.begin());
}

absl::StatusOr<Grip> TakeHold(const Model& model, Place target, Vec3 point,
                              const NodeState& state) {
  const std::span<const Vec3> points =
      PointsToHold(model.node(target.node), state);
  if (!points.empty()) {
    const uint32_t nearest = NearestOf(points, point, std::identity());
    return Grip{.spot = point - points[nearest], .element = nearest};
  }
  if (state.bodies.empty()) {
    return Invalid("{} is neither a rigid body nor a thing that bends",
                   Quoted(model.AddressOf(target)));
  }
  const std::optional<BodyAddress> named = BodyAt(model, target);
  const uint32_t body =
      named ? named->body
            : NearestOf(state.bodies, point,
                        [](const BodyState& one) { return one.pose.position; });
  if (state.bodies[body].mode == BodyMode::kKinematic) {
    return Invalid("{} is kinematic, so nothing pulls it",
                   Quoted(model.AddressOf(target)));
  }
  return Grip{.spot = state.bodies[body].pose.InversePoint(point),
              .element = body};
}

// What rides on a body is a handle of that body.
Place HolderOf(const Model& model, const State& state, Place target) {
  const NodeState& own = state.nodes[target.node];
  if (!own.bodies.empty() ||
      !PointsToHold(model.node(target.node), own).empty())
    return target;
  const std::optional<BodyAddress> body = BodyCarrying(model, target);
  return body ? PlaceOf(model, *body) : target;
}

Vec3 Capped(Vec3 vector, float most) {
  const float length = Length(vector);
  return length > most ? vector * (most / length) : vector;
}

void PullOneBody(const Grip& grip, float seconds, NodeState& node) {
  const int index = static_cast<int>(grip.element);
  BodyState& body = node.bodies[index];
  const MassProperties& mass = node.form(index).mass;
  body.angular_velocity *= 1 / (1 + kSpinDecay * seconds);
  const Vec3 spot = body.pose.Point(grip.spot);
  const Vec3 arm = spot - CenterOf(body, mass);
  const auto response = [&](int axis) {
    const Vec3 unit = Vec3::Axis(axis);
    return unit +
           mass.mass *
               Cross(SpinFromMomentum(body, mass, Cross(arm, unit)), arm);
  };
  const Vec3 lacking = HandVelocity(grip, spot, seconds) - body.velocity -
                       Cross(body.angular_velocity, arm) -
                       body.acceleration * (seconds / 2);
  const Affine inverse =
      Inverse({response(0), response(1), response(2)}).value_or(Affine());
  const Vec3 impulse =
      Capped(inverse.Vector(lacking), kStrength * seconds) * mass.mass;
  GiveImpulse(node, index, impulse, Cross(arm, impulse));
}

// One light link could not bear the pull that lifts them all without flying
// off, so its neighbours share it.
void PullLinks(const Grip& grip, float seconds, NodeState& node) {
  const Vec3 spot = node.bodies[grip.element].pose.Point(grip.spot);
  const int count = static_cast<int>(node.bodies.size());
  const auto squared_distance = [&](int i) {
    return SquaredLength(CenterOf(node.bodies[i], node.form(i).mass) - spot);
  };
  float spread = 1e-12F;
  for (int i = 0; i < count; ++i)
    spread += squared_distance(i) / static_cast<float>(4 * count);
  const auto share = [&](int i) {
    const float fade = 1 / (1 + squared_distance(i) / spread);
    return node.form(i).mass.mass * fade * fade * fade;
  };
  float shares = 0, compliance = 0, whole_mass = 0;
  Vec3 momentum;
  for (int i = 0; i < count; ++i) {
    const float own = share(i), mass = node.form(i).mass.mass;
    shares += own;
    compliance += own * own / mass;
    whole_mass += mass;
    momentum += node.bodies[i].velocity * own;
  }
  const Vec3 lacking = HandVelocity(grip, spot, seconds) - momentum / shares;
  const Vec3 impulse = Capped(lacking * (shares * shares / compliance),
                              kStrength / 4 * seconds * whole_mass);
  for (int i = 0; i < count; ++i)
    GiveImpulse(node, i, impulse * (share(i) / shares), {});
}

}  // namespace

absl::Status ApplyGrab(const Model& model, const Grab& grab, State& state) {
  const Place holder = HolderOf(model, state, grab.target);
  NodeState& node = state.nodes[holder.node];
  const uint32_t member = holder.member.owner == Owner::kNode
                              ? 0
                              : static_cast<uint32_t>(holder.member.index) + 1;
  std::optional<Grip> grip;
  if (const auto old = std::ranges::find(node.grips, member, &Grip::member);
      old != node.grips.end()) {
    grip = *old;
    node.grips.erase(old);
  }
  if (!grab.to) return absl::OkStatus();
  if (node.grips.size() == kMostGrips) {
    return TooLarge("{} is already held in {} places",
                    Quoted(model.node(holder.node).name), kMostGrips);
  }
  if (grab.point || !grip) {
    const Vec3 point =
        grab.point.value_or(PoseOf(model, state, grab.target).origin);
    KINEMA_ASSIGN_OR_RETURN(grip, TakeHold(model, holder, point, node));
  }
  node.grips.push_back(
      {grip->spot, *grab.to, grip->element, member, grab.steps});
  return absl::OkStatus();
}

Vec3 HandVelocity(const Grip& grip, Vec3 spot, float seconds) {
  return (grip.goal - spot) * std::min(kClosingRate, 0.5F / seconds);
}

void PullHeldBodies(const Model& model, State& state) {
  const auto seconds = static_cast<float>(1 / model.settings().rate);
  for (int i = 0; i < model.node_count(); ++i) {
    NodeState& node = state.nodes[i];
    for (const Grip& grip : node.grips) {
      if (grip.element >= node.bodies.size() ||
          node.bodies[grip.element].mode == BodyMode::kKinematic) {
        continue;
      }
      if (model.node(i).bodies->owner == Owner::kJoint) {
        PullLinks(grip, seconds, node);
      } else {
        PullOneBody(grip, seconds, node);
      }
    }
  }
}

void AgeGrips(NodeState& node) {
  for (Grip& grip : node.grips)
    grip.steps_left -= grip.steps_left == Grip::kForGood ? 0 : 1;
  std::erase_if(node.grips,
                [](const Grip& grip) { return grip.steps_left == 0; });
}

}  // namespace kinema
