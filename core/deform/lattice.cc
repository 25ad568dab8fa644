#include "core/deform/lattice.h"

#include "core/deform/kernels.h"

namespace kinema::deform {

Points LatticePoints(std::array<int, 3> counts, Vec3 size) {
  Points points(static_cast<size_t>(counts[0]) * counts[1] * counts[2]);
  for (size_t i = 0; i < points.size(); ++i) {
    size_t left = i;
    for (int axis = 0; axis < 3; ++axis) {
      const auto spans = static_cast<float>(counts[axis] - 1);
      if (spans > 0)
        points[i][axis] =
            size[axis] *
            (static_cast<float>(left % counts[axis]) / spans - 0.5F);
      left /= counts[axis];
    }
  }
  return points;
}

void Lattice::Apply(const Inputs& inputs, Points& points) const {
  const Points posed = controls.Posed(inputs);
  if (posed == controls.rest) return;
  std::vector<std::array<float, 4>> moves(posed.size());
  for (size_t i = 0; i < posed.size(); ++i) {
    const Vec3 move = posed[i] - controls.rest[i];
    moves[i] = {move.x, move.y, move.z, 0};
  }
  AddLatticeMoves({basis, counts, size, inputs[fade], moves}, points);
}

}  // namespace kinema::deform
