#include "server/scene/push_reader.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "server/scene/values.h"

namespace kinema::scene {
namespace {

absl::StatusOr<uint32_t> StepsIn(double seconds, double rate) {
  KINEMA_RETURN_IF_ERROR(kNonNegative.Check(seconds));
  constexpr uint32_t kMostSteps = std::numeric_limits<uint32_t>::max();
  const double steps = std::round(seconds * rate);
  if (steps < 1) {
    return Invalid("{:g} rounds to no step of {:g} s; use an impulse", seconds,
                   1 / rate);
  }
  if (steps > kMostSteps) {
    return Invalid("{:g} is more than {} steps", seconds, kMostSteps);
  }
  return static_cast<uint32_t>(steps);
}

}  // namespace

absl::StatusOr<BodyPush> ReadPush(const v1::Push& source, const Model& model) {
  KINEMA_ASSIGN_OR_RETURN(const Place target,
                          InField("target", model.FindPlace(source.target())));
  const bool lasts = source.has_force() || source.has_torque();
  if (!lasts && !source.has_impulse() && !source.has_angular_impulse()) {
    return Invalid("needs one of impulse, angular_impulse, force and torque");
  }
  ValueReader read;
  BodyPush push = {.target = target,
                   .impulse = read.Vector("impulse", source.impulse()),
                   .angular_impulse =
                       read.Vector("angular_impulse", source.angular_impulse()),
                   .force = read.Vector("force", source.force()),
                   .torque = read.Vector("torque", source.torque())};
  if (source.has_point()) {
    push.point = read.Vector("point", source.point());
    if (!source.has_impulse() && !source.has_force()) {
      read.Fail("point", Invalid("goes with an impulse or a force"));
    }
  }
  if (source.has_seconds() && !lasts) {
    read.Fail("seconds", Invalid("goes with a force or a torque"));
  }
  KINEMA_RETURN_IF_ERROR(read.status());
  if (source.has_seconds()) {
    KINEMA_ASSIGN_OR_RETURN(
        push.steps,
        InField("seconds", StepsIn(source.seconds(), model.settings().rate)));
  }
  return push;
}

absl::StatusOr<Grab> ReadGrab(const v1::Grab& source, const Model& model) {
  KINEMA_ASSIGN_OR_RETURN(const Place target,
                          InField("target", model.FindPlace(source.target())));
  if (!source.has_to() && (source.has_point() || source.has_seconds()))
    return InField("to", Invalid("is needed, unless the hand is to let go"));
  ValueReader read;
  Grab grab = {.target = target};
  if (source.has_point()) grab.point = read.Vector("point", source.point());
  if (source.has_to()) grab.to = read.Vector("to", source.to());
  if (source.has_seconds()) {
    read.Number("seconds", source.seconds(), kPositive);
    KINEMA_RETURN_IF_ERROR(read.status());
    grab.steps = static_cast<uint32_t>(
        std::clamp<double>(std::round(source.seconds() * model.settings().rate),
                           1, Grip::kForGood));
  }
  KINEMA_RETURN_IF_ERROR(read.status());
  return grab;
}

}  // namespace kinema::scene
