#include "core/fluid/sph/narrow_gaps.h"

#include <algorithm>

namespace kinema::fluid {
namespace {

// The cosine between the normals of two walls that face each other.
constexpr float kFacing = -0.7F;

}  // namespace

float ShareInGap(const Touch& touch, std::span<const Touch> all,
                 float spacing) {
  constexpr float kNarrowest = 0.55F, kFading = 0.35F;
  float share = touch.contact.share;
  for (const Touch& other : all) {
    if (Dot(touch.contact.normal, other.contact.normal) > kFacing) continue;
    const float gap =
        (touch.contact.distance + other.contact.distance) / spacing;
    share *= std::clamp((gap - kNarrowest) / kFading, 0.0F, 1.0F);
  }
  return share;
}

void Seep(const Touch& touch, std::span<const Touch> all, float impulse,
          float spacing, const Surroundings& around) {
  const WallContact& contact = touch.contact;
  const Wall& wall = *contact.wall;
  for (const Touch& floor : all) {
    if (floor.contact.wall->yields()) continue;
    const Vec3 up = floor.contact.normal;
    const float cosine = Dot(up, contact.normal);
    if (cosine < kFacing) {
      // A single layer presses on both walls with the area that it covers.
      const float gap = (contact.distance + floor.contact.distance) / spacing;
      const float lacking =
          1 / std::max(gap, 1.0F) - (touch.slope + floor.slope) / 2;
      around.Press(contact,
                   contact.normal * (-impulse * std::max(lacking, 0.0F)));
    } else if (wall.has_inside && wall.collider->parts == nullptr) {
      // Along the seam, each presses on the sector of the dry patch between
      // itself and the shape's centre. In a corner, a slope is 0.85 of a lone
      // wall's.
      Vec3 arm = contact.spot - wall.pose.origin;
      arm -= up * Dot(up, arm);
      const float area = touch.slope * floor.slope / (0.85F * 0.85F) *
                         Dot(arm, contact.normal) / (2 * spacing);
      WallContact patch = contact;
      patch.spot -= arm / 3;
      around.Press(patch, up * (impulse * area *
                                std::min(2 - 2 * cosine / kFacing, 1.0F)));
    }
  }
}

}  // namespace kinema::fluid
