#include "core/figure/body/muscles.h"

#include <algorithm>

#include "core/base/status.h"
#include "core/figure/humanoid.h"
#include "core/figure/memory.h"
#include "core/geometry/tessellation.h"

namespace kinema::figure {
namespace {

struct Swing {
  using Scalar = float;
  static constexpr std::string_view kName = "muscle_drive";

  float angle = 0, rate = 0;
};

// A muscle across a driven joint, from the joint, in world space.
struct Crossing {
  const Muscle* muscle;
  Vec3 fixed, moving;
  float activation, strength;
};

// Implicit in the damping that the joint and the muscles give, which would
// otherwise need tiny steps.
void SwingJoint(std::span<const Crossing> crossings, Vec3 axis, Vec3 center,
                Vec3 weight, float inertia, float damping, float scale,
                float seconds, Swing& swing) {
  const Quat turn = AxisAngle(axis, swing.angle);
  float torque =
      Dot(Cross(Rotate(turn, center), weight), axis) - damping * swing.rate;
  for (const auto& [muscle, fixed, moving, activation, strength] : crossings) {
    const Vec3 end = Rotate(turn, moving);
    const float length = Distance(end, fixed) / scale,
                arm = Dot(Cross(axis, end), Normalized(end - fixed));
    torque -= strength *
              muscle->PullAt(length, arm * swing.rate / scale, activation) *
              arm;
    damping += strength * activation * arm * arm * 0.5F /
               (muscle->rest_belly() * scale);
  }
  swing.rate += seconds * torque / (inertia + seconds * damping);
  swing.angle += seconds * swing.rate;
}

}  // namespace

float Muscle::BellyAt(float length, float activation_now) const {
  return std::max(
      length - rest_length * tendon - 0.1F * rest_belly() * activation_now,
      0.3F * rest_belly());
}

float Muscle::PullAt(float length, float lengthening,
                     float activation_now) const {
  constexpr float kLengthsInASecond = 10;
  const float stretch = (length - rest_length) / rest_belly(),
              speed = lengthening / (kLengthsInASecond * rest_belly());
  // Hill's hyperbola as it shortens, and up to half as much again as it is
  // drawn out.
  const float by_speed = speed < 0 ? std::max(1 + speed, 0.0F) / (1 - 4 * speed)
                                   : 1.5F - 0.5F / (1 + 10 * speed);
  return activation_now * std::exp(-stretch * stretch / 0.45F) * by_speed +
         std::pow(std::max(stretch, 0.0F) / 0.6F, 2.0F);
}

std::vector<Vec3> Muscle::MovesOfSkin(std::span<const Vec3> skin,
                                      std::span<const Affine> joints) const {
  const auto [from, to] = EndsIn(joints);
  const Vec3 middle = Lerp(from, to, 0.5F), fibre = Normalized(to - from);
  // The bone is in the way, so all of the swelling goes to the other side.
  const Vec3 bone = joints[ends[0].joint].origin,
             toward = Normalized(joints[ends[1].joint].origin - bone, fibre);
  const Vec3 free =
      Normalized(middle - bone - toward * Dot(middle - bone, toward), {});
  std::vector<Vec3> moves(skin.size());
  for (size_t i = 0; i < skin.size(); ++i) {
    const float along = Dot(skin[i] - middle, fibre),
                share = 1 - Ramp(0, 0.55F * rest_belly(), std::abs(along));
    const Vec3 out = skin[i] - middle - fibre * along;
    const float far = Length(out), area = radius * radius * share *
                                          (1 + Dot(Normalized(out), free));
    moves[i] = Normalized(out) * ((std::sqrt(far * far + area) - far) *
                                  (1 - Ramp(2 * radius, 3.5F * radius, far)));
  }
  return moves;
}

void MuscleDrive::AddPieces(int64_t step, Pieces& pieces) const {
  pieces.Add(Memory<Swing>(step, body_->driven.size()));
}

absl::Status MuscleDrive::Apply(const Puppet& puppet) const {
  constexpr float kLongestSubstep = 0.001F;
  const PropertyValues& values = puppet.posing.values();
  const Vec3 gravity = puppet.posing.state.nodes[kRoot].properties.Get(
      puppet.posing.model.settings().gravity);
  auto& memory = puppet.pieces.Mutable<Memory<Swing>>();
  const float seconds = std::min(memory.Begin(puppet.posing), 1.0F);
  const int substeps = static_cast<int>(seconds / kLongestSubstep) + 1;
  for (size_t i = 0; i < body_->driven.size(); ++i) {
    const DrivenJoint& driven = body_->driven[i];
    const Affine frame = puppet.world * puppet.joints[driven.joint];
    std::vector<Crossing> crossings;
    for (const Muscle& muscle : body_->muscles) {
      const bool second_moves =
          IsUnder(puppet.skeleton, muscle.ends[1].joint, driven.joint);
      if (second_moves ==
          IsUnder(puppet.skeleton, muscle.ends[0].joint, driven.joint))
        continue;
      const std::array<Vec3, 2> ends = muscle.EndsIn(puppet.joints);
      crossings.push_back(
          {&muscle,
           puppet.world.Point(ends[second_moves ? 0 : 1]) - frame.origin,
           puppet.world.Point(ends[second_moves ? 1 : 0]) - frame.origin,
           values.Get(muscle.activation), values.Get(muscle.strength)});
    }
    const Vec3 axis = Normalized(frame.Vector(driven.axis)),
               center = frame.Vector(driven.center);
    const float mass = values.Get(driven.mass);
    Swing& swing = memory.now[i];
    for (int k = 0; k < substeps; ++k) {
      SwingJoint(crossings, axis, center, gravity * mass,
                 mass * SquaredLength(Cross(axis, center)) + 1e-6F,
                 values.Get(driven.damping), Length(puppet.world.y) + 1e-9F,
                 seconds / static_cast<float>(substeps), swing);
      if (swing.angle < driven.least || swing.angle > driven.most)
        swing = {std::clamp(swing.angle, driven.least, driven.most), 0};
    }
    Transform local = puppet.pose.Get(driven.joint);
    local.rotation = local.rotation * AxisAngle(driven.axis, swing.angle);
    puppet.pose.Set(driven.joint, local);
  }
  return memory.IsSound()
             ? absl::OkStatus()
             : Invalid("the swing of a joint that its muscles drive overflows");
}

bool MuscleDrive::IsSound(const NodeView& view) const {
  return view.state.pieces.Get<Memory<Swing>>().IsSound();
}

void MuscleDrive::Look(const NodeView& view, const LookOptions& /*options*/,
                       Arena& /*arena*/, NodeFrame& frame) const {
  for (size_t i = 0; i < body_->driven.size(); ++i)
    frame.signals.push_back(
        {body_->driven[i].signal,
         Degrees(view.state.pieces.Get<Memory<Swing>>().now[i].angle)});
}

Bulges::Bulges(std::shared_ptr<const Musculature> body)
    : body_(std::move(body)) {
  const Mesh ball = Tessellate({.radius = 1}, 20);
  Mesh all;
  for (size_t i = 0; body_->is_drawn && i < 2 * body_->muscles.size(); ++i) {
    const auto first = static_cast<uint32_t>(all.positions.size());
    all.positions.insert(all.positions.end(), ball.positions.begin(),
                         ball.positions.end());
    all.colors.resize(all.positions.size(),
                      i % 2 == 0 ? std::array{0.55F, 0.04F, 0.04F, 1.0F}
                                 : std::array{0.9F, 0.85F, 0.75F, 1.0F});
    for (const auto [a, b, c] : ball.triangles)
      all.triangles.push_back({first + a, first + b, first + c});
  }
  all.normals = all.positions;
  balls_ = std::make_shared<const Mesh>(std::move(all));
}

absl::Status Bulges::Apply(const Puppet& puppet) const {
  for (const Muscle& muscle : body_->muscles) {
    const auto [from, to] = muscle.EndsIn(puppet.joints);
    for (const int morph : muscle.morphs)
      puppet.pose.morph_weights()[morph] =
          muscle.rest_belly() /
              muscle.BellyAt(Distance(from, to),
                             puppet.posing.values().Get(muscle.activation)) -
          1;
  }
  return absl::OkStatus();
}

void Bulges::Look(const NodeView& view, const LookOptions& /*options*/,
                  Arena& arena, NodeFrame& frame) const {
  const std::span<Vec3> positions =
                            arena.Allocate<Vec3>(balls_->positions.size()),
                        normals = arena.Allocate<Vec3>(positions.size());
  const size_t each = positions.size() / (2 * body_->muscles.size());
  size_t vertex = 0;
  for (const Muscle& muscle : body_->muscles) {
    const auto [from, to] = muscle.EndsIn(view.state.joints);
    const float activation = view.state.properties.Get(muscle.activation),
                length = Distance(from, to),
                belly = muscle.BellyAt(length, activation);
    const float radius = muscle.radius * std::sqrt(muscle.rest_belly() / belly),
                sinew = muscle.radius / 4;
    frame.signals.insert(
        frame.signals.end(),
        {{muscle.length_signal, length},
         {muscle.radius_signal, radius},
         {muscle.force_signal, view.state.properties.Get(muscle.strength) *
                                   muscle.PullAt(length, 0, activation)}});
    for (const Vec3 radii : {Vec3{radius, belly / 2, radius},
                             Vec3{sinew, 0.52F * length, sinew}}) {
      const Affine shape =
                       view.state.world *
                       ToAffine({Lerp(from, to, 0.5F),
                                 RotationBetween(kUp, Normalized(to - from)),
                                 radii}),
                   turn = NormalMatrix(shape);
      for (const size_t end = vertex + each; vertex < end; ++vertex) {
        positions[vertex] = shape.Point(balls_->positions[vertex]);
        normals[vertex] = Normalized(turn.Vector(balls_->positions[vertex]));
      }
    }
  }
  if (body_->is_drawn)
    frame.drawables.push_back(
        {MeshDrawable{balls_, {positions, normals}},
         Material{.color = {1, 1, 1, 1}, .roughness = 0.4F}});
}

}  // namespace kinema::figure
