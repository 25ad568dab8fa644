// Where to look from.

#ifndef KINEMA_CLIENT_RENDER_FRAMING_H_
#define KINEMA_CLIENT_RENDER_FRAMING_H_

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/footage/pieces.h"
#include "client/render/ray.h"
#include "client/render/settings.h"

namespace kinema::render {

// Through the camera of that name or, with none, the scene's active one. Empty
// if the scene has none.
absl::StatusOr<std::optional<View>> ViewThrough(const v1::Frame& frame,
                                                const std::string& camera);

View ViewFrom(Vec3 eye, Vec3 target);

// Gathers what is worth seeing, over any number of frames.
class Framing {
 public:
  void See(const v1::Frame& frame, std::span<const footage::Piece> pieces);

  // Never empty, and never a point.
  footage::Box bounds() const;

  // The nearest view from that way which holds it all. An azimuth of 0 looks
  // from +Z, and of 90 from +X.
  View Choose(float azimuth_degrees, float elevation_degrees,
              float aspect) const;

 private:
  std::vector<Vec3> Outline() const;

  std::vector<Vec3> points_;
  footage::Box origins_;
};

}  // namespace kinema::render

#endif  // KINEMA_CLIENT_RENDER_FRAMING_H_
