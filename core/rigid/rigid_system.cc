#include "core/rigid/rigid_system.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "core/base/crew.h"
#include "core/base/status.h"
#include "core/rigid/body_table.h"
#include "core/rigid/broad_phase.h"
#include "core/rigid/coloring.h"
#include "core/rigid/contact_rows.h"
#include "core/rigid/contact_state.h"
#include "core/rigid/containment.h"
#include "core/rigid/fixture_table.h"
#include "core/rigid/islands.h"
#include "core/rigid/mechanism_table.h"
#include "core/rigid/narrow_phase.h"
#include "core/rigid/renumbering.h"
#include "core/rigid/substep_solver.h"
#include "core/rigid/surface_push.h"
#include "core/rigid/touch_watcher.h"
#include "core/rigid/tunnel_guard.h"
#include "core/world/bodies.h"
#include "core/world/events.h"

namespace kinema {
namespace {

constexpr double kSubstepRate = 240;
constexpr double kMostSubsteps = 256;
// Fewer are not worth a thread.
constexpr size_t kBodiesPerThread = 64;
// With its manifold, and room for lists to grow.
constexpr size_t kBytesPerPair = 2 * (sizeof(Pair) + sizeof(Manifold));
// A contact that finds no colour has a whole block of rows to itself.
constexpr size_t kBytesPerOverflow = BlockLayout(4, 0).end * sizeof(Row);

class RigidSystem final : public System {
 public:
  RigidSystem(const Model& model, const RigidSolverSettings& settings)
      : model_(model),
        seconds_(static_cast<float>(1 / model.settings().rate)),
        substeps_(settings.substeps > 0
                      ? settings.substeps
                      : static_cast<int>(std::clamp(
                            std::ceil(kSubstepRate / model.settings().rate),
                            1.0, kMostSubsteps))),
        top_level_(settings.substeps > 0 ? 0 : kLevelCount - 1),
        most_bytes_(settings.most_contact_bytes),
        bodies_(model),
        fixtures_(model, bodies_),
        mechanisms_(model, bodies_),
        broad_(fixtures_),
        narrow_(bodies_, fixtures_, mechanisms_),
        solver_(bodies_),
        guard_(fixtures_, bodies_),
        watcher_(model, fixtures_, bodies_) {}

  void GatherStart(const State& state) override {
    bodies_.GatherStart(state);
    fixtures_.GatherStart(state, bodies_);
  }

  absl::Status PoseJoints(std::span<const int> nodes, State& state) override {
    for (const int node : nodes) {
      Mechanism* mechanism = mechanisms_.OfNode(node);
      if (mechanism == nullptr) continue;
      KINEMA_RETURN_IF_ERROR(InNode(
          model_.node(node).id,
          mechanism->PoseJoints({model_, state, node}, state.nodes[node])));
    }
    return absl::OkStatus();
  }

  absl::Status MoveBodies(const ForceFields& fields, State& state) override {
    absl::Status status;
    events_.clear();
    Crew::Assemble(bodies_.own_end() / kBodiesPerThread,
                   [&](Crew& crew) { status = Step(fields, crew, state); });
    for (Event& event : events_) event.step = state.step;
    if (!events_.empty())
      state.nodes[kRoot].pieces.Mutable<EventLog>().Append(events_);
    return status;
  }

 private:
  absl::Status Step(const ForceFields& fields, Crew& crew, State& state) {
    bodies_.Gather(fields, seconds_, crew, state);
    fixtures_.Gather(state, bodies_);
    if (is_new_) {
      auto& contacts = state.nodes[kRoot].pieces.Mutable<ContactState>();
      Renumber(model_, fixtures_, bodies_, contacts, events_);
      contacts.ties = mechanisms_.Ties(bodies_);
      is_new_ = false;
    }
    mechanisms_.Begin(state, bodies_);
    if (!fixtures_.any_changed() &&
        std::ranges::none_of(bodies_.statuses(), &BodyStatus::active))
      return absl::OkStatus();

    auto& contacts = state.nodes[kRoot].pieces.Mutable<ContactState>();
    if (const std::optional<FixtureId> crowded = broad_.Update(
            bodies_, seconds_, most_bytes_ / kBytesPerPair, crew, contacts))
      return Crowded(fixtures_[*crowded].body);
    narrow_.Update(broad_, seconds_, crew, contacts);
    Organize(crew);
    KINEMA_RETURN_IF_ERROR(CheckOverflow());
    if (has_deforming_)
      PushWithSurfaces(fixtures_, contacts, seconds_, bodies_);
    for (int level = 0; level < kLevelCount; ++level) {
      if (islands_.batch(level).bodies.empty()) continue;
      const int count = substeps_ << level;
      solver_.Solve(islands_.batch(level), coloring_, level,
                    {count, seconds_ / static_cast<float>(count)}, crew);
    }
    solver_.FinishMovers(seconds_);
    guard_.Check(broad_, narrow_, crew);
    KeepContained(fixtures_, broad_, narrow_, bodies_, near_);
    watcher_.Watch(broad_, narrow_, seconds_, crew, contacts, events_);
    islands_.LetSleep(seconds_, crew, bodies_);

    if (const std::optional<BodyId> lost = bodies_.Store(crew, state)) {
      return InNode(model_.node(bodies_.node_of(*lost)).id,
                    Invalid("its position or speed is no longer finite"));
    }
    return FinishMechanisms(state);
  }

  void Organize(Crew& crew) {
    for (const NarrowPhase::Yield& yield : narrow_.yields()) {
      for (const BodyId id : yield.woken) bodies_.Wake(id);
    }
    islands_.Reset(bodies_, crew);
    crew.ForEach(2, 1, [&](size_t task) {
      if (task == 0) {
        islands_.Find(narrow_, mechanisms_,
                      static_cast<float>(substeps_) / seconds_, top_level_,
                      bodies_);
      } else {
        coloring_.Paint(narrow_, bodies_.dynamic());
      }
    });
    coloring_.Sort(narrow_, islands_.levels(), crew);
  }

  absl::Status Crowded(BodyId body) const {
    return InNode(
        model_.node(bodies_.node_of(body)).id,
        TooLarge("so many bodies overlap that their contacts outgrow the {} MB "
                 "that a world may take; set them farther apart",
                 most_bytes_ / 1'000'000));
  }

  absl::Status CheckOverflow() const {
    for (int level = 0; level < kLevelCount; ++level) {
      const auto links = coloring_.links(level, Coloring::kOverflow);
      if (links.size() <= most_bytes_ / kBytesPerOverflow) continue;
      const ContactLink& link = links.back();
      return Crowded(bodies_.dynamic()[link.small] != 0 ? link.small
                                                        : link.large);
    }
    return absl::OkStatus();
  }

  absl::Status FinishMechanisms(State& state) {
    for (const auto& [node, mechanism, demand] : mechanisms_.entries()) {
      const std::span<const BodyId> tied = mechanism->bodies();
      const auto solved = std::ranges::find_if(tied, [&](BodyId id) {
        return bodies_.bodies()[id].is_dynamic() &&
               bodies_.statuses()[id].active;
      });
      if (!demand.active || solved == tied.end()) continue;
      const bool asleep = bodies_.statuses()[*solved].mode == BodyMode::kAsleep;
      KINEMA_RETURN_IF_ERROR(
          InNode(model_.node(node).id,
                 mechanism->Finish({model_, state, node}, bodies_.bodies(),
                                   asleep, state.nodes[node], events_)));
    }
    return absl::OkStatus();
  }

  const Model& model_;
  float seconds_;
  // Of level 0.
  int substeps_;
  int top_level_;
  uint64_t most_bytes_;
  BodyTable bodies_;
  FixtureTable fixtures_;
  MechanismTable mechanisms_;
  BroadPhase broad_;
  NarrowPhase narrow_;
  Islands islands_;
  Coloring coloring_;
  SubstepSolver solver_;
  TunnelGuard guard_;
  TouchWatcher watcher_;
  std::vector<Event> events_;
  std::vector<FixtureId> near_;
  bool is_new_ = true;
  const bool has_deforming_ =
      std::ranges::any_of(model_.nodes(), [](const auto& node) {
        return node->shape && node->shape->reshaper != nullptr;
      });
};

// Ends the contacts of a world whose last body has been removed.
class IdleSystem final : public System {
 public:
  explicit IdleSystem(const Model& model) : model_(model) {}

  absl::Status MoveBodies(const ForceFields& /*fields*/,
                          State& state) override {
    Pieces& pieces = state.nodes[kRoot].pieces;
    if (pieces.Get<ContactState>().nodes.empty()) return absl::OkStatus();
    BodyTable bodies(model_);
    const FixtureTable fixtures(model_, bodies);
    std::vector<Event> events;
    Renumber(model_, fixtures, bodies, pieces.Mutable<ContactState>(), events);
    for (Event& event : events) event.step = state.step;
    pieces.Mutable<EventLog>().Append(events);
    pieces.Mutable<ContactState>() = {};
    return absl::OkStatus();
  }

 private:
  const Model& model_;
};

}  // namespace

std::unique_ptr<System> MakeRigidSystem(const Model& model) {
  const auto* settings = model.node(kRoot).Find<RigidSolverSettings>();
  if (settings == nullptr) return std::make_unique<System>();
  if (!HasBodiesOrSensors(model)) return std::make_unique<IdleSystem>(model);
  return std::make_unique<RigidSystem>(model, *settings);
}

}  // namespace kinema
