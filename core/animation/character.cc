#include "core/animation/character.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <span>
#include <string_view>
#include <utility>

#include "core/base/status.h"
#include "core/rig/clip_sampling.h"
#include "core/rig/posed_vertices.h"
#include "core/world/look.h"

namespace kinema {
namespace {

struct CharacterState {
  static constexpr std::string_view kName = "character";

  void Fields(FieldVisitor& visit) {
    visit("playheads", std::span(playheads));
    visit("morph_weights", std::span(morph_weights));
  }

  // One for each layer.
  std::vector<Playhead> playheads;
  std::vector<float> morph_weights;
};

template <typename T>
std::vector<T> RestValues(const Skeleton& skeleton, T Transform::* member) {
  std::vector<T> values(skeleton.rest.size());
  std::ranges::transform(skeleton.rest, values.begin(), member);
  return values;
}

template <typename T>
void Overrule(const PropertyValues& values, Slot<T> slot, size_t first_row,
              Pose& pose) {
  const std::span<const uint8_t> written = values.Written(slot);
  for (size_t joint = 0; joint < written.size(); ++joint) {
    if (written[joint] == 0) continue;
    const auto numbers =
        std::bit_cast<std::array<float, sizeof(T) / sizeof(float)>>(
            values.Get(slot, static_cast<int>(joint)));
    for (size_t i = 0; i < numbers.size(); ++i) {
      if ((written[joint] & (1U << i)) == 0) continue;
      pose.numbers()[Pose::IndexOf(joint, first_row + i)] = numbers[i];
    }
  }
}

bool EndsDiffer(const Layer& layer, const PosableRig& posable) {
  // In metres, and in radians.
  constexpr float kUnseen = 0.02F;
  Pose first = posable.rest, last = posable.rest;
  BlendClip(*layer.clip, layer.start, 1, first);
  BlendClip(*layer.clip, layer.end, 1, last);
  for (int joint = 0; joint < posable.rig.skeleton.size(); ++joint) {
    const Transform a = first.Get(joint), b = last.Get(joint);
    if (std::max({Distance(a.position, b.position), Distance(a.scale, b.scale),
                  AngleBetween(a.rotation, b.rotation)}) > kUnseen) {
      return true;
    }
  }
  return false;
}

bool AreFinite(std::span<const float> numbers) {
  return std::ranges::all_of(numbers, [](float x) { return std::isfinite(x); });
}

}  // namespace

PosableRig::PosableRig(Rig source)
    : rig(std::move(source)), hierarchy(rig.skeleton), rest(rig) {}

JointControls JointControls::Add(const Skeleton& skeleton,
                                 PropertyTable& properties) {
  JointControls controls;
  controls.position = properties.AddToEach<Vec3>(
      Owner::kJoint, "position", RestValues(skeleton, &Transform::position));
  controls.rotation = properties.AddToEach<Quat>(
      Owner::kJoint, "rotation", RestValues(skeleton, &Transform::rotation));
  controls.scale = properties.AddToEach<Vec3>(
      Owner::kJoint, "scale", RestValues(skeleton, &Transform::scale), {},
      Property::Kind::kExtent);
  return controls;
}

Character::Character(std::shared_ptr<const PosableRig> rig,
                     JointControls joints, std::vector<MorphControl> morphs,
                     std::vector<Layer> layers)
    : rig_(std::move(rig)),
      joints_(joints),
      morphs_(std::move(morphs)),
      layers_(std::move(layers)) {
  for (Layer& layer : layers_) {
    layer.has_seam = layer.repeat == Repeat::kLoop && EndsDiffer(layer, *rig_);
  }
}

absl::Status Character::Animate(const Posing& posing, NodeState& state,
                                PosingScratch& scratch) const {
  Pose& pose = scratch.pose;
  pose = rig_->rest;
  PlayLayers(posing.state.step, posing.model.settings().rate, state, pose);
  OverruleJoints(state.properties, pose);
  KINEMA_RETURN_IF_ERROR(Place(state, scratch));
  if (morphs_.empty()) return absl::OkStatus();
  OverruleMorphs(state.properties, pose);
  if (!AreFinite(pose.morph_weights())) {
    return Invalid("one of its morph weights overflows");
  }
  std::ranges::copy(
      pose.morph_weights(),
      state.pieces.Mutable<CharacterState>().morph_weights.begin());
  return absl::OkStatus();
}

absl::Status Character::Place(NodeState& state, PosingScratch& scratch) const {
  if (PlaceJoints(rig_->hierarchy, scratch.pose, scratch.kinematics,
                  state.joints)) {
    return absl::OkStatus();
  }
  return Invalid("the position or scale of one of its joints overflows");
}

void Character::PlayLayers(int64_t step, double rate, NodeState& state,
                           Pose& pose) const {
  const PropertyValues& values = state.properties;
  for (size_t i = 0; i < layers_.size(); ++i) {
    const Layer& layer = layers_[i];
    Playhead playhead = state.pieces.Get<CharacterState>().playheads[i];
    if (playhead.speed != values.Get(layer.speed)) {
      playhead = layer.WithNewSpeed(playhead, values, step, rate);
      state.pieces.Mutable<CharacterState>().playheads[i] = playhead;
    }
    const double time = layer.TimeAt(playhead, values, step, rate);
    const float weight = values.Get(layer.weight);
    BlendClip(*layer.clip, time, weight, pose);
    if (!layer.has_seam || weight == 0) continue;
    const double before = layer.TimeAt(playhead, values, step - 1, rate);
    if ((time - before) * playhead.speed < 0) state.jumped.members = 1;
  }
}

void Character::OverruleJoints(const PropertyValues& values, Pose& pose) const {
  Overrule(values, joints_.position, Pose::kPositionRow, pose);
  Overrule(values, joints_.rotation, Pose::kRotationRow, pose);
  Overrule(values, joints_.scale, Pose::kScaleRow, pose);
}

void Character::OverruleMorphs(const PropertyValues& values, Pose& pose) const {
  for (const MorphControl& morph : morphs_) {
    if (!morph.given && values.Written(morph.weight).empty()) continue;
    for (const int target : morph.targets) {
      pose.morph_weights()[target] = values.Get(morph.weight);
    }
  }
}

void Character::AddPieces(int64_t step, Pieces& pieces) const {
  const Playhead beginning = {.step = static_cast<double>(step)};
  pieces.Add(CharacterState{std::vector(layers_.size(), beginning),
                            rig_->rig.rest_morphs});
}

bool Character::IsSound(const NodeView& view) const {
  const PropertyValues& values = view.state.properties;
  const auto& own = view.state.pieces.Get<CharacterState>();
  for (size_t i = 0; i < layers_.size(); ++i) {
    const Playhead& playhead = own.playheads[i];
    const double sum = std::abs(playhead.step) + std::abs(playhead.seconds) +
                       std::abs(playhead.speed);
    if (!(sum < 1e100) || !std::isfinite(values.Get(layers_[i].speed)) ||
        !std::isfinite(values.Get(layers_[i].offset))) {
      return false;
    }
  }
  return AreFinite(own.morph_weights);
}

void Character::Look(const NodeView& view, const LookOptions& options,
                     Arena& arena, NodeFrame& frame) const {
  const NodeState& state = view.state;
  const auto& own = state.pieces.Get<CharacterState>();
  SkeletonDrawable skeleton = {.rig = {rig_, &rig_->rig},
                               .joints = state.joints,
                               .morph_weights = own.morph_weights};
  skeleton.dual_quaternion = skinning_ == Skinning::kDualQuaternion;
  if (options.vertices && !view.node.copies) {
    const PosedVertices posed =
        PoseVertices(rig_->rig, state.joints, own.morph_weights, state.world,
                     arena, skinning_);
    skeleton.vertices = {posed.positions, posed.normals};
  }
  Drawable drawable = {.kind = std::move(skeleton),
                       .instances = LookAtCopies(view, arena)};
  if (view.node.material && view.node.material->IsChosen(state.properties)) {
    drawable.material = view.node.material->At(state.properties);
  }
  frame.drawables.push_back(std::move(drawable));
  if (layers_.empty()) return;
  frame.signals.push_back(
      {"clip_time", layers_[0].TimeAt(own.playheads[0], state.properties,
                                      view.step, view.model.settings().rate)});
}

}  // namespace kinema
