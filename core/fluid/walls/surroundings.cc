#include "core/fluid/walls/surroundings.h"

#include <algorithm>
#include <cmath>

#include "core/geometry/nearest_element.h"
#include "core/geometry/surface_motion.h"

namespace kinema::fluid {
namespace {

constexpr Affine kStill = {{}, {}, {}, {}};

// The default friction sticks.
float GripOf(float friction) { return std::min(2 * friction, 1.0F); }

Affine PoseBetween(const Affine& a, const Affine& b, float share) {
  if (share >= 1) return b;
  const bool turns = a.x != b.x || a.y != b.y || a.z != b.z;
  if (share <= 0 || !turns || HasShear(a) || HasShear(b))
    return Lerp(a, b, share);
  const Transform from = Decompose(a), to = Decompose(b);
  return ToAffine({Lerp(from.position, to.position, share),
                   Slerp(from.rotation, to.rotation, share),
                   Lerp(from.scale, to.scale, share)});
}

Affine WithTwist(const Affine& velocity, const Affine& pose, Vec3 linear,
                 Vec3 spin) {
  return {velocity.x + Cross(spin, pose.x), velocity.y + Cross(spin, pose.y),
          velocity.z + Cross(spin, pose.z), velocity.origin + linear};
}

Wall WallOf(const Collider& collider) {
  const Surface* surface = collider.shape.surface;
  return {
      .collider = &collider,
      .grip = GripOf(collider.friction),
      .has_inside =
          !collider.hollow &&
          (surface == nullptr || surface->kind() != SurfaceKind::kMesh ||
           (!surface->is_curve() && surface->Derived<Closure>().is_closed))};
}

}  // namespace

void Surroundings::Begin(const Model& model, const Interval& interval,
                         const Bounds& reach, const State* state,
                         std::span<Sheet> sheets) {
  const Colliders& colliders = interval.colliders;
  seconds_ = interval.seconds;
  walls_.clear();
  bodies_.clear();
  body_numbers_.clear();
  plane_count_ = colliders.planes().size();
  colliders.ForEachNear(reach, [&](const Collider& collider) {
    walls_.push_back(WallOf(collider));
    if (state != nullptr && colliders.Yields(collider))
      body_numbers_.push_back(collider.body);
  });
  std::ranges::sort(body_numbers_);
  body_numbers_.erase(std::ranges::unique(body_numbers_).begin(),
                      body_numbers_.end());
  if (!body_numbers_.empty()) supports_.Gather(model, *state);
  for (const int number : body_numbers_) {
    const ColliderBody& body = colliders.bodies()[number];
    bodies_.emplace_back(body, *state, supports_.Of(body.address), seconds_);
  }
  for (Wall& wall : walls_) {
    const auto found =
        std::ranges::lower_bound(body_numbers_, wall.collider->body);
    if (found != body_numbers_.end() && *found == wall.collider->body)
      wall.body = &bodies_[found - body_numbers_.begin()];
  }
  for (Sheet& sheet : sheets) {
    if (!sheet.tree().bounds().Overlaps(reach)) continue;
    walls_.push_back({.sheet = &sheet,
                      .speed = sheet.speed(),
                      .grip = GripOf(sheet.mesh().friction)});
  }
  boxes_.clear();
  // Where things stand at the start, for whoever chooses the first substep.
  BeginSubstep(0, 1);
}

void Surroundings::Place(float from, float to, Wall& wall) const {
  const Collider& collider = *wall.collider;
  Affine start = collider.start;
  Vec3 spin = collider.spin;
  if (wall.body != nullptr) {
    // Only what the collider does on its body is left.
    const ColliderBody& body = wall.body->loose().body();
    start = collider.node == body.address.node
                ? collider.end
                : (body.end * Relative(body.start, {})).Scaled() * start;
    spin = {};
  }
  wall.pose = PoseBetween(start, collider.end, from);
  wall.own_velocity = kStill;
  if (h_ > 0 && (start != collider.end || spin != Vec3())) {
    const Affine next = PoseBetween(start, collider.end, to);
    wall.own_velocity =
        WithTwist({(next.x - wall.pose.x) / h_,
                   (next.y - wall.pose.y) / h_,
                   (next.z - wall.pose.z) / h_,
                   {}},
                  wall.pose, (collider.end.origin - start.origin) / seconds_,
                  spin / seconds_);
  }
  if (wall.body != nullptr)
    wall.pose = wall.body->loose().Displacement(0) * wall.pose;
  wall.inverse = Inverse(wall.pose).value_or(collider.end_inverse);
  wall.units = std::max({Length(wall.inverse.TransposedVector({1, 0, 0})),
                         Length(wall.inverse.TransposedVector({0, 1, 0})),
                         Length(wall.inverse.TransposedVector({0, 0, 1}))});
  FindVelocity(wall);
}

void Surroundings::FindVelocity(Wall& wall) const {
  wall.velocity = wall.own_velocity;
  if (wall.body != nullptr) {
    const Nudge twist = wall.body->stride() * (1 / h_);
    wall.velocity =
        WithTwist(wall.velocity, wall.pose,
                  twist.At(wall.pose.origin - wall.body->center()), twist.turn);
  }
  const Shape& shape = wall.collider->shape;
  // A plane that turns is taken to matter within a metre of its node.
  const Bounds speeds =
      Transformed(wall.velocity, shape.kind == ShapeKind::kPlane
                                     ? Bounds{Vec3::All(-1), Vec3::All(1)}
                                     : BoundsOf(shape));
  wall.speed = Length(Max(Abs(speeds.min), Abs(speeds.max)));
  if (!shape.is_primitive() && seconds_ > 0)
    wall.speed += shape.surface->longest_motion() / (wall.units * seconds_);
}

void Surroundings::BeginSubstep(float from, float to) {
  time_ = from * seconds_;
  h_ = (to - from) * seconds_;
  for (PushedBody& body : bodies_) body.BeginSubstep(from, to, h_);
  const bool is_first = boxes_.empty();
  boxes_.resize(walls_.size() - plane_count_);
  for (size_t i = 0; i < walls_.size(); ++i) {
    Wall& wall = walls_[i];
    if (wall.collider != nullptr) Place(from, to, wall);
    if (i < plane_count_) continue;
    boxes_[i - plane_count_] =
        wall.sheet != nullptr
            ? wall.sheet->tree().bounds().Padded(wall.sheet->mesh().radius)
            : Transformed(wall.pose, BoundsOf(wall.collider->shape))
                  .Padded(wall.speed * h_);
  }
  if (is_first) {
    tree_.Build(boxes_);
  } else {
    tree_.Refit(boxes_);
  }
}

void Surroundings::EndSubstep() {
  TakePushes();
  for (PushedBody& body : bodies_) body.EndSubstep(h_);
}

void Surroundings::HandOver(const Model& model, State& state) const {
  for (const PushedBody& body : bodies_) body.loose().HandOver(model, state);
}

Vec3 Surroundings::VelocityOf(const WallContact& contact) const {
  const Wall& wall = *contact.wall;
  if (wall.speed == 0) return {};
  if (wall.sheet != nullptr)
    return wall.sheet->VelocityAt(contact.triangle, contact.spot, time_);
  const Vec3 own = wall.inverse.Point(contact.spot),
             velocity = wall.velocity.Point(own);
  const Shape& shape = wall.collider->shape;
  if (shape.kind != ShapeKind::kMesh || shape.surface->longest_motion() == 0)
    return velocity;
  const std::optional<uint32_t> triangle =
      contact.triangle == WallContact::kNoTriangle
          ? NearestElement(shape, own, shape.surface->longest_motion())
          : contact.triangle;
  return triangle
             ? velocity +
                   wall.pose.Vector(MotionAt(*shape.surface, *triangle, own)) /
                       seconds_
             : velocity;
}

void Surroundings::Press(const WallContact& contact, Vec3 impulse) const {
  const Wall& wall = *contact.wall;
  if (wall.sheet != nullptr) {
    wall.sheet->Press(contact.triangle, contact.spot, time_, impulse);
  } else if (wall.body != nullptr) {
    wall.body->Add(WrenchOf(contact.spot - wall.body->center(), impulse * h_));
  }
}

void Surroundings::Strike(std::span<const Blow> blows) const {
  std::vector<float> loads(bodies_.size());
  for (const auto& [contact, impulse, mass] : blows) {
    if (const PushedBody* body = contact.wall->body) {
      loads[body - bodies_.data()] +=
          mass * body->ComplianceAt(contact.spot, Normalized(impulse));
    }
  }
  for (const auto& [contact, impulse, mass] : blows) {
    const PushedBody* body = contact.wall->body;
    Press(contact,
          impulse / (body != nullptr ? 1 + loads[body - bodies_.data()] : 1));
  }
}

void Surroundings::TakePushes() {
  for (PushedBody& body : bodies_) body.TakePushes();
  for (Wall& wall : walls_) {
    if (wall.body != nullptr) FindVelocity(wall);
  }
}

}  // namespace kinema::fluid
