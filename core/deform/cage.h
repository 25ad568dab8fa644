// Moves vertices by a polygon or a closed mesh that lies round them.

#ifndef KINEMA_CORE_DEFORM_CAGE_H_
#define KINEMA_CORE_DEFORM_CAGE_H_

#include <cstddef>
#include <memory>
#include <vector>

#include "core/deform/cage_coordinates.h"
#include "core/deform/control_points.h"
#include "core/deform/kernels.h"

namespace kinema::deform {

class Cage final : public Deformer {
 public:
  // Without triangles it is a flat polygon, and acts through the whole depth of
  // space. An error names coordinates that can take the cage.
  static absl::StatusOr<std::shared_ptr<const Cage>> Bind(
      ControlPoints controls, std::vector<Triangle> triangles,
      Coordinates coordinates, std::span<const Vec3> vertices,
      const Claim& claim);

  void Apply(const Inputs& inputs, Points& points) const override;

  const DenseWeights& weights() const { return weights_; }
  // The vertices that its coordinates do not reach, and that stay.
  size_t left_out() const { return std::ranges::count(outside_, 1); }

 private:
  absl::Status CheckPolygon();
  absl::Status CheckMesh();
  // What the columns weigh: the vertices and, for Green's, the stretched
  // normals.
  Points Terms(const Points& posed) const;
  // The linear map that best gives its points' moves. It carries what skins and
  // earlier deformers have added to a vertex.
  Affine MeanChange(const Points& moves) const;

  ControlPoints controls_;
  std::vector<Triangle> triangles_;
  Coordinates coordinates_ = Coordinates::kMeanValue;
  // Of a polygon: the way from which it runs anticlockwise.
  Vec3 front_;
  DenseWeights weights_;
  // Where each vertex was weighed.
  Points bound_;
  std::vector<uint8_t> outside_;
};

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_CAGE_H_
