// The force fields during one step, as every solver sees them. A thing with
// drag k accelerates by `acceleration + (k + drag) * (wind - velocity)`.

#ifndef KINEMA_CORE_WORLD_FORCE_FIELDS_H_
#define KINEMA_CORE_WORLD_FORCE_FIELDS_H_

#include <array>
#include <optional>
#include <vector>

#include "core/base/transform.h"
#include "core/geometry/shape.h"
#include "core/world/flow.h"
#include "core/world/model.h"
#include "core/world/state.h"

namespace kinema {

// One wave of turbulence: `amplitude * sin(2 pi (wave . x + phase + rate *
// t))`, with x from the field's centre and t from the start of the step.
struct TurbulenceWave {
  Vec3 wave, amplitude;
  float phase = 0, rate = 0;
};

struct FieldRegion {
  // A primitive.
  Shape shape;
  Affine to_local;
  // In the shape's units.
  float fade = 0;
};

// One field in world space, with NodeField's meanings.
struct ForceField {
  int node = 0;
  FieldKind kind = FieldKind::kGravity;
  Vec3 center, vector;
  float strength = 0, radius = 0, pull = 0;
  int falloff = 0;
  std::vector<TurbulenceWave> waves;
  std::optional<FieldRegion> region;
  // As the step found it, and so of no use once the gas has been stepped.
  Flow flow;
};

// All that acts on one node.
struct Forces {
  // The sums of the fields that are the same everywhere.
  Vec3 acceleration, wind;
  float drag = 0;
  std::vector<const ForceField*> varying;

  // Bounds from which a solver chooses its substeps: the drag anywhere, and the
  // angular frequency of the quickest motion that a field can cause.
  float most_drag = 0;
  float quickest = 0;
};

// Scratch: it is gathered from the State on both sides of each step. A field
// that changes is taken half-way, which keeps solvers second-order in time.
class ForceFields {
 public:
  explicit ForceFields(const Model& model);

  void GatherStart(const State& state);
  void GatherEnd(const State& state);

  // The scene's own, which Forces leaves out.
  Vec3 gravity() const { return gravity_; }

  // Reuses the memory of `forces`.
  void FindActingOn(int node, Forces& forces) const;

 private:
  void Gather(const State& state, std::vector<ForceField>& fields) const;

  const Model& model_;
  std::vector<ForceField> at_start_, fields_;
  Vec3 gravity_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_WORLD_FORCE_FIELDS_H_
