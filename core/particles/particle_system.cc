#include "core/particles/particle_system.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <span>
#include <vector>

#include "core/base/parallel.h"
#include "core/base/status.h"
#include "core/particles/births.h"
#include "core/particles/emitter.h"
#include "core/particles/flight.h"
#include "core/particles/particle_state.h"

namespace kinema {
namespace {

// A sweep against solids takes a hundred times as long as free flight.
constexpr size_t kFreeChunkSize = 4096, kSweptChunkSize = 512;

// Enough for half a radian of the quickest motion in each substep, and for the
// methods that treat drag explicitly not to overshoot.
int ChooseSubsteps(const Flight& flight) {
  constexpr float kMostSubsteps = 64;
  float rate = 2 * flight.forces.quickest;
  if (flight.integrator != Integrator::kExponential) {
    rate = std::max(rate, flight.forces.most_drag);
  }
  return static_cast<int>(
      std::fmax(1, std::fmin(std::ceil(rate * flight.seconds), kMostSubsteps)));
}

void PlanFlight(const Emitter& emitter, int node, const PropertyValues& values,
                const Interval& interval, Flight& flight) {
  Forces& forces = flight.forces;
  interval.fields.FindActingOn(node, forces);
  forces.acceleration +=
      interval.fields.gravity() * values.Get(emitter.gravity_scale);
  forces.drag += values.Get(emitter.drag);
  forces.most_drag += values.Get(emitter.drag);
  flight.seconds = interval.seconds;
  flight.integrator = emitter.integrator;
  flight.substeps =
      emitter.substeps > 0 ? emitter.substeps : ChooseSubsteps(flight);

  flight.radius = values.Get(emitter.radius);
  flight.mass = values.Get(emitter.mass);
  flight.friction = values.Get(emitter.friction);
  flight.restitution = values.Get(emitter.restitution);
  flight.colliders = emitter.collide ? &interval.colliders : nullptr;
  flight.planes.clear();
  if (!emitter.collide) return;
  for (const Collider& plane : interval.colliders.planes()) {
    const Vec3 normal =
        Normalized(plane.end_inverse.TransposedVector({0, 1, 0}));
    flight.planes.push_back(
        {normal, Dot(normal, plane.end.origin) + flight.radius,
         PairFriction(flight.friction, plane.friction),
         PairRestitution(flight.restitution, plane.restitution),
         plane.start != plane.end || flight.Pushes(plane)});
  }
}

absl::Status CheckAffordable(const Emitter& emitter,
                             const ParticleState& particles) {
  if (particles.size() <= emitter.affordable_count) return absl::OkStatus();
  return TooLarge(
      "its particles outgrow the {} that a world has memory for; give a "
      "`max_count` or a `lifetime`",
      emitter.affordable_count);
}

absl::Status LostParticles() {
  return Invalid(
      "its particles are no longer finite; try more substeps or the "
      "exponential integrator");
}

class ParticleSystem final : public System {
 public:
  explicit ParticleSystem(const Model& model) : model_(model) {
    for (int i = 0; i < model.node_count(); ++i) {
      if (const auto* emitter = model.node(i).Find<Emitter>()) {
        sources_.push_back({i, emitter});
      }
    }
  }

  void GatherStart(const State& state) override {
    for (Source& source : sources_) {
      source.start_flow =
          state.nodes[source.node].properties.Get(source.emitter->per_second);
    }
  }

  bool NeedsColliders() const override {
    return std::ranges::any_of(
        sources_, [](const Source& source) { return source.emitter->collide; });
  }

  absl::Status Simulate(const Interval& interval, State& state) override {
    size_t alive = 0;
    for (const Source& source : sources_) {
      auto& particles =
          state.nodes[source.node].pieces.Mutable<ParticleState>();
      KINEMA_RETURN_IF_ERROR(
          InNode(model_.node(source.node).id,
                 CheckAffordable(*source.emitter, particles)));
      particles.RemoveExpired(0, state.step);
      alive += particles.size();
    }
    size_t room = kMostParticles - std::min(alive, kMostParticles);
    pushing_ = false;
    for (const Source& source : sources_) {
      KINEMA_RETURN_IF_ERROR(InNode(model_.node(source.node).id,
                                    Advance(source, interval, room, state)));
    }
    if (pushing_) proxies_.HandOver(state);
    return absl::OkStatus();
  }

 private:
  struct Source {
    int node = 0;
    const Emitter* emitter = nullptr;
    // Births a second as the step began.
    float start_flow = 0;
  };

  absl::Status Advance(const Source& source, const Interval& interval,
                       size_t& room, State& state) {
    NodeState& node = state.nodes[source.node];
    auto& particles = node.pieces.Mutable<ParticleState>();
    PlanFlight(*source.emitter, source.node, node.properties, interval,
               flight_);
    const size_t old = particles.size();
    const bool pushes = flight_.mass > 0 && flight_.colliders != nullptr;
    if (pushes && !pushing_) proxies_.Begin(interval.colliders, state);
    pushing_ |= pushes;
    const std::span<const GravityTree::Pull> pulls =
        FindPulls(*source.emitter, node.properties, particles);
    Attract(pulls, particles);
    if (!FlyAll(0, old, {}, particles)) return LostParticles();
    Attract(pulls, particles);

    const NodeView view = {model_, model_.node(source.node), node, state.step};
    Births(*source.emitter, view)
        .AddForStep(interval.start_poses[source.node], source.start_flow, room,
                    particles, moments_);
    room -= moments_.size();
    KINEMA_RETURN_IF_ERROR(CheckAffordable(*source.emitter, particles));
    if (!FlyAll(old, moments_.size(), moments_, particles))
      return LostParticles();
    particles.RemoveExpired(old, state.step);
    return absl::OkStatus();
  }

  // What they do to each other half-way through the step. Half of it before the
  // flight and half after make a leapfrog, which keeps orbits.
  std::span<const GravityTree::Pull> FindPulls(const Emitter& emitter,
                                               const PropertyValues& values,
                                               const ParticleState& particles) {
    if (!emitter.gravitation || flight_.mass == 0) return {};
    midway_.resize(particles.size());
    for (size_t i = 0; i < midway_.size(); ++i) {
      midway_[i] = particles.positions.Get(i) +
                   particles.velocities.Get(i) * (flight_.seconds / 2);
    }
    return tree_.Evaluate(*emitter.gravitation, values, midway_,
                          {&flight_.mass, 1});
  }

  void Attract(std::span<const GravityTree::Pull> pulls,
               ParticleState& particles) const {
    for (size_t i = 0; i < pulls.size(); ++i) {
      particles.velocities.Set(
          i, particles.velocities.Get(i) +
                 pulls[i].acceleration * (flight_.seconds / 2));
    }
  }

  // Flies `count` particles from `first` on, and returns whether they stay
  // finite.
  bool FlyAll(size_t first, size_t count, std::span<const float> moments,
              ParticleState& particles) {
    const bool swept =
        flight_.colliders != nullptr && !flight_.colliders->bounds().empty();
    const size_t chunk_size = swept ? kSweptChunkSize : kFreeChunkSize;
    const size_t chunks = ChunkCount(count, chunk_size);
    if (waiting_.size() < chunks) waiting_.resize(chunks);
    std::atomic<bool> finite = true;
    ParallelFor(count, chunk_size, [&](size_t begin, size_t end) {
      if (!Fly(flight_, first + begin, first + end,
               moments.empty() ? moments : moments.subspan(begin, end - begin),
               particles, waiting_[begin / chunk_size])) {
        finite = false;
      }
    });
    for (std::vector<WaitingTrip>& trips : std::span(waiting_).first(chunks)) {
      if (trips.empty()) continue;
      if (!PushBodies(flight_, trips, proxies_, particles)) finite = false;
      trips.clear();
    }
    return finite;
  }

  const Model& model_;
  std::vector<Source> sources_;
  Flight flight_;
  std::vector<float> moments_;
  // For each chunk of particles.
  std::vector<std::vector<WaitingTrip>> waiting_;
  std::vector<Vec3> midway_;
  GravityTree tree_;
  BodyProxies proxies_;
  // Whether `proxies_` are those of this step.
  bool pushing_ = false;
};

}  // namespace

std::unique_ptr<System> MakeParticleSystem(const Model& model) {
  return std::make_unique<ParticleSystem>(model);
}

}  // namespace kinema
