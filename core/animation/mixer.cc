#include "core/animation/mixer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "core/animation/clip_player.h"
#include "core/animation/root_motion.h"
#include "core/base/status.h"
#include "core/rig/clip_sampling.h"

namespace kinema {
namespace {

struct MixerState {
  static constexpr std::string_view kName = "mixer";

  void Fields(FieldVisitor& visit) {
    visit("step", step);
    visit("cursors", std::span(cursors));
  }

  // The step that the cursors have come to, unless all the layers are plain.
  int64_t step = 0;
  std::vector<Cursor> cursors;
};

bool IsModest(const Cursor& cursor) {
  return std::ranges::all_of(
      std::bit_cast<std::array<double, sizeof(Cursor) / sizeof(double)>>(
          cursor),
      [](double number) { return std::abs(number) < 1e100; });
}

std::string_view StateSignalOf(size_t layer) {
  static const auto names = [] {
    std::array<std::string, Mixer::kMostLayers> all = {"state"};
    for (size_t i = 1; i < all.size(); ++i) {
      all[i] = fmt::format("layers[{}].state", i - 1);
    }
    return all;
  }();
  return names.at(layer);
}

}  // namespace

Mixer::Mixer(std::vector<Layer> layers, bool moves_node)
    : moves_node_(moves_node) {
  if (!moves_node) plain_ = AsPlain(layers);
  layers_.reserve(layers.size());
  int cursors = 0;
  for (Layer& layer : layers) {
    const int count = layer.source->cursor_count();
    layers_.push_back({std::move(layer), cursors, count});
    cursors += count;
  }
}

std::vector<Mixer::PlainLayer> Mixer::AsPlain(std::span<const Layer> layers) {
  std::vector<PlainLayer> plain;
  plain.reserve(layers.size());
  for (const Layer& layer : layers) {
    const auto* player = dynamic_cast<const ClipPlayer*>(layer.source.get());
    if (player == nullptr || layer.additive || !layer.mask.is_whole() ||
        layer.timing != Timing()) {
      return {};
    }
    plain.push_back({&player->part().clip(), player->clock(), layer.weight});
  }
  return plain;
}

void Mixer::AddPieces(int64_t step, Pieces& pieces) const {
  if (layers_.empty()) return;
  MixerState state = {.step = step};
  state.cursors.resize(layers_.back().first_cursor +
                       layers_.back().cursor_count);
  for (const Seated& seated : layers_) {
    seated.layer.Start(static_cast<double>(step), 0,
                       seated.CursorsIn(state.cursors));
  }
  pieces.Add(std::move(state));
}

RootTravel Mixer::TravelInStep(const Mixing& now,
                               std::span<const Cursor> cursors) const {
  // One clip's travel is exact over any stretch. A mix is weighed at the middle
  // of each, so they are kept short whatever the rate.
  constexpr double kStretchesPerSecond = 120;
  constexpr double kMostStretches = 256;
  const double longest =
      1 / std::min(kMostStretches, std::ceil(kStretchesPerSecond / now.rate));
  RootTravel whole;
  for (Stretch stretch = {0, 0}; stretch.to < 1;) {
    stretch = {stretch.to, stretch.to + longest};
    if (stretch.to > 1 - kSameStep) stretch.to = 1;
    for (const Seated& seated : layers_) {
      seated.layer.Shorten(now, seated.CursorsIn(cursors), stretch);
    }
    RootTravel part;
    for (const Seated& seated : layers_) {
      part = seated.layer.TravelOver(now, stretch, part,
                                     seated.CursorsIn(cursors));
    }
    whole = whole * part;
  }
  return whole;
}

void Mixer::PlayPlain(const Moment& now, NodeState& state, Pose& pose) const {
  auto& own = state.pieces.Mutable<MixerState>();
  const auto step = static_cast<int64_t>(now.step);
  const bool stepped = std::exchange(own.step, step) != step;
  const std::span<Cursor> cursors = own.cursors;
  for (size_t i = 0; i < plain_.size(); ++i) {
    const auto& [clip, clock, weight_slot] = plain_[i];
    if (!clock.IsSettled(now.values, cursors[i])) {
      if (stepped) clock.Step(now, cursors[i]);
      clock.Settle(now, cursors[i]);
    }
    const double time = clock.TimeAt(now, cursors[i], 1);
    const float weight = now.values.Get(weight_slot);
    BlendClip(*clip, time, weight, pose);
    if (weight > 0 && clock.CrossedSeam(now, cursors[i], time)) {
      state.jumped.members = 1;
    }
  }
}

void Mixer::Play(const Posing& posing, const Pose& rest, SparePoses& spares,
                 NodeState& state, Pose& pose) const {
  const int64_t step = posing.state.step;
  const Mixing now = {{state.properties, static_cast<double>(step),
                       posing.model.settings().rate},
                      posing,
                      rest,
                      spares};
  if (!plain_.empty()) return PlayPlain(now, state, pose);
  if (layers_.empty()) return;
  auto& own = state.pieces.Mutable<MixerState>();
  if (std::exchange(own.step, step) != step) {
    for (const Seated& seated : layers_) {
      seated.layer.source->Step(now, seated.CursorsIn(own.cursors));
    }
    if (moves_node_) {
      RootMotion::Add(TravelInStep(now, own.cursors), posing, state.pieces);
    }
  }
  for (const Seated& seated : layers_) {
    const std::span<Cursor> cursors = seated.CursorsIn(own.cursors);
    seated.layer.Settle(now, cursors);
    if (seated.layer.Show(now, cursors, pose)) state.jumped.members = 1;
  }
}

bool Mixer::IsSound(const NodeView& view) const {
  if (layers_.empty()) return true;
  const auto& cursors = view.state.pieces.Get<MixerState>().cursors;
  return std::ranges::all_of(cursors, IsModest) &&
         std::ranges::all_of(layers_, [&](const Seated& seated) {
           return seated.layer.source->IsSound(view.state.properties,
                                               seated.CursorsIn(cursors));
         });
}

void Mixer::AddSignals(const NodeView& view,
                       std::vector<Signal>& signals) const {
  const Moment now = {view.state.properties, static_cast<double>(view.step),
                      view.model.settings().rate};
  for (size_t i = 0; i < layers_.size(); ++i) {
    const Readout readout = layers_[i].layer.source->Report(
        now, layers_[i].CursorsIn(view.state.pieces.Get<MixerState>().cursors));
    if (i == 0) signals.push_back({"clip_time", readout.clip_time});
    if (i == 0 && readout.has_phase) {
      signals.push_back({"phase", readout.phase});
    }
    if (readout.state) {
      signals.push_back(
          {StateSignalOf(i), static_cast<double>(*readout.state)});
    }
  }
}

}  // namespace kinema
