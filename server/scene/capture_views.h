// What a capture's cameras see. Errors have their paths from `capture`.

#ifndef KINEMA_SERVER_SCENE_CAPTURE_VIEWS_H_
#define KINEMA_SERVER_SCENE_CAPTURE_VIEWS_H_

#include <span>
#include <vector>

#include "core/figure/capture/fitting.h"
#include "kinema/v1/capture.pb.h"
#include "server/scene/rig_source.h"

namespace kinema::scene {

struct PointClouds {
  std::vector<std::vector<Vec3>> frames;
  // How many of the first are there only for the markers to be labelled by.
  size_t lead = 0;
};

absl::StatusOr<PointClouds> SeeImages(const v1::Capture& capture,
                                      CompileContext& context);
absl::StatusOr<PointClouds> SeeRehearsal(
    const v1::Capture& capture, double rate, const RigSource& actor,
    std::span<const figure::WornMarker> markers, CompileContext& context);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_CAPTURE_VIEWS_H_
