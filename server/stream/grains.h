// How finely the compact encoding keeps each kind of array. docs/streams.md
// states these figures to clients.

#ifndef KINEMA_SERVER_STREAM_GRAINS_H_
#define KINEMA_SERVER_STREAM_GRAINS_H_

#include <span>

#include "core/base/transform.h"
#include "proto/wire/compact_nodes.h"

namespace kinema::stream {

// With a precision of 0, every grain is exact, and no array is looked at.
class Grains {
 public:
  using Grain = wire::Grain;

  explicit Grains(double precision) : precision_(precision) {}

  // Also for velocities, in as many metres or radians a second.
  Grain Positions() const { return Grain::Even(3, precision_); }
  Grain Radii() const { return Grain::Even(1, precision_ / 16); }
  Grain Distances(float scale) const {
    return Grain::Even(1, precision_ / std::max(scale, 1.0F));
  }
  // Copies are mostly small, and a node may be a whole landscape.
  Grain CopyRotations() const {
    return Grain::Even(4, std::min(precision_, 1.0 / 256));
  }
  Grain NodeRotation() const {
    return Grain::Even(4, CopyRotations().steps[0] / 16);
  }
  // For what runs from about 0 to 1.
  Grain Shares() const {
    return Grain::Even(1, precision_ == 0 ? 0 : 1.0 / 4096);
  }

  Grain Normals(std::span<const Vec3> normals) const;
  Grain Densities(std::span<const float> densities) const;
  // `scale` is the most that their space is stretched on the way to the
  // world's.
  Grain Joints(std::span<const Affine> joints, float scale) const;

 private:
  double precision_;
};

}  // namespace kinema::stream

#endif  // KINEMA_SERVER_STREAM_GRAINS_H_
