#include "core/agents/agents.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/random.h"
#include "core/base/status.h"

namespace kinema::agents {

void Troop::Fields(FieldVisitor& visit) {
  visit("present", std::span(present));
  visit("positions", std::span(positions));
  visit("velocities", std::span(velocities));
  visit("facings", std::span(facings));
  visit("banks", std::span(banks));
  visit("phases", std::span(phases));
  visit("paces", std::span(paces));
  visit("sizes", std::span(sizes));
  visit("rests", std::span(rests));
  visit("delays", std::span(delays));
  visit("captures", captures);
  visit("captured", captured);
}

Quat OrientationOf(const Troop& troop, uint32_t agent) {
  const Vec3 forward = troop.facings[agent];
  const Vec3 left = Normalized(Cross({0, 1, 0}, forward), {1, 0, 0});
  const Quat level = RotationFromAxes(left, Cross(forward, left), forward);
  return troop.banks[agent] == 0
             ? level
             : level * AxisAngle({0, 0, 1}, -troop.banks[agent]);
}

void Agents::Enter(const NodeView& view, uint32_t agent, Vec3 at, Vec3 facing,
                   Pieces& pieces) const {
  auto& troop = pieces.Mutable<Troop>();
  Random random = LotOf(view.model, view.node, Lot::kBody, agent);
  troop.present[agent] = 1;
  troop.positions[agent] = at;
  troop.velocities[agent] = {};
  troop.facings[agent] = facing;
  troop.rests[agent] = troop.delays[agent] = 0;
  troop.phases[agent] = random.Uniform();
  troop.sizes[agent] = 1 + radius_variation * random.Signed();
  const float first = random.Uniform();
  troop.paces[agent] = 1 + speed_variation * (first - random.Uniform());
  if (mind) mind->Wake(view, agent, pieces.Mutable<Thoughts>());
}

void Agents::EvenOutPaces(Troop& troop) const {
  const std::span<float> paces = std::span(troop.paces).first(count);
  const auto mean = static_cast<float>(
      std::accumulate(paces.begin(), paces.end(), 0.0) / std::max(count, 1U));
  for (float& pace : paces)
    pace = std::clamp(pace / mean, 1 - speed_variation, 1 + speed_variation);
}

absl::Status Agents::CheckReferences(const Model& model, int node) const {
  const Node& own = model.node(node);
  for (size_t i = 0; i < own.tracks.size(); ++i) {
    const int property = own.tracks[i].target.property;
    if (property != position.property && !(mind && mind->Keeps(property)))
      continue;
    return InField(fmt::format("tracks[{}]", i),
                   Invalid("cannot drive an agent's {}, which only an edit "
                           "sets; it can drive its target",
                           own.properties.all()[property].name));
  }
  return absl::OkStatus();
}

void Agents::AddPieces(int64_t /*step*/, Pieces& pieces) const {
  Troop troop;
  troop.present.resize(capacity);
  troop.positions.resize(capacity);
  troop.velocities.resize(capacity);
  troop.facings.resize(capacity, {0, 0, 1});
  for (auto* numbers :
       {&troop.banks, &troop.phases, &troop.rests, &troop.delays})
    numbers->resize(capacity);
  for (auto* factors : {&troop.paces, &troop.sizes})
    factors->resize(capacity, 1);
  pieces.Add(std::move(troop));
  if (mind) pieces.Add(mind->Blank(capacity));
}

std::optional<Numbers> Agents::Present(const Posing& posing, int property,
                                       int member) const {
  const Pieces& pieces = posing.state.nodes[posing.node].pieces;
  if (property == position.property) {
    const Vec3 at = pieces.Get<Troop>().positions[member];
    return Numbers{at.x, at.y, at.z};
  }
  if (!mind || !mind->Keeps(property)) return std::nullopt;
  return Numbers{mind->Read(pieces.Get<Thoughts>(), property, member)};
}

void Agents::TakeEdit(const Posing& /*posing*/, PropertyPart part,
                      NodeState& state) const {
  const std::span<const uint8_t> written =
      state.properties.Written(Slot<float>{part.property});
  if (written.empty() || written[part.member] == 0) return;
  if (part.property == position.property) {
    auto& troop = state.pieces.Mutable<Troop>();
    troop.positions[part.member] = state.properties.Get(position, part.member);
  } else if (mind && mind->Keeps(part.property)) {
    mind->Write(part.property, part.member,
                static_cast<float>(state.properties.Read(part)[0]),
                state.pieces.Mutable<Thoughts>());
  }
}

std::optional<Affine> Agents::PoseOfAgent(const NodeState& state,
                                          int agent) const {
  const auto& troop = state.pieces.Get<Troop>();
  return ToAffine({troop.positions[agent], OrientationOf(troop, agent)});
}

bool Agents::IsSound(const NodeView& view) const {
  const auto& troop = view.state.pieces.Get<Troop>();
  for (uint32_t i = 0; i < capacity; ++i) {
    if (!IsFinite(troop.positions[i] + troop.velocities[i] +
                  troop.facings[i]) ||
        !(troop.phases[i] >= 0 && troop.phases[i] <= 1 && troop.sizes[i] > 0 &&
          troop.sizes[i] < 2 && troop.paces[i] > 0 && troop.paces[i] < 2)) {
      return false;
    }
  }
  return !mind || mind->IsSound(view.state.pieces.Get<Thoughts>());
}

void Agents::Look(const NodeView& view, const LookOptions& /*options*/,
                  Arena& arena, NodeFrame& frame) const {
  const auto& troop = view.state.pieces.Get<Troop>();
  std::span<uint32_t> ids = arena.Allocate<uint32_t>(capacity);
  size_t present = 0;
  double speeds = 0;
  for (uint32_t i = 0; i < capacity; ++i) {
    if (troop.present[i] == 0) continue;
    ids[present++] = i;
    speeds += Length(troop.velocities[i]);
  }
  ids = ids.first(present);
  Draw(*this, view, ids, arena, frame);
  frame.signals.push_back({"count", static_cast<double>(present)});
  frame.signals.push_back(
      {"mean_speed",
       speeds / static_cast<double>(std::max<size_t>(present, 1))});
  frame.signals.push_back({"captured", static_cast<double>(troop.captured)});
  if (hunts)
    frame.signals.push_back({"captures", static_cast<double>(troop.captures)});
  if (mind)
    mind->AddSignals(view.state.pieces.Get<Thoughts>(), ids, frame.signals);
}

}  // namespace kinema::agents
