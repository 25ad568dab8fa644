#include "core/animation/squash_and_stretch.h"

#include <algorithm>
#include <cmath>
#include <string_view>

namespace kinema {
namespace {

struct Momentum {
  static constexpr std::string_view kName = "squash_and_stretch";

  // The step that the rest is of, and the one at which the node joined.
  int64_t step = 0, first_step = 0;
  // Before it is deformed.
  Vec3 position;
  Vec3 velocity;
  // The changes of velocity that are yet to wear off.
  Vec3 jolt;

  void Fields(FieldVisitor& visit) {
    visit("step", step);
    visit("first_step", first_step);
    visit("position", position);
    visit("velocity", velocity);
    visit("jolt", jolt);
  }
};

// Scales by `factor` along a direction, and across it so as to keep volume.
Affine Lengthen(Vec3 direction, float factor, Vec3 fixed_point) {
  const Vec3 unit = Normalized(direction);
  const float across = 1 / std::sqrt(factor);
  const auto image = [&](int axis) {
    return Vec3::Axis(axis) * across + unit * (unit[axis] * (factor - across));
  };
  Affine matrix = {image(0), image(1), image(2), {}};
  matrix.origin = fixed_point - matrix.Vector(fixed_point);
  return matrix;
}

}  // namespace

void SquashAndStretch::AddPieces(int64_t step, Pieces& pieces) const {
  pieces.Add(Momentum{.step = step, .first_step = step});
}

absl::Status SquashAndStretch::Move(const Posing& posing, Affine& world,
                                    Jumps& jumped, Pieces& pieces) const {
  // A twentieth of a jolt is left after `recovery`.
  constexpr float kTimeConstants = 3;
  const PropertyValues& values = posing.values();
  const auto rate = static_cast<float>(posing.model.settings().rate);
  auto& own = pieces.Mutable<Momentum>();
  if (own.step != posing.state.step) {
    const Vec3 velocity =
        jumped.node != 0 ? own.velocity : (world.origin - own.position) * rate;
    if (own.step != own.first_step) own.jolt += velocity - own.velocity;
    own.jolt *= std::exp(-kTimeConstants / (rate * values.Get(recovery)));
    own.velocity = velocity;
    own.step = posing.state.step;
  }
  own.position = world.origin;

  // Falling freely builds up this much, and is nothing sudden.
  const Vec3 gravity =
      posing.state.nodes[kRoot].properties.Get(posing.model.settings().gravity);
  const float gentle = Length(gravity) * values.Get(recovery) / kTimeConstants;
  const float jolt = std::max(0.0F, Length(own.jolt) - gentle);
  // A stretch waits for a squash to wear off, or the two would cancel.
  const float speed = std::max(0.0F, Length(own.velocity) - jolt);
  const float longer =
      std::min(1 + values.Get(stretch) * speed, values.Get(limit));
  const float shorter =
      std::min(1 + values.Get(squash) * jolt, values.Get(limit));
  const Vec3 fixed_point = world.Point(values.Get(pivot));
  world = Lengthen(own.velocity, longer, fixed_point) *
          Lengthen(own.jolt, 1 / shorter, fixed_point) * world *
          Lengthen(values.Get(axis), values.Get(factor), values.Get(pivot));
  return absl::OkStatus();
}

}  // namespace kinema
