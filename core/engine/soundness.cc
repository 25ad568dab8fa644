#include "core/engine/soundness.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "core/base/names.h"
#include "core/world/events.h"
#include "core/world/system.h"

namespace kinema {
namespace {

// Each number is the scene's own, or one that a track or an edit could write.
bool HasPropertiesInRange(const NodeView& view) {
  const PropertyTable& table = view.node.properties;
  for (int i = 0; std::cmp_less(i, table.all().size()); ++i) {
    const Property& property = table.all()[i];
    const auto least = static_cast<float>(property.range.min);
    const auto most = static_cast<float>(property.range.max);
    const int count = property.count * property.stride();
    for (int at = 0; at < count; ++at) {
      const double value = view.state.properties.Read(
          {i, at / property.stride(), at % property.stride(), 1})[0];
      if (!(value >= least && value <= most) &&
          value != table.initial()[property.offset + at]) {
        return false;
      }
    }
  }
  return true;
}

// Ten times what a step lets a node reach.
bool IsWithinBounds(const Affine& pose) {
  const Vec3 reach =
      Abs(pose.x) + Abs(pose.y) + Abs(pose.z) + Abs(pose.origin) * 1e-6F;
  return reach.x + reach.y + reach.z < 1e13F;
}

bool HasSoundCommonFields(const NodeView& view) {
  const NodeState& state = view.state;
  const auto holds = [](const Grip& grip) {
    return IsFinite(grip.spot) && IsFinite(grip.goal);
  };
  return IsWithinBounds(state.world) &&
         std::ranges::all_of(state.joints, IsWithinBounds) &&
         std::ranges::all_of(state.grips, holds) &&
         (view.node.bodies ||
          (state.bodies.empty() && state.forms.empty() && state.loads.empty()));
}

bool CanBeNamed(const Model& model, LastingPlace place) {
  const std::optional<int> node = model.IndexOf(place.node);
  if (place.owner > static_cast<uint32_t>(Owner::kCopy) || place.index < 0)
    return false;
  return !node || place.member().owner != Owner::kJoint ||
         place.index < model.node(*node).joint_count();
}

bool HasSoundEvents(const Model& model, const State& state) {
  const auto events = state.nodes[kRoot].pieces.Get<EventLog>().After(-1);
  return std::ranges::is_sorted(events, {}, &Event::step) &&
         std::ranges::all_of(events, [&](const Event& event) {
           return CanBeNamed(model, event.subject) &&
                  CanBeNamed(model, event.other);
         });
}

}  // namespace

absl::Status CheckSoundness(const Model& model, const State& state) {
  constexpr int64_t kLastStep = int64_t{1} << 53;
  if (state.step < 0 || state.step > kLastStep)
    return absl::DataLossError("the snapshot's step is damaged");
  if (!HasSoundEvents(model, state))
    return absl::DataLossError("the snapshot's events are damaged");
  for (int i = 0; i < model.node_count(); ++i) {
    const NodeView view = {model, model.node(i), state.nodes[i], state.step};
    if (!HasPropertiesInRange(view) || !HasSoundCommonFields(view) ||
        !std::ranges::all_of(view.node.components, [&](const auto& component) {
          return component->IsSound(view);
        })) {
      return absl::DataLossError("the snapshot of node " +
                                 Quoted(view.node.name) + " is damaged");
    }
  }
  return absl::OkStatus();
}

}  // namespace kinema
