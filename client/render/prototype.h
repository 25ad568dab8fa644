// One piece's geometry as Embree holds it, in the piece's own space.

#ifndef KINEMA_CLIENT_RENDER_PROTOTYPE_H_
#define KINEMA_CLIENT_RENDER_PROTOTYPE_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "client/footage/pieces.h"
#include "client/render/embree.h"
#include "client/render/grid.h"

namespace kinema::render {

// What is thinner than a pixel is thickened, or it would hardly show.
struct Acuity {
  float LeastRadiusAt(Vec3 point) const {
    return 0.4F * pixel_angle * distance(point, eye);
  }

  Vec3 eye = Vec3(0);
  float pixel_angle = 0;
};

class Prototype {
 public:
  // `earlier` is null, or the piece's vertices as the shutter opens.
  Prototype(RTCDevice device, const footage::Piece& piece,
            const footage::Vertices* earlier, const Acuity& acuity);
  Prototype(const Prototype&) = delete;
  Prototype& operator=(const Prototype&) = delete;
  ~Prototype() { rtcReleaseScene(scene_); }

  RTCScene scene() const { return scene_; }
  // Of curves.
  uint32_t FirstVertexOf(uint32_t segment) const { return segments_[segment]; }

 private:
  RTCGeometry MakeDistances(RTCDevice device, const v1::VolumeDrawable& volume);

  RTCScene scene_;
  std::vector<uint32_t> segments_;
  std::optional<DistanceSolid> solid_;
};

}  // namespace kinema::render

#endif  // KINEMA_CLIENT_RENDER_PROTOTYPE_H_
