#include "core/world/colliders.h"

#include <algorithm>
#include <utility>

#include "core/geometry/surface_motion.h"
#include "core/geometry/sweep.h"

namespace kinema {
namespace {

// A ball is left this far clear of a surface. That keeps it on its own side of
// a thin wall through rounding, and off the edges between flush triangles.
float SkinAt(Vec3 point) { return 1e-4F + 1e-6F * Length(point); }

bool IsAsLong(Vec3 a, Vec3 b) {
  return std::abs(SquaredLength(a) - SquaredLength(b)) <=
         1e-5F * SquaredLength(a);
}

// Points move in straight lines, which would cut through a wheel or a ball that
// rolls fast. So the part of `turn` that leaves the shape in its place goes
// from `collider.start` to `collider.spin`.
void TakeOutSpin(Vec3 turn, Collider& collider) {
  Affine& start = collider.start;
  const Affine& end = collider.end;
  const ShapeKind kind = collider.shape.kind;
  const bool round = kind == ShapeKind::kSphere ||
                     kind == ShapeKind::kCapsule ||
                     kind == ShapeKind::kCylinder;
  if (turn == Vec3{} || !round || !IsAsLong(end.x, end.z)) return;
  Quat back;
  collider.spin = turn;
  if (kind != ShapeKind::kSphere || !IsAsLong(end.x, end.y)) {
    const Vec3 axle = Normalized(end.y);
    collider.spin = axle * Dot(axle, turn);
    back = RotationBetween(axle, Normalized(start.y));
  }
  const auto axis = [&](Vec3 was, Vec3 is) {
    return Rotate(back, Normalized(is)) * Length(was);
  };
  start = {axis(start.x, end.x), axis(start.y, end.y), axis(start.z, end.z),
           start.origin};
}

const PartTree* PartsOf(const Surface* surface) {
  return surface != nullptr && surface->kind() == SurfaceKind::kCompound
             ? &surface->Derived<PartTree>()
             : nullptr;
}

Affine InverseInertia(const Isometry& pose, const MassProperties& mass) {
  const Affine axes = Isometry{.rotation = pose.rotation * mass.axes}.Scaled();
  const auto column = [&](int i) {
    return axes.Vector({axes.x[i] / mass.moments.x, axes.y[i] / mass.moments.y,
                        axes.z[i] / mass.moments.z});
  };
  return {column(0), column(1), column(2), {}};
}

// `body.held` comes with the velocity and the angular momentum at the start.
void GatherBodyEnd(const NodeState& node, float seconds, ColliderBody& body) {
  const BodyState& now = node.bodies[body.address.body];
  const MassProperties& mass = node.form(body.address.body).mass;
  const Twist before = body.held;
  body.end = now.pose;
  body.center = CenterOf(now, mass);
  body.twist = {now.velocity, now.angular_velocity};
  const bool yields = now.mode != BodyMode::kKinematic;
  body.inverse_mass = yields ? 1 / mass.mass : 0;
  body.inverse_inertia =
      yields ? InverseInertia(now.pose, mass) : Affine{{}, {}, {}, {}};
  body.held = {
      now.velocity - before.linear - now.acceleration * seconds,
      now.angular_velocity - body.inverse_inertia.Vector(before.angular)};
}

}  // namespace

std::optional<Contact> Collider::Sweep(const BallPath& path) const {
  const bool moving = start != end;
  const Affine from_inverse =
      moving && path.start > 0
          ? Inverse(Lerp(start, end, path.start)).value_or(end_inverse)
          : start_inverse;
  const float skin = shape.kind == ShapeKind::kPlane ? 0 : SkinAt(path.from);
  // A surface that deforms is met as it ends, by a ball that starts as it stood
  // to it.
  const Vec3 from = from_inverse.Point(path.from),
             to = end_inverse.Point(path.to);
  Vec3 carried;
  if (shape.surface != nullptr && shape.surface->longest_motion() > 0) {
    const float reach =
        Distance(from, to) +
        Length(end_inverse.Vector(Vec3::All(path.radius + 2 * skin)));
    carried = CarryWithSurface(*shape.surface, from, 1 - path.start, reach);
  }
  const BallSweep ball = {.from = carried == Vec3() ? from : from + carried,
                          .to = to,
                          .radius = std::max(path.radius, skin),
                          .tolerance = SkinAt(path.from) / 8,
                          .to_local = end_inverse,
                          .hollow = hollow};
  const std::optional<SweepHit> hit =
      parts != nullptr ? kinema::Sweep(*shape.surface, *parts, ball)
                       : kinema::Sweep(shape, ball);
  if (!hit) return std::nullopt;

  const Vec3 normal = Normalized(end_inverse.TransposedVector(hit->normal));
  const float lift = skin - Lerp(hit->start_gap, hit->end_gap, hit->fraction);
  const Vec3 spot = Lerp(ball.from, ball.to, hit->fraction) +
                    end_inverse.Vector(normal) * lift;
  const Vec3 at_start =
      start.Point(carried == Vec3() ? spot : spot - carried / (1 - path.start));
  const Vec3 at_end = end.Point(spot);

  // A curved wall pushes what slides along it by its normal half-way. Its
  // normal at the start would feed energy into every swing.
  SweepHit wall = *hit;
  if (hollow && shape.is_primitive() && path.start == 0 &&
      hit->start_gap < 2 * skin) {
    const SweepHit midway = InnerWallAt(shape, ball, 0.5F);
    if (midway.end_gap < 0 && Dot(midway.normal, hit->normal) > 0.9F) {
      wall = midway;
    }
  }
  return Contact{
      .fraction = hit->fraction,
      .center = Lerp(at_start, at_end, Lerp(path.start, 1, hit->fraction)),
      .carried_center = at_end,
      .normal = Normalized(end_inverse.TransposedVector(wall.normal)),
      .start_gap = wall.start_gap - skin,
      .end_gap = wall.end_gap - skin,
      .surface_motion = at_end - at_start + Cross(spin, at_end - end.origin)};
}

Vec3 ColliderBody::MotionOf(const Collider& collider, Vec3 point) const {
  if (collider.node == address.node) return {};
  const Vec3 was = collider.start.Point(collider.end_inverse.Point(point));
  return point - end.Point(start.InversePoint(was));
}

Colliders::Colliders(const Model& model)
    : model_(model), seconds_(static_cast<float>(1 / model.settings().rate)) {
  // For each node, where its bodies start among `bodies_`, once they are there.
  std::vector<int> first_body(model.node_count(), -1);
  const auto body_carrying = [&](Place place) {
    const std::optional<BodyAddress> found = BodyCarrying(model, place);
    if (!found) return -1;
    int& first = first_body[found->node];
    if (first < 0) {
      first = static_cast<int>(bodies_.size());
      for (int i = 0; i < model.node(found->node).body_count(); ++i) {
        bodies_.push_back({.address = {found->node, i}});
      }
    }
    return first + found->body;
  };
  for (int i = 0; i < model.node_count(); ++i) {
    const Node& node = model.node(i);
    if (!node.collider || node.collider->sensor) continue;
    const bool jointed = node.bodies && node.bodies->owner == Owner::kJoint;
    for (int copy = 0; copy < node.copy_count(); ++copy) {
      const Member whole = node.copies ? Member{Owner::kCopy, copy} : Member();
      if (node.shape) {
        sources_.push_back({i, copy, nullptr, body_carrying({i, whole}),
                            PartsOf(node.shape->surface.get())});
      }
      for (const JointSolid& solid : node.collider->joint_solids) {
        const Member on = jointed ? Member{Owner::kJoint, solid.joint} : whole;
        sources_.push_back({i, copy, &solid, body_carrying({i, on}),
                            PartsOf(solid.shape.surface)});
      }
    }
  }
}

Affine Colliders::PoseOf(const Source& source, const State& state) const {
  const NodeState& now = state.nodes[source.node];
  const Affine pose = model_.node(source.node).CopyPose(now, source.copy);
  return source.solid == nullptr
             ? pose
             : pose * now.joints[source.solid->joint] * source.solid->placement;
}

void Colliders::GatherStart(const State& state) {
  for (Source& source : sources_) source.start = PoseOf(source, state);
  for (ColliderBody& body : bodies_) {
    const NodeState& node = state.nodes[body.address.node];
    const BodyState& now = node.bodies[body.address.body];
    body.start = now.pose;
    body.held = {now.velocity,
                 AngularMomentumOf(now, node.form(body.address.body).mass)};
  }
}

void Colliders::Publish(const Source& source, const State& state) {
  const Node& node = model_.node(source.node);
  const NodeState& now = state.nodes[source.node];
  const bool jumped = now.jumped.node + now.jumped.members > 0;
  Collider collider = {
      .node = source.node,
      .copy = source.copy,
      .joint = source.solid != nullptr ? source.solid->joint : -1,
      .shape =
          source.solid != nullptr ? source.solid->shape : node.shape->In(now),
      .hollow = node.collider->hollow,
      .friction = now.properties.Get(node.collider->friction),
      .restitution = now.properties.Get(node.collider->restitution),
      .end = PoseOf(source, state),
      .body = source.body,
      .parts = source.parts};
  collider.start = jumped ? collider.end : source.start;
  if (node.bodies && source.solid == nullptr && !jumped && source.body >= 0) {
    TakeOutSpin(bodies_[source.body].twist.angular * seconds_, collider);
  }
  const std::optional<Affine> end_inverse = Inverse(collider.end);
  const std::optional<Affine> start_inverse =
      collider.start == collider.end ? end_inverse : Inverse(collider.start);
  // What is scaled to nothing is not there.
  if (!start_inverse || !end_inverse) return;
  collider.start_inverse = *start_inverse;
  collider.end_inverse = *end_inverse;
  if (collider.shape.kind == ShapeKind::kPlane) {
    planes_.push_back(collider);
    return;
  }
  Bounds own = BoundsOf(collider.shape);
  if (!collider.shape.is_primitive())
    own = own.Padded(collider.shape.surface->longest_motion());
  Bounds swept = Transformed(collider.start, own);
  swept.Grow(Transformed(collider.end, own));
  if (!IsFinite(swept.size())) return;
  bounded_.push_back(collider);
  swept_boxes_.push_back(
      swept.Padded(2 * SkinAt(Max(Abs(swept.min), Abs(swept.max)))));
}

void Colliders::GatherEnd(const State& state) {
  for (ColliderBody& body : bodies_) {
    GatherBodyEnd(state.nodes[body.address.node], seconds_, body);
  }
  planes_.clear();
  bounded_.clear();
  swept_boxes_.clear();
  for (const Source& source : sources_) Publish(source, state);
  if (std::ranges::equal(swept_boxes_, tree_boxes_,
                         [](const Bounds& a, const Bounds& b) {
                           return a.min == b.min && a.max == b.max;
                         })) {
    return;
  }
  std::swap(swept_boxes_, tree_boxes_);
  tree_.Build(tree_boxes_);
}

}  // namespace kinema
