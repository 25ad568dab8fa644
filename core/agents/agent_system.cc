#include "core/agents/agent_system.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <optional>
#include <vector>

#include "core/agents/chase.h"
#include "core/agents/crowd/crowds.h"
#include "core/agents/flock/flight.h"
#include "core/agents/mind/thinker.h"
#include "core/base/status.h"

namespace kinema::agents {
namespace {

void Overrule(Herd& herd) {
  const Agents& agents = herd.agents;
  const auto targets = herd.state->properties.Written(agents.target);
  const auto speeds = herd.state->properties.Written(agents.own_speed);
  if (targets.empty() && speeds.empty()) return;
  for (const uint32_t agent : herd.members) {
    Wish& wish = herd.wishes[agent];
    if (!targets.empty() && targets[agent] != 0) {
      wish = {.kind = Wish::Kind::kPoint,
              .urgent = true,
              .vector = herd.Get(agents.target, agent),
              .speed = herd.SpeedOf(agent)};
    }
    if (!speeds.empty() && speeds[agent] != 0)
      wish.speed = herd.Get(agents.own_speed, agent);
  }
}

std::vector<Herd> HerdsOf(const Model& model) {
  std::vector<Herd> herds;
  for (int node = 0; node < model.node_count(); ++node) {
    if (model.node(node).agent_count > 0) herds.emplace_back(model, node);
  }
  return herds;
}

class AgentSystem final : public System {
 public:
  explicit AgentSystem(const Model& model)
      : model_(model), herds_(HerdsOf(model)), chases_(herds_.size()) {
    if (!herds_.empty()) crowds_.emplace(model, herds_);
    for (Herd& herd : herds_) {
      if (herd.source.Find<Flock>() != nullptr) flights_.emplace_back(herd);
      if (herd.agents.mind) thinkers_.emplace_back(herd);
    }
  }

  bool NeedsColliders() const override { return !herds_.empty(); }

  absl::Status Start(std::span<const int> added, const Interval& still,
                     State& state) override {
    if (!crowds_) return absl::OkStatus();
    absl::Status status;
    Work(still, state, [&](Moment& moment) {
      Survey(moment);
      for (Flight& flight : flights_) {
        if (std::ranges::binary_search(added, flight.herd().node))
          flight.Start(moment);
      }
      status = crowds_->Start(added, moment);
    });
    return status;
  }

  absl::Status Simulate(const Interval& interval, State& state) override {
    // Beyond these, agents go slower than they would.
    constexpr float kMostSubsteps = 1024;
    if (!crowds_) return absl::OkStatus();
    Work(interval, state, [&](Moment& moment) {
      const float longest =
          std::min(crowds_->LongestSubstep(),
                   flights_.empty() ? kInfinity : Flight::kLongestSubstep);
      const float count = std::clamp(
          std::ceil(interval.seconds / longest - 1e-3F), 1.0F, kMostSubsteps);
      moment.h = std::min(interval.seconds / count, 1.0F);
      for (int substep = 0; substep < static_cast<int>(count); ++substep) {
        moment.time =
            model_.TimeAt(state.step - 1) + substep * double{moment.h};
        moment.tick =
            state.step * static_cast<uint64_t>(kMostSubsteps) + substep;
        Survey(moment);
        if (substep == 0) crowds_->BeginStep(moment);
        Advance(moment);
      }
    });
    if (!events_.empty())
      state.nodes[kRoot].pieces.Mutable<EventLog>().Append(events_);
    for (const Herd& herd : herds_) {
      const auto is_lost = [&](uint32_t agent) {
        return !IsFinite(herd.troop->positions[agent]);
      };
      if (std::ranges::any_of(herd.members, is_lost))
        return InNode(herd.source.id,
                      Invalid("an agent's position is not finite"));
    }
    return absl::OkStatus();
  }

 private:
  void Work(const Interval& interval, State& state,
            absl::FunctionRef<void(Moment&)> work) {
    size_t agents = 0;
    for (Herd& herd : herds_) {
      herd.Attach(state);
      agents += herd.agents.capacity;
    }
    events_.clear();
    Crew::Assemble(1 + agents / kAgentsInChunk, [&](Crew& crew) {
      Moment moment = {model_, state,   interval,
                       crew,   events_, model_.TimeAt(state.step)};
      work(moment);
    });
  }

  void Survey(const Moment& moment) {
    for (Herd& herd : herds_) herd.Survey(moment, herds_);
  }

  // Each wish overrules those before it.
  void Advance(const Moment& moment) {
    crowds_->Want(moment);
    for (Flight& flight : flights_) flight.Want(moment);
    for (Thinker& thinker : thinkers_) thinker.Want(moment);
    for (size_t i = 0; i < herds_.size(); ++i) {
      chases_[i].Want(moment, herds_[i]);
      Overrule(herds_[i]);
    }
    crowds_->Move(moment);
    for (Flight& flight : flights_) flight.Move(moment);
    for (size_t i = 0; i < herds_.size(); ++i)
      chases_[i].Capture(moment, herds_[i]);
  }

  const Model& model_;
  std::vector<Herd> herds_;
  std::vector<Chase> chases_;
  // Only if there are agents.
  std::optional<Crowds> crowds_;
  std::deque<Flight> flights_;
  std::deque<Thinker> thinkers_;
  std::vector<Event> events_;
};

}  // namespace

std::unique_ptr<System> MakeSystem(const Model& model) {
  return std::make_unique<AgentSystem>(model);
}

}  // namespace kinema::agents
