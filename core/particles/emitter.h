#ifndef KINEMA_CORE_PARTICLES_EMITTER_H_
#define KINEMA_CORE_PARTICLES_EMITTER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/math.h"
#include "core/geometry/sampling.h"
#include "core/world/gravitation.h"
#include "core/world/integrator.h"
#include "core/world/properties.h"
#include "core/world/system.h"

namespace kinema {

// The most that a world's emitters keep alive between them.
inline constexpr size_t kMostParticles = 20'000'000;

struct Burst {
  double time = 0;
  uint32_t count = 0;
  // Zero for once only.
  double every = 0;
};

// A node that gives birth to particles. Each of its copies emits the full
// counts. The fields mean what those of the scene's `particles` do.
struct Emitter final : Component {
  uint32_t count = 0;
  size_t max_count = kMostParticles;
  // What the server's memory allows. More stops the world, since to drop births
  // would make a result depend on the server.
  size_t affordable_count = kMostParticles;
  std::vector<Burst> bursts;
  // Empty for a node without a shape.
  std::optional<ShapeSampler> sampler;
  Slot<float> per_second;

  // Particles live for ever unless `lifetime` is set.
  Slot<float> lifetime, lifetime_variation;
  Slot<Vec3> velocity;
  Slot<float> outward_speed, spread_degrees, speed_variation, inherit_velocity;

  Slot<float> radius;
  std::vector<float> size_over_life;
  std::vector<Color> color_over_life;

  Slot<float> mass, drag, gravity_scale, friction, restitution;
  std::optional<Gravitation> gravitation;
  bool collide = true;
  Integrator integrator = Integrator::kExponential;
  // Zero to have them chosen.
  int substeps = 0;

  bool mortal() const { return static_cast<bool>(lifetime); }

  void AddPieces(int64_t step, Pieces& pieces) const override;
  void Populate(const NodeView& view, Pieces& pieces) const override;
  bool IsSound(const NodeView& view) const override;
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;
};

}  // namespace kinema

#endif  // KINEMA_CORE_PARTICLES_EMITTER_H_
