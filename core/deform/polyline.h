// Each vertex keeps its place beside a line that bends: its share of the way
// between the planes that bisect two corners, and its offset from there. After
// Burtnyk and Wein, "Interactive Skeleton Techniques", 1976.

#ifndef KINEMA_CORE_DEFORM_POLYLINE_H_
#define KINEMA_CORE_DEFORM_POLYLINE_H_

#include <cstdint>
#include <vector>

#include "core/deform/control_points.h"

namespace kinema::deform {

class Polyline final : public Deformer {
 public:
  // Its points differ from their neighbours. Without a `radius` it reaches
  // everywhere.
  Polyline(ControlPoints controls, Slot<float> radius,
           std::span<const Vec3> vertices);

  void Apply(const Inputs& inputs, Points& points) const override;

 private:
  struct Tie {
    uint32_t segment = 0;
    float share = 0, distance = 0;
  };

  ControlPoints controls_;
  Slot<float> radius_;
  std::vector<Tie> ties_;
};

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_POLYLINE_H_
