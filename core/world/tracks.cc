#include "core/world/tracks.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <variant>

#include "core/base/parallel.h"
#include "core/base/status.h"
#include "core/motion/euler.h"
#include "core/motion/jump.h"
#include "core/motion/keys.h"
#include "core/world/system.h"

namespace kinema {
namespace {

// The flag for what a property places, if it places anything.
uint8_t* JumpFlagOf(const Node& node, PropertyPart part, Jumps& jumps) {
  const Property& property = node.properties.all()[part.property];
  if (property.owner != Owner::kNode) return &jumps.members;
  return property.places ? &jumps.node : nullptr;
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

// Driven tracks play after the others, and the last to play wins.
std::optional<TrackIndex> WriterOf(const Model& model,
                                   PropertyAddress address) {
  const Node& node = model.node(address.node);
  std::optional<TrackIndex> writer;
  for (int i = 0; std::cmp_less(i, node.tracks.size()); ++i) {
    const Track& track = node.tracks[i];
    if (node.properties.Overlap(track.target, address.part) &&
        !node.properties.IsQuaternion(track.target) &&
        (!writer || track.driver || !node.tracks[writer->track].driver)) {
      writer = {address.node, i};
    }
  }
  return writer;
}

}  // namespace

TrackPlayer::TrackPlayer(const Model& model)
    : model_(model), playing_(model.node_count()) {
  for (int i = 0; i < model.node_count(); ++i) {
    for (const Track& track : model.node(i).tracks) {
      Playing& playing = playing_[i].emplace_back();
      if (!track.driver) continue;
      playing.driven_by = WriterOf(model, model.property(i, *track.driver));
    }
    if (!playing_[i].empty()) nodes_.push_back({.node = i});
  }
}

absl::Status TrackPlayer::Play(State& state) {
  constexpr size_t kNodesPerChunk = 256;
  ParallelFor(nodes_.size(), kNodesPerChunk, [&](size_t begin, size_t end) {
    for (auto& [node, status] : std::span(nodes_).subspan(begin, end - begin)) {
      const std::vector<Track>& tracks = model_.node(node).tracks;
      status = absl::OkStatus();
      for (int i = 0; std::cmp_less(i, tracks.size()) && status.ok(); ++i) {
        if (!tracks[i].driver) status = PlayTrack({node, i}, state);
      }
    }
  });
  for (const TrackedNode& tracked : nodes_) {
    KINEMA_RETURN_IF_ERROR(tracked.status);
  }
  for (const TrackIndex index : model_.schedule().driven_tracks) {
    KINEMA_RETURN_IF_ERROR(PlayTrack(index, state));
  }
  return absl::OkStatus();
}

absl::Status TrackPlayer::PlayTrack(TrackIndex index, State& state) {
  const Node& node = model_.node(index.node);
  const Track& track = node.tracks[index.track];
  const auto* text = std::get_if<std::string>(&track.source);
  std::optional<Formula>& formula = playing_[index.node][index.track].formula;
  if (text != nullptr && !formula) {
    KINEMA_ASSIGN_OR_RETURN(formula, Formula::Parse(*text));
  }
  const double input = InputAt(index, model_.TimeAt(state.step), state, 0);
  const Numbers value = ValueAt(index, input);
  const auto bad = std::ranges::find_if_not(
      value, [](double x) { return std::isfinite(x); });
  if (bad != value.end()) {
    return InNode(
        node.id,
        InField(fmt::format("tracks[{}].{}", index.track,
                            formula ? "formula" : "keys"),
                Invalid("gives {} at t = {:g}",
                        std::isnan(*bad) ? "NaN" : "infinity", input)));
  }
  state.nodes[index.node].properties.Write(track.target, value);
  if (state.step > 0) NoteJump(index, state);
  return absl::OkStatus();
}

Numbers TrackPlayer::ValueAt(TrackIndex index, double input) {
  std::optional<Formula>& formula = playing_[index.node][index.track].formula;
  if (!formula) {
    return std::get<std::shared_ptr<const Keys>>(
               model_.node(index.node).tracks[index.track].source)
        ->At(input);
  }
  Numbers value = formula->At(input);
  // One expression may stand for all of a scale, and three for a colour.
  if (formula->width() == 1) value.fill(value[0]);
  if (formula->width() == 3) value[3] = 1;
  return value;
}

double TrackPlayer::InputAt(TrackIndex index, double time, const State& state,
                            int depth) {
  const Track& track = model_.node(index.node).tracks[index.track];
  if (!track.driver) return time;
  const auto writer = playing_[index.node][index.track].driven_by;
  if (!writer || depth == 0) {
    return Posing{model_, state, index.node}.NumberOf(*track.driver);
  }
  const int number =
      model_.property(index.node, *track.driver).part.first -
      model_.node(writer->node).tracks[writer->track].target.first;
  return ValueAt(*writer, InputAt(*writer, time, state, depth - 1))[number];
}

void TrackPlayer::NoteJump(TrackIndex index, State& state) {
  constexpr int kMostDrivers = 8;
  const Node& node = model_.node(index.node);
  const PropertyPart part = node.tracks[index.track].target;
  uint8_t* jumped = JumpFlagOf(node, part, state.nodes[index.node].jumped);
  if (jumped == nullptr) return;
  const auto placement_at = [&](double time) {
    return AsPlacement(
        node, part, ValueAt(index, InputAt(index, time, state, kMostDrivers)));
  };
  const auto* keys = std::get_if<std::shared_ptr<const Keys>>(
      &node.tracks[index.track].source);
  if (JumpsBetween(placement_at, model_.TimeAt(state.step - 1),
                   model_.TimeAt(state.step),
                   node.properties.all()[part.property].kind ==
                       Property::Kind::kRotation,
                   keys != nullptr && (*keys)->steps())) {
    *jumped = 1;
  }
}

}  // namespace kinema
