#ifndef KINEMA_CORE_PARTICLES_BIRTHS_H_
#define KINEMA_CORE_PARTICLES_BIRTHS_H_

#include <cstddef>
#include <vector>

#include "core/base/random.h"
#include "core/base/transform.h"
#include "core/particles/emitter.h"
#include "core/particles/particle_state.h"
#include "core/world/system.h"

namespace kinema {

// Appends one step's new particles. Each is born at its own moment within the
// step, where the emitter then stood, so that a fast emitter leaves a line and
// a fast flow shows no layers.
class Births {
 public:
  Births(const Emitter& emitter, const NodeView& view);

  // Those that exist when the node joins the world.
  void AddFirst(ParticleState& particles);

  // Those of the step that ends now, at most `room`, given the node's pose and
  // `per_second` as it began. For each, `moments` gets the share of the step
  // that had passed at its birth.
  void AddForStep(const Affine& start_pose, double start_flow, size_t room,
                  ParticleState& particles, std::vector<float>& moments);

 private:
  // `count` births from each copy, at `first`, `first + spacing` and so on.
  // Times are shares of the step.
  struct Batch {
    double count = 0;
    double first = 1, spacing = 0;
    // How many are born together at each of those times.
    double together = 1;
  };

  Batch Flow(double start_flow, ParticleState& particles) const;
  Batch Firings(const Burst& burst, double steps_back) const;
  void Add(const Batch& batch, ParticleState& particles,
           std::vector<float>& moments);
  void Bear(size_t index, float moment, Random& random,
            ParticleState& particles) const;
  Transform PoseAt(float moment, int copy) const;

  const Emitter& emitter_;
  const NodeView& view_;
  const PropertyValues& values_;
  double rate_;
  Transform start_, end_;
  Shape shape_;
  float cos_spread_;
  size_t room_ = 0;
};

}  // namespace kinema

#endif  // KINEMA_CORE_PARTICLES_BIRTHS_H_
