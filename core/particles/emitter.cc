#include "core/particles/emitter.h"

#include <algorithm>
#include <numeric>
#include <span>

#include "core/base/parallel.h"
#include "core/particles/births.h"
#include "core/particles/particle_state.h"

namespace kinema {
namespace {

constexpr size_t kChunkSize = 16384;

// `stops` are spaced evenly from 0 to 1.
template <typename T>
T Ramp(const std::vector<T>& stops, float at) {
  const float along = at * static_cast<float>(stops.size() - 1);
  const auto before = static_cast<size_t>(along);
  const size_t after = std::min(before + 1, stops.size() - 1);
  return Lerp(stops[before], stops[after], along - static_cast<float>(before));
}

// From 0 at birth to 1 at death.
float ShareOfLife(const ParticleState& particles, size_t i, int64_t step) {
  if (particles.born.empty()) return 0;
  const uint32_t age = static_cast<uint32_t>(step) - particles.born[i];
  const uint32_t life = particles.expires[i] - particles.born[i];
  return age < life ? static_cast<float>(age) / static_cast<float>(life) : 1;
}

double KineticEnergy(const ParticleState& particles, size_t begin, size_t end) {
  double sum = 0;
  for (const LaneArray<float>& axis : particles.velocities.axes) {
    for (size_t i = begin; i < end; ++i) {
      sum += static_cast<double>(axis[i]) * axis[i];
    }
  }
  return sum / 2;
}

}  // namespace

void Emitter::AddPieces(int64_t /*step*/, Pieces& pieces) const {
  pieces.Add(ParticleState());
}

void Emitter::Populate(const NodeView& view, Pieces& pieces) const {
  Births(*this, view).AddFirst(pieces.Mutable<ParticleState>());
}

bool Emitter::IsSound(const NodeView& view) const {
  const auto& particles = view.state.pieces.Get<ParticleState>();
  return particles.HasMatchingSizes(mortal()) && particles.owed >= 0 &&
         particles.owed <= view.model.settings().rate;
}

void Emitter::Look(const NodeView& view, const LookOptions& /*options*/,
                   Arena& arena, NodeFrame& frame) const {
  const auto& particles = view.state.pieces.Get<ParticleState>();
  const size_t alive = particles.size();
  const bool sized = size_over_life.size() > 1;
  const bool colored = !color_over_life.empty();
  const float base_radius = view.state.properties.Get(radius);

  const auto positions = arena.Allocate<Vec3>(alive);
  const auto radii = arena.Allocate<float>(sized ? alive : 1);
  const auto colors = arena.Allocate<ColorBytes>(colored ? alive : 0);
  const auto energies = arena.Allocate<double>(ChunkCount(alive, kChunkSize));
  if (!sized) {
    radii[0] = base_radius * (size_over_life.empty() ? 1 : size_over_life[0]);
  }
  ParallelFor(alive, kChunkSize, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      positions[i] = particles.positions.Get(i);
      if (!sized && !colored) continue;
      const float share = ShareOfLife(particles, i, view.step);
      if (sized) radii[i] = base_radius * Ramp(size_over_life, share);
      if (colored) colors[i] = ToBytes(Ramp(color_over_life, share));
    }
    energies[begin / kChunkSize] = KineticEnergy(particles, begin, end);
  });

  const std::optional<NodeMaterial>& material = view.node.material;
  frame.drawables.push_back(
      {.kind = PointsDrawable{positions, radii, colors, particles.ids},
       .material =
           material ? material->At(view.state.properties) : Material()});
  frame.signals.push_back({"count", static_cast<double>(alive)});
  frame.signals.push_back({"dropped", particles.dropped});
  frame.signals.push_back(
      {"kinetic_energy",
       std::accumulate(energies.begin(), energies.end(), 0.0)});
}

}  // namespace kinema
