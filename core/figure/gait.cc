#include "core/figure/gait.h"

#include <algorithm>

namespace kinema::figure {

GaitTiming::GaitTiming(float speed, float hip_height, float stride_factor) {
  constexpr float kEarthGravity = 9.81F, kSlowest = 0.04F;
  const float froude = std::max(speed * speed / (kEarthGravity * hip_height),
                                kSlowest),
              pace = std::sqrt(froude);
  run = Ramp(0.45F, 0.7F, froude);
  const float stride =
      2.28F * hip_height * std::pow(froude, 0.27F) * stride_factor;
  cycle = stride / (pace * std::sqrt(kEarthGravity * hip_height));
  // A walk's stance shortens with speed (Kirtley, Whittle and Jefferson, 1985).
  // A runner covers about a leg's length in it.
  stance = Lerp(0.645F - 0.105F * pace,
                std::clamp(0.95F * hip_height / stride, 0.15F, 0.42F), run);
}

FootPose Rolled(const Isometry& flat, const Sole& sole, float share, float run,
                float vigor) {
  const auto squared = [&](float from) {
    return std::pow(std::max(share - from, 0.0F) / (1 - from), 2.0F);
  };
  const float toes_up = vigor * Radians(Lerp(24, 6, run)) *
                        std::pow(std::max(1 - share / 0.2F, 0.0F), 2.0F);
  const float heel_up = vigor * Radians(51) * squared(0.37F);
  const Quat toes = AxisAngle(kLeftward,
                              vigor * Radians(42) * squared(0.84F) - toes_up),
             foot = AxisAngle(kLeftward, heel_up - toes_up);
  const Vec3 ankle = toes_up > 0
                         ? sole.heel - Rotate(foot, sole.heel)
                         : sole.tip + Rotate(toes, sole.ball - sole.tip) -
                               Rotate(foot, sole.ball);
  return {flat.Point(ankle), flat.rotation * foot, flat.rotation * toes};
}

FootPose Swung(const FootPose& from, const FootPose& to, float share,
               float lift, float run) {
  const float rest = 1 - share, early = share * rest * rest;
  // It leaves at speed and all but stops before it lands. A runner's trails
  // longer.
  Vec3 ankle = Lerp(from.ankle, to.ankle,
                    Ramp(0, 1, share) + 0.68F * early -
                        run * share * (2.4F * early + 0.25F * share * rest));
  // It rises to a step early, and comes down from one late.
  ankle.y = Lerp(from.ankle.y, to.ankle.y,
                 Ramp(0, to.ankle.y > from.ankle.y ? 0.6F : 0.8F, share)) +
            lift * early * 27 / 4;
  const Quat foot = Slerp(from.foot, to.foot, Ramp(0.05F, 1, share));
  return {
      ankle, foot,
      foot * Slerp(Conjugate(from.foot) * from.toes, {}, Ramp(0, 0.3F, share))};
}

}  // namespace kinema::figure
