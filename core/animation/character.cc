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
#include "core/rig/posed_vertices.h"
#include "core/world/look.h"

namespace kinema {
namespace {

struct CharacterState {
  static constexpr std::string_view kName = "character";

  void Fields(FieldVisitor& visit) {
    visit("morph_weights", std::span(morph_weights));
  }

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
                     Mixer mixer)
    : rig_(std::move(rig)),
      joints_(joints),
      morphs_(std::move(morphs)),
      mixer_(std::move(mixer)) {}

absl::Status Character::Animate(const Posing& posing, NodeState& state,
                                PosingScratch& scratch) const {
  Pose& pose = scratch.pose;
  pose = rig_->rest;
  mixer_.Play(posing, rig_->rest, scratch.spares, state, pose);
  OverruleJoints(state.properties, pose);
  OverruleMorphs(state.properties, pose);
  return Place(state, scratch);
}

absl::Status Character::Place(NodeState& state, PosingScratch& scratch) const {
  if (!PlaceJoints(rig_->hierarchy, scratch.pose, scratch.kinematics,
                   state.joints)) {
    return Invalid("the position or scale of one of its joints overflows");
  }
  if (morphs_.empty()) return absl::OkStatus();
  if (!AreFinite(scratch.pose.morph_weights())) {
    return Invalid("one of its morph weights overflows");
  }
  std::ranges::copy(
      scratch.pose.morph_weights(),
      state.pieces.Mutable<CharacterState>().morph_weights.begin());
  return absl::OkStatus();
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
  mixer_.AddPieces(step, pieces);
  pieces.Add(CharacterState{rig_->rig.rest_morphs});
}

bool Character::IsSound(const NodeView& view) const {
  return mixer_.IsSound(view) &&
         AreFinite(view.state.pieces.Get<CharacterState>().morph_weights);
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
  mixer_.AddSignals(view, frame.signals);
}

}  // namespace kinema
