// Deformers that are a function of a point and a few numbers.

#ifndef KINEMA_CORE_DEFORM_WARPS_H_
#define KINEMA_CORE_DEFORM_WARPS_H_

#include <string>
#include <vector>

#include "core/deform/kernels.h"
#include "core/deform/stack.h"

namespace kinema::deform {

struct Pull final : Deformer {
  void Apply(const Inputs& inputs, Points& points) const override;

  Slot<Vec3> offset;
  Slot<float> radius;
  Falloff falloff = Falloff::kSmooth;
  // As PullJob has them.
  std::vector<float> distances;
};

// Along the edges, from the vertex that is nearest to `point`. Padded to whole
// vectors.
std::vector<float> DistancesOverMesh(const Mesh& mesh, Vec3 point);

struct AxialDeformer final : Deformer {
  void Apply(const Inputs& inputs, Points& points) const override;

  AxialWarp::Kind kind = AxialWarp::Kind::kTaper;
  // A factor, or degrees.
  Slot<float> amount;
  Slot<float> from, to;
};

struct FormulaWarp final : Deformer {
  void Apply(const Inputs& inputs, Points& points) const override;

  // Three expressions, which are known to parse.
  std::string text;
  // x, y, z, t, and then one for each of `values`.
  std::vector<std::string> variables;
  std::vector<Slot<float>> values;
};

// Adds shares of the differences between other forms of a mesh and its own.
struct KeyShapes final : Deformer {
  struct Key {
    Points moves;
    Slot<float> weight;
  };

  void Apply(const Inputs& inputs, Points& points) const override;

  std::vector<Key> keys;
};

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_WARPS_H_
