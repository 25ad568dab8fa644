// Between distance fields, grids of distances and meshes.

#ifndef KINEMA_CORE_DEFORM_IMPLICIT_SAMPLING_H_
#define KINEMA_CORE_DEFORM_IMPLICIT_SAMPLING_H_

#include <memory>
#include <vector>

#include "core/deform/sources.h"
#include "core/geometry/grid_layout.h"

namespace kinema::deform {

// No grid has more cells along a side. One that would is made coarser.
inline constexpr int kMostCellsAlong = 256;

// Closed, with normals, and empty if nothing is inside.
Form SurfaceOf(const DistanceField& field, float spacing);

// Centred on the origin, as a volume is.
VolumeDrawable VolumeOf(const DistanceField& field, float spacing,
                        Arena& arena);

// The distances to a closed mesh, sampled over `region`.
class SampledMesh final : public DistanceField {
 public:
  SampledMesh(const Mesh& mesh, const Bounds& region, float spacing);

  float At(Vec3 point) const override;
  Bounds bounds() const override { return bounds_; }

 private:
  Bounds bounds_;
  Vec3 origin_;
  float spacing_;
  Cell counts_ = {};
  std::vector<float> distances_;
};

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_IMPLICIT_SAMPLING_H_
