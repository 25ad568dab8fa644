#include "core/world/tracks.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <variant>

#include "core/base/parallel.h"
#include "core/base/status.h"
#include "core/motion/euler.h"
#include "core/motion/jump.h"

namespace kinema {
namespace {

// The flag for what a property places, if it places anything.
uint8_t* JumpFlagOf(const Node& node, PropertyPart part, Jumps& jumps) {
  if (node.properties.all()[part.property].owner != Owner::kNode) {
    return &jumps.members;
  }
  const bool places = part.property == node.position.property ||
                      part.property == node.rotation.property ||
                      part.property == node.scale.property;
  return places ? &jumps.node : nullptr;
}

// An angle that wraps round by whole turns has not moved.
Numbers AsPlacement(const Node& node, PropertyPart part, Numbers value) {
  if (node.properties.all()[part.property].kind != Property::Kind::kRotation ||
      node.properties.IsQuaternion(part)) {
    return value;
  }
  const auto angle = [&](int axis) {
    return static_cast<float>(std::fmod(value[axis], 360));
  };
  const Quat q = FromEulerDegrees({angle(0), angle(1), angle(2)}, kOrderXyz);
  return {q.x, q.y, q.z, q.w};
}

}  // namespace

TrackPlayer::TrackPlayer(const Model& model) : model_(model) {
  for (int i = 0; i < model.node_count(); ++i) {
    const size_t count = model.node(i).tracks.size();
    if (count == 0) continue;
    nodes_.push_back({.node = i});
    nodes_.back().formulas.resize(count);
  }
}

absl::Status TrackPlayer::Play(State& state) {
  constexpr size_t kNodesPerChunk = 256;
  ParallelFor(nodes_.size(), kNodesPerChunk, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      nodes_[i].status =
          PlayNode(nodes_[i], state.step, state.nodes[nodes_[i].node]);
    }
  });
  for (const TrackedNode& tracked : nodes_) {
    if (!tracked.status.ok())
      return InNode(model_.node(tracked.node).id, tracked.status);
  }
  return absl::OkStatus();
}

absl::Status TrackPlayer::PlayNode(TrackedNode& tracked, int64_t step,
                                   NodeState& state) const {
  const Node& node = model_.node(tracked.node);
  const double time = model_.TimeAt(step);
  for (size_t i = 0; i < node.tracks.size(); ++i) {
    const Track& track = node.tracks[i];
    const Keys* keys = std::get_if<Keys>(&track.source);
    std::optional<Formula>& formula = tracked.formulas[i];
    if (keys == nullptr && !formula) {
      KINEMA_ASSIGN_OR_RETURN(
          formula, Formula::Parse(std::get<std::string>(track.source)));
    }
    const auto value_at = [&](double at) {
      return keys != nullptr ? keys->At(at) : formula->At(at);
    };
    Numbers value = value_at(time);
    // One expression may stand for all of a scale, and three for a colour.
    if (formula && formula->width() == 1) value.fill(value[0]);
    if (formula && formula->width() == 3) value[3] = 1;
    const auto bad = std::ranges::find_if_not(
        value, [](double x) { return std::isfinite(x); });
    if (bad != value.end()) {
      return InField(
          fmt::format("tracks[{}].{}", i, keys != nullptr ? "keys" : "formula"),
          Invalid("gives {} at t = {:g}", std::isnan(*bad) ? "NaN" : "infinity",
                  time));
    }
    state.properties.Write(track.target, value);

    uint8_t* jumped = JumpFlagOf(node, track.target, state.jumped);
    if (jumped == nullptr || step == 0) continue;
    const bool turns = node.properties.all()[track.target.property].kind ==
                       Property::Kind::kRotation;
    const auto placement_at = [&](double at) {
      return AsPlacement(node, track.target, value_at(at));
    };
    if (JumpsBetween(placement_at, model_.TimeAt(step - 1), time, turns)) {
      *jumped = 1;
    }
  }
  return absl::OkStatus();
}

}  // namespace kinema
