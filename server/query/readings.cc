#include "server/query/readings.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/base/names.h"
#include "core/base/status.h"
#include "core/world/node_tree.h"

namespace kinema::query {
namespace {

constexpr std::string_view kWorldSignal = "signals.";
constexpr std::string_view kNodeSignal = ".signals.";
constexpr std::string_view kWorldPosition = ".world.position";
constexpr std::string_view kWorldRotation = ".world.rotation";
constexpr double kNoValue = std::numeric_limits<double>::quiet_NaN();

}  // namespace

std::vector<Signal> Readings::SignalsOf(int node, const World& world) {
  arena_.Reset();
  return node == kRoot ? world.Signals() : world.Look(node, {}, arena_).signals;
}

absl::StatusOr<Readings::Reading> Readings::FindSignal(int node,
                                                       std::string_view name,
                                                       const World& world) {
  std::vector<std::string> names;
  for (const Signal& signal : SignalsOf(node, world))
    names.emplace_back(signal.name);
  if (std::ranges::find(names, name) == names.end())
    return Invalid("there is no signal {}{}", Quoted(name),
                   SuggestName(name, names));
  return Reading{.kind = Kind::kSignal,
                 .place = {.node = node},
                 .signal = std::string(name)};
}

absl::StatusOr<Readings::Reading> Readings::Find(std::string_view address,
                                                 const World& world) {
  const Model& model = world.model();
  const absl::StatusOr<PropertyAddress> property = model.FindProperty(address);
  if (property.ok())
    return Reading{Kind::kProperty, property->part.width, *property};
  if (const bool turn = address.ends_with(kWorldRotation);
      turn || address.ends_with(kWorldPosition)) {
    KINEMA_ASSIGN_OR_RETURN(const Place place,
                            model.FindPlace(address.substr(
                                0, address.size() - kWorldPosition.size())));
    return Reading{.kind = turn ? Kind::kRotation : Kind::kPosition,
                   .width = turn ? 4 : 3,
                   .place = place};
  }
  if (const size_t at = address.rfind(kNodeSignal);
      at != std::string_view::npos) {
    KINEMA_ASSIGN_OR_RETURN(const Place place,
                            model.FindPlace(address.substr(0, at)));
    if (place.member.owner != Owner::kNode)
      return Invalid("only a whole node has signals");
    return FindSignal(place.node, address.substr(at + kNodeSignal.size()),
                      world);
  }
  if (address.starts_with(kWorldSignal))
    return FindSignal(kRoot, address.substr(kWorldSignal.size()), world);
  return property.status();
}

bool Readings::IsKnown(const Addresses& addresses, const World& world) const {
  return model_.lock().get() == &world.model() &&
         std::ranges::equal(addresses, addresses_);
}

absl::Status Readings::Check(const Addresses& addresses, const World& world) {
  if (addresses.empty()) return absl::OkStatus();
  if (IsKnown(addresses, world) &&
      std::ranges::count(readings_, Kind::kGone, &Reading::kind) == 0)
    return absl::OkStatus();
  std::vector<Reading> readings;
  for (int i = 0; i < addresses.size(); ++i) {
    absl::StatusOr<Reading> reading = Find(addresses[i], world);
    if (!reading.ok())
      return Invalid("values[{}]: {}", i,
                     std::string(reading.status().message()));
    readings.push_back(*std::move(reading));
  }
  model_.reset();
  addresses_.assign(addresses.begin(), addresses.end());
  readings_ = std::move(readings);
  return absl::OkStatus();
}

void Readings::Read(const Addresses& addresses,
                    const scene::BlueprintPtr& blueprint, const World& world,
                    google::protobuf::RepeatedField<double>& values) {
  if (addresses.empty()) return;
  if (!IsKnown(addresses, world)) {
    if (!std::ranges::equal(addresses, addresses_)) {
      addresses_.assign(addresses.begin(), addresses.end());
      readings_.assign(addresses_.size(), {});
    }
    for (size_t i = 0; i < readings_.size(); ++i)
      readings_[i] = Find(addresses_[i], world)
                         .value_or(Reading{.width = readings_[i].width});
    model_ = blueprint->model;
  }
  for (const Reading& reading : readings_) {
    Numbers numbers;
    std::ranges::fill(numbers, kNoValue);
    if (reading.kind == Kind::kProperty) {
      numbers = ReadProperty(world.model(), world.state(), reading.property);
    } else if (reading.kind == Kind::kSignal) {
      const std::vector<Signal> signals = SignalsOf(reading.place.node, world);
      const auto found =
          std::ranges::find(signals, reading.signal, &Signal::name);
      if (found != signals.end()) numbers[0] = found->value;
    } else if (reading.kind != Kind::kGone) {
      const auto [position, rotation, scale] =
          Decompose(PoseOf(world.model(), world.state(), reading.place));
      numbers = reading.kind == Kind::kPosition
                    ? Numbers{position.x, position.y, position.z}
                    : Numbers{rotation.x, rotation.y, rotation.z, rotation.w};
    }
    values.Add(numbers.begin(), numbers.begin() + reading.width);
  }
}

}  // namespace kinema::query
