// A Bézier or B-spline surface, with local detail as in Forsey and Bartels,
// "Hierarchical B-Spline Refinement", 1988.

#ifndef KINEMA_CORE_DEFORM_PATCH_H_
#define KINEMA_CORE_DEFORM_PATCH_H_

#include <array>
#include <vector>

#include "core/deform/basis.h"
#include "core/deform/control_points.h"
#include "core/deform/sources.h"

namespace kinema::deform {

struct Patch final : Source {
  // A control point of a finer B-spline, whose others stay.
  struct Detail {
    // Each halves the spacing.
    int level = 1;
    std::array<int, 2> point = {};
    // Along the surface's first direction, its normal and its second direction,
    // as the coarser levels leave them.
    Slot<Vec3> offset;
  };

  Form Make(const Inputs& inputs) const override;
  // Without offsets, moves or details.
  Mesh RestMesh() const;

  Basis basis = Basis::kBSpline;
  // Of control points and of the mesh's vertices, along X and along Z.
  std::array<int, 2> counts = {}, samples = {};
  ControlPoints controls;
  // Coarsest first.
  std::vector<Detail> details;

 private:
  Points Sample(const Points& points) const;
  void AddDetail(const Detail& detail, Vec3 offset, const Points& coarser,
                 Points& surface) const;
};

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_PATCH_H_
