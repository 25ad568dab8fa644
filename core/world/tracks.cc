#include "core/world/tracks.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <variant>

#include "core/base/parallel.h"
#include "core/base/status.h"

namespace kinema {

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
  const double time = model_.TimeAt(state.step);
  ParallelFor(nodes_.size(), kNodesPerChunk, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      nodes_[i].status =
          PlayNode(nodes_[i], time, state.nodes[nodes_[i].node].properties);
    }
  });
  for (const TrackedNode& tracked : nodes_) {
    if (!tracked.status.ok())
      return InNode(model_.node(tracked.node).id, tracked.status);
  }
  return absl::OkStatus();
}

absl::Status TrackPlayer::PlayNode(TrackedNode& tracked, double time,
                                   PropertyValues& values) const {
  const std::vector<Track>& tracks = model_.node(tracked.node).tracks;
  for (size_t i = 0; i < tracks.size(); ++i) {
    const Keys* keys = std::get_if<Keys>(&tracks[i].source);
    Numbers value;
    if (keys != nullptr) {
      value = keys->At(time);
    } else {
      std::optional<Formula>& formula = tracked.formulas[i];
      if (!formula) {
        KINEMA_ASSIGN_OR_RETURN(
            formula, Formula::Parse(std::get<std::string>(tracks[i].source)));
      }
      value = formula->At(time);
      // One expression may stand for all of a scale, and three for a colour.
      if (formula->width() == 1) value.fill(value[0]);
      if (formula->width() == 3) value[3] = 1;
    }
    const auto bad = std::ranges::find_if_not(
        value, [](double x) { return std::isfinite(x); });
    if (bad != value.end()) {
      return InField(
          fmt::format("tracks[{}].{}", i, keys != nullptr ? "keys" : "formula"),
          Invalid("gives {} at t = {:g}", std::isnan(*bad) ? "NaN" : "infinity",
                  time));
    }
    values.Write(tracks[i].target, value);
  }
  return absl::OkStatus();
}

}  // namespace kinema
