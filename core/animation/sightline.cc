#include "core/animation/sightline.h"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "core/base/status.h"
#include "core/motion/aim.h"

namespace kinema {
namespace {

// The cosine of 15 degrees. Nearer to `up` than that, staying upright can take
// half a turn in one step.
constexpr float kSteep = 0.9659258F;
// In radians a second.
constexpr float kFastestRoll = kPi;

struct Bearing {
  // From the parent's rotation.
  Quat rotation;
  // 1 while it has yet to roll upright.
  uint8_t tilted = 0;
};

struct SightlineState {
  static constexpr std::string_view kName = "sightline";

  void Fields(FieldVisitor& visit) {
    visit("first_step", first_step);
    visit("step", step);
    visit("rotation", now.rotation);
    visit("tilted", now.tilted);
    visit("last_rotation", before.rotation);
    visit("last_tilted", before.tilted);
  }

  int64_t first_step = 0, step = 0;
  // At `step`, and at the one before it.
  Bearing now, before;
};

Vec3 ForwardOf(Quat rotation) { return Rotate(rotation, {0, 0, 1}); }

// `forward` and `up` are of unit length, or `up` is zero.
Bearing TurnOn(const Bearing& last, Vec3 forward, Vec3 up, float seconds) {
  const Vec3 last_forward = ForwardOf(last.rotation);
  const Quat carried =
      Normalized(RotationBetween(last_forward, forward) * last.rotation);
  if (SquaredLength(Cross(forward, up)) < 1e-10F) return {carried, 1};
  const Quat upright = AimFrame(forward, up);
  const float rise = Dot(forward, up), last_rise = Dot(last_forward, up);
  const bool steep =
      std::min(rise, last_rise) > kSteep || std::max(rise, last_rise) < -kSteep;
  if (last.tilted == 0 && !steep) return {upright, 0};
  const float roll = AngleBetween(carried, upright);
  if (roll <= kFastestRoll * seconds) return {upright, 0};
  return {Slerp(carried, upright, kFastestRoll * seconds / roll), 1};
}

}  // namespace

absl::Status Sightline::CheckReferences(const Model& model, int node) const {
  const Node& own = model.node(node);
  if (!own.IsTracked(own.properties.Whole(own.rotation.property, 0))) {
    return absl::OkStatus();
  }
  return InField("tracks",
                 Invalid("cannot drive the rotation, which {} sets",
                         own.properties.all()[center_.property].name));
}

void Sightline::AddPieces(int64_t step, Pieces& pieces) const {
  pieces.Add(SightlineState{.first_step = step, .step = step});
}

absl::Status Sightline::Move(const Posing& posing, Affine& world, Jumps& jumped,
                             Pieces& pieces) const {
  auto& own = pieces.Mutable<SightlineState>();
  if (own.step != posing.state.step) {
    own.step = posing.state.step;
    own.before = own.now;
  }
  const Affine parent = posing.ParentPose();
  const Quat base = Decompose(parent).rotation;
  const Vec3 center = parent.Point(posing.values().Get(center_));
  const Vec3 forward = Rotate(Conjugate(base), center - world.origin);
  const Vec3 up =
      Rotate(Conjugate(base),
             parent.Vector(up_ ? posing.values().Get(up_) : Vec3{0, 1, 0}));

  // Any nearer, and rounding decides the direction.
  const float least = 1e-6F * std::max(1.0F, Length(center));
  const bool is_first = own.step == own.first_step;
  if (Length(forward) < least) {
    own.now = own.before;
  } else if (is_first || jumped.node != 0) {
    own.now = {AimFrame(forward, up), 0};
  } else {
    own.now = TurnOn(own.before, Normalized(forward), Normalized(up, {}),
                     static_cast<float>(1 / posing.model.settings().rate));
  }
  // As when the eye passes through the centre.
  if (!is_first &&
      Dot(ForwardOf(own.before.rotation), ForwardOf(own.now.rotation)) < 0) {
    jumped.node = 1;
  }
  world =
      ToAffine({world.origin, base * own.now.rotation, Decompose(world).scale});
  return absl::OkStatus();
}

bool Sightline::IsSound(const NodeView& view) const {
  const auto& own = view.state.pieces.Get<SightlineState>();
  const auto is_unit = [](Quat q) { return std::abs(Dot(q, q) - 1) < 1e-3F; };
  return is_unit(own.now.rotation) && is_unit(own.before.rotation);
}

}  // namespace kinema
