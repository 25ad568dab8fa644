#include "core/deform/stack.h"

#include <utility>

namespace kinema::deform {

Affine Placement::At(const Inputs& inputs) const {
  if (!position) return {};
  const Affine own = ToAffine({inputs[position], inputs[rotation]});
  return carrier && std::cmp_less(*carrier, inputs.places.size())
             ? inputs.places[*carrier] * own
             : own;
}

void Stack::Apply(const Inputs& inputs, Points& points) const {
  Points moved;
  for (const Stage& stage : stages) {
    const float strength = stage.strength ? inputs[stage.strength] : 1;
    const Affine placement = stage.placement.At(inputs);
    if (strength == 1 && placement == Affine()) {
      stage.deformer->Apply(inputs, points);
      continue;
    }
    const std::optional<Affine> inverse = Inverse(placement);
    if (strength == 0 || !inverse) continue;
    moved.resize(points.size());
    ForEachIndex(points.size(), kPointsInChunk,
                 [&](size_t i) { moved[i] = inverse->Point(points[i]); });
    stage.deformer->Apply(inputs, moved);
    // Only the move comes back, so what does not move keeps its bits.
    ForEachIndex(points.size(), kPointsInChunk, [&](size_t i) {
      points[i] +=
          placement.Vector(moved[i] - inverse->Point(points[i])) * strength;
    });
  }
}

}  // namespace kinema::deform
