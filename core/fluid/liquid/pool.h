// The particles of all the liquids that are solved together, during a step.
// Lengths are in spacings from an origin among them, and masses are shares of
// that of a particle of the first liquid.

#ifndef KINEMA_CORE_FLUID_LIQUID_POOL_H_
#define KINEMA_CORE_FLUID_LIQUID_POOL_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/bulk_array.h"
#include "core/base/crew.h"
#include "core/base/quad.h"
#include "core/fluid/liquid/liquid.h"
#include "core/fluid/region.h"
#include "core/world/force_fields.h"

namespace kinema::fluid {

using quad::Quad;

inline constexpr size_t kParticlesInChunk = 256;
// For loops that do little to each.
inline constexpr size_t kParticlesInPlainChunk = 2048;

inline Quad WithLast(Quad q, float last) {
  const quad::Mask first_three = {-1, -1, -1, 0};
  return first_three ? q : quad::All(last);
}

// One node's part of a pool.
struct Portion {
  int node = 0;
  const Liquid* source = nullptr;

  float mass = 1;
  // In Pa·s and N/m.
  float viscosity = 0, surface_tension = 0;
  // With gravity.
  Forces forces;
  std::vector<Drain> drains;
  // How many it has in the pool.
  size_t count = 0;
};

struct Pool {
  void Load(const ForceFields& fields, const Drains& sinks, const State& state);
  void Add(size_t portion, uint32_t id, Vec3 position, Vec3 velocity);
  void RemoveDrained(State& state);
  void Store(State& state);

  // Gravity, the fields and their drag, for `h` seconds from `time`.
  void Accelerate(float time, float h, Crew& crew);

  // In m/s; not finite if any particle is not.
  float FastestSpeed() const;
  // In world space.
  Bounds BoundsOf(size_t begin, size_t end) const;

  size_t size() const { return places.size(); }
  size_t chunk_count() const {
    return (size() + kParticlesInChunk - 1) / kParticlesInChunk;
  }
  Vec3 PositionOf(size_t i) const {
    return origin + quad::Store(places[i]) * spacing;
  }
  const Portion& PortionOf(size_t i) const {
    return portions[portion_of[slots[i]]];
  }
  // In kilograms.
  float unit_mass() const { return density * spacing * spacing * spacing; }

  // Calls `visit(chunk, begin, end, member)` for each chunk of particles.
  template <typename Visit>
  void ForChunks(Crew& crew, const Visit& visit) const {
    crew.For(size(), kParticlesInChunk,
             [&](size_t begin, size_t end, int member) {
               visit(begin / kParticlesInChunk, begin, end, member);
             });
  }

  std::vector<Portion> portions;
  LiquidMethod method = LiquidMethod::kSph;
  float spacing = 0, density = 0, tolerance = 0;
  // The greatest uniform acceleration, in m/s².
  float gravity = 0;
  Vec3 origin;
  LiquidReport report;

  // In an order that sorting changes. A place's last lane is the mass, and a
  // velocity's is 0.
  BulkArray<Quad> places, velocities;
  std::vector<uint32_t> slots;

  // By slot, as in LiquidState.
  std::vector<uint32_t> portion_of, ids;
  std::vector<float> crowding, pressures, gradients;
  size_t gradient_count = 0;

 private:
  void ChooseOrigin(const State& state);

  std::vector<uint32_t> index_of_slot_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_LIQUID_POOL_H_
