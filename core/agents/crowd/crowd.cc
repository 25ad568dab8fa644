#include "core/agents/crowd/crowd.h"

#include <algorithm>

#include "core/base/status.h"

namespace kinema::agents {

static_assert(sizeof(Walker) == 32,
              "padding would put stray bytes in the hash");

void Walkers::Fields(FieldVisitor& visit) {
  visit("each", std::span(each));
  visit("level", level);
  visit("has_level", has_level);
  visit("arrivals", arrivals);
  visit("entered", entered);
  visit("flow", flow);
  visit("owed", owed);
  visit("census", census);
  visit("censuses", censuses);
  visit("has_room", has_room);
  visit("cut_off", cut_off);
}

std::vector<int> Crowd::Destinations() const {
  std::vector<int> places = waypoints;
  places.insert(places.end(), goals.begin(), goals.end());
  if (!mind) return places;
  for (const Mind::Action& action : mind->actions) {
    if (action.go_to >= 0)
      std::ranges::copy(mind->beliefs[action.go_to].about,
                        std::back_inserter(places));
  }
  return places;
}

absl::Status Crowd::CheckReferences(const Model& model, int node) const {
  for (const auto* references : {&waypoints, &goals}) {
    for (const int reference : *references) {
      const Node& goal = model.node(model.place(node, reference).node);
      if (!goal.shape || goal.shape->kind != ShapeKind::kPlane) continue;
      return InField(
          model.node(node).references[reference].field,
          Invalid("{} is an endless plane; name a node with a bounded shape",
                  Quoted(goal.name)));
    }
  }
  return Agents::CheckReferences(model, node);
}

void Crowd::AddPieces(int64_t step, Pieces& pieces) const {
  Agents::AddPieces(step, pieces);
  pieces.Add(Walkers{.each = std::vector<Walker>(capacity)});
}

void Crowd::TakeEdit(const Posing& posing, PropertyPart part,
                     NodeState& state) const {
  Agents::TakeEdit(posing, part, state);
  if (part.property == position.property || part.property == target.property)
    state.pieces.Mutable<Walkers>().each[part.member].way =
        Walker::Way::kUnknown;
}

void Crowd::AddDoubts(const NodeView& view,
                      std::vector<absl::Status>& doubts) const {
  const auto& walkers = view.state.pieces.Get<Walkers>();
  if (walkers.has_room == 0) {
    doubts.push_back(
        InField("crowd.source", Invalid("finds no room in the shape of {} that "
                                        "is on a floor and clear of solids",
                                        Quoted(view.node.name))));
  }
  const std::vector<uint8_t>& cut_off = walkers.cut_off;
  for (size_t i = 0; i < cut_off.size(); ++i) {
    if (cut_off[i] == 0) continue;
    const Reference& goal = view.node.references[i];
    doubts.push_back(InField(
        goal.field,
        Invalid(
            "some or all of {} cannot reach {}: no way there is {:.3g} m wide, "
            "{:.3g} m high and without a step over {:.3g} m",
            Quoted(view.node.name), Quoted(goal.address), 2 * stature().radius,
            height, step_height)));
  }
}

bool Crowd::IsSound(const NodeView& view) const {
  const auto& walkers = view.state.pieces.Get<Walkers>();
  return Agents::IsSound(view) && std::isfinite(walkers.level) &&
         walkers.owed <= static_cast<float>(capacity) &&
         std::ranges::all_of(walkers.each, [&](const Walker& walker) {
           return walker.leg <= waypoints.size() &&
                  (walker.goal == Walker::kNoGoal ||
                   walker.goal < goals.size()) &&
                  (walker.group == kNoGroup || walker.group < capacity) &&
                  IsFinite(walker.corner.At(0));
         });
}

void Crowd::Look(const NodeView& view, const LookOptions& options, Arena& arena,
                 NodeFrame& frame) const {
  constexpr float kStuckSeconds = 10;
  Agents::Look(view, options, arena, frame);
  const auto& troop = view.state.pieces.Get<Troop>();
  const auto& walkers = view.state.pieces.Get<Walkers>();
  double present = 0, density = 0, densest = 0, stuck = 0, lost = 0,
         grouped = 0;
  for (uint32_t i = 0; i < capacity; ++i) {
    if (troop.present[i] == 0) continue;
    const Walker& walker = walkers.each[i];
    ++present;
    density += walker.density;
    densest = std::max(densest, double{walker.density});
    stuck += troop.delays[i] > kStuckSeconds ? 1 : 0;
    lost += walker.way == Walker::Way::kNone ? 1 : 0;
    grouped += walker.group != kNoGroup ? 1 : 0;
  }
  frame.signals.insert(frame.signals.end(),
                       {{"arrivals", static_cast<double>(walkers.arrivals)},
                        {"flow", walkers.flow},
                        {"density", density / std::max(present, 1.0)},
                        {"max_density", densest},
                        {"stuck", stuck},
                        {"cut_off", lost}});
  if (source_rate)
    frame.signals.push_back({"entered", static_cast<double>(walkers.entered)});
  if (groups) frame.signals.push_back({"grouped", grouped});
}

}  // namespace kinema::agents
