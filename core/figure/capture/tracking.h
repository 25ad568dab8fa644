// From clouds of points to the clean paths of labelled markers.

#ifndef KINEMA_CORE_FIGURE_CAPTURE_TRACKING_H_
#define KINEMA_CORE_FIGURE_CAPTURE_TRACKING_H_

#include <optional>
#include <span>
#include <vector>

#include "core/base/isometry.h"
#include "core/rig/marker_take.h"

namespace kinema::figure {

// The rigid motion that best takes one set of points to the other, of those
// that both have seen. Nothing if there are fewer than three. Umeyama, 1991.
std::optional<Isometry> BestRigidMotion(std::span<const Vec3> from,
                                        std::span<const Vec3> to);

// `layout` is about how the markers lie in the first cloud, which may be
// anywhere and turned about Y. `groups` is the same for markers that move
// together.
void LabelAndTrack(std::span<const std::vector<Vec3>> clouds,
                   std::span<const Vec3> layout, std::span<const int> groups,
                   MarkerTake& take);

// With a cubic through the two frames on each side.
void FillGaps(double longest_seconds, MarkerTake& take);

// By a Butterworth filter, forward and back so that nothing lags. Winter,
// "Biomechanics and Motor Control of Human Movement", 3.4.4. `cutoff` is under
// 0.4 of the rate.
void FilterTake(double cutoff, MarkerTake& take);

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_CAPTURE_TRACKING_H_
