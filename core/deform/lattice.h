// Sederberg and Parry, "Free-Form Deformation of Solid Geometric Models", 1986.

#ifndef KINEMA_CORE_DEFORM_LATTICE_H_
#define KINEMA_CORE_DEFORM_LATTICE_H_

#include <array>

#include "core/deform/basis.h"
#include "core/deform/control_points.h"

namespace kinema::deform {

// Centred, and numbered along X, then Y, then Z.
Points LatticePoints(std::array<int, 3> counts, Vec3 size);

// It finds each point's cell anew, so that things can move through it.
struct Lattice final : Deformer {
  void Apply(const Inputs& inputs, Points& points) const override;

  Basis basis = Basis::kBSpline;
  // An axis with one point has no end.
  std::array<int, 3> counts = {};
  Vec3 size;
  Slot<float> fade;
  ControlPoints controls;
};

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_LATTICE_H_
