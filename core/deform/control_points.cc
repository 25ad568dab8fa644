#include "core/deform/control_points.h"

namespace kinema::deform {

Points ControlPoints::Posed(const Inputs& inputs) const {
  Points posed = rest;
  for (size_t i = 0; i < offsets.size(); ++i) posed[i] += inputs[offsets[i]];
  for (const Move& move : moves) {
    for (const uint32_t point : move.points) posed[point] += inputs[move.by];
  }
  nested.Apply(inputs, posed);
  return posed;
}

}  // namespace kinema::deform
