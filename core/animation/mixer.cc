#include "core/animation/mixer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <string_view>
#include <utility>

#include "core/base/status.h"

namespace kinema {
namespace {

struct MixerState {
  static constexpr std::string_view kName = "mixer";

  void Fields(FieldVisitor& visit) {
    visit("step", step);
    visit("cursors", std::span(cursors));
  }

  // The step that the cursors have come to.
  int64_t step = 0;
  std::vector<Cursor> cursors;
};

// Where root motion has taken a node. Each step's travel is laid along the axes
// that the node has then, so that its `rotation` steers it.
struct Journey {
  static constexpr std::string_view kName = "journey";

  void Fields(FieldVisitor& visit) {
    visit("travel", travel);
    visit("axes", axes);
  }

  void Add(const RootTravel& step, const Affine& new_axes) {
    const Affine mean = Lerp(axes, new_axes, 0.5F);
    const RootTravel on = RootTravel{.yaw = travel.yaw} * step;
    const auto along = [&](int axis) {
      return mean.x[axis] * on.x + mean.y[axis] * on.y + mean.z[axis] * on.z;
    };
    travel = {travel.x + along(0), travel.y + along(1), travel.z + along(2),
              on.yaw};
  }

  // The move is in the parent's space, and the turn in the node's.
  RootTravel travel;
  // The node's rotation and scale as they were last read.
  Affine axes;
};

Affine AxesOf(const Posing& posing) {
  const Node& node = posing.model.node(posing.node);
  return ToAffine(Transform{.rotation = posing.values().Get(node.rotation),
                            .scale = posing.values().Get(node.scale)});
}

template <typename Doubles>
bool IsModest(const Doubles& doubles) {
  return std::ranges::all_of(
      std::bit_cast<std::array<double, sizeof(Doubles) / sizeof(double)>>(
          doubles),
      [](double number) { return std::abs(number) < 1e100; });
}

}  // namespace

Mixer::Mixer(std::vector<Layer> layers, bool moves_node)
    : moves_node_(moves_node) {
  layers_.reserve(layers.size());
  int cursors = 0;
  for (Layer& layer : layers) {
    state_signals_.push_back(
        layers_.empty() ? "state"
                        : fmt::format("layers[{}].state", layers_.size() - 1));
    const int count = layer.source->cursor_count();
    layers_.push_back({std::move(layer), cursors, count});
    cursors += count;
  }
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
  if (moves_node_) pieces.Add(Journey());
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

void Mixer::Play(const Posing& posing, const Pose& rest, SparePoses& spares,
                 NodeState& state, Pose& pose) const {
  if (layers_.empty()) return;
  const int64_t step = posing.state.step;
  const Mixing now = {{state.properties, static_cast<double>(step),
                       posing.model.settings().rate},
                      posing,
                      rest,
                      spares};
  auto& own = state.pieces.Mutable<MixerState>();
  const bool is_new_step = std::exchange(own.step, step) != step;
  if (is_new_step) {
    for (const Seated& seated : layers_) {
      seated.layer.source->Step(now, seated.CursorsIn(own.cursors));
    }
  }
  if (moves_node_) {
    auto& journey = state.pieces.Mutable<Journey>();
    const Affine axes = AxesOf(posing);
    if (is_new_step) journey.Add(TravelInStep(now, own.cursors), axes);
    journey.axes = axes;
  }
  for (const Seated& seated : layers_) {
    const std::span<Cursor> cursors = seated.CursorsIn(own.cursors);
    seated.layer.Settle(now, cursors);
    if (seated.layer.Show(now, cursors, pose)) state.jumped.members = 1;
  }
}

void Mixer::Move(const Posing& posing, const Pieces& pieces,
                 Affine& world) const {
  if (!moves_node_) return;
  const Affine travel = ToAffine(pieces.Get<Journey>().travel);
  world = world * Affine{travel.x, travel.y, travel.z};
  world.origin += posing.ParentPose().Vector(travel.origin);
}

bool Mixer::IsSound(const NodeView& view) const {
  if (layers_.empty()) return true;
  const Pieces& pieces = view.state.pieces;
  if (moves_node_ && !(IsModest(pieces.Get<Journey>().travel) &&
                       IsFinite(pieces.Get<Journey>().axes))) {
    return false;
  }
  const std::vector<Cursor>& cursors = pieces.Get<MixerState>().cursors;
  return std::ranges::all_of(cursors, IsModest<Cursor>) &&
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
          {state_signals_[i], static_cast<double>(*readout.state)});
    }
  }
}

}  // namespace kinema
