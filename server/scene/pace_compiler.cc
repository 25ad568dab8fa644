#include "server/scene/pace_compiler.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "core/motion/cubic_spans.h"
#include "server/scene/values.h"

namespace kinema::scene {
namespace {

EaseKind ToEaseKind(v1::EaseKind kind) {
  using enum EaseKind;
  constexpr std::array<EaseKind, v1::EaseKind_ARRAYSIZE> kKinds = {
      kSine,  kLinear,  kSine,    kConstantAcceleration, kQuadratic,
      kCubic, kQuartic, kQuintic, kExponential,          kCircular,
      kBack,  kElastic, kBounce};
  return kKinds.at(kind);
}

EaseSide ToEaseSide(v1::EaseSide side) {
  if (side == v1::EASE_SIDE_IN) return EaseSide::kIn;
  return side == v1::EASE_SIDE_OUT ? EaseSide::kOut : EaseSide::kInOut;
}

absl::StatusOr<Ease> ReadRamps(const v1::Ease& ease, EaseKind kind,
                               EaseSide side) {
  if (kind != EaseKind::kSine && kind != EaseKind::kConstantAcceleration) {
    return InField(
        ease.has_accelerate() ? "accelerate" : "decelerate",
        Invalid("goes with the sine and constant_acceleration kinds"));
  }
  if (ease.has_accelerate() && side == EaseSide::kOut) {
    return InField("accelerate", Invalid("cannot go with `side: out`"));
  }
  if (ease.has_decelerate() && side == EaseSide::kIn) {
    return InField("decelerate", Invalid("cannot go with `side: in`"));
  }
  double accelerate = ease.accelerate(), decelerate = ease.decelerate();
  KINEMA_RETURN_IF_ERROR(InField("accelerate", kZeroToOne.Check(accelerate)));
  KINEMA_RETURN_IF_ERROR(InField("decelerate", kZeroToOne.Check(decelerate)));
  if (accelerate + decelerate > 1 + 1e-9) {
    return InField("decelerate",
                   Invalid("and `accelerate` must add up to at most 1"));
  }
  if (side == EaseSide::kInOut) {
    if (!ease.has_accelerate()) accelerate = std::min(0.5, 1 - decelerate);
    if (!ease.has_decelerate()) decelerate = std::min(0.5, 1 - accelerate);
  }
  return Ease::Ramps(kind, accelerate, decelerate);
}

absl::Status CheckPoint(const v1::PacePoint& point, Range values,
                        const std::vector<PacePoint>& before) {
  constexpr double kClosestPoints = 1e-9;
  KINEMA_RETURN_IF_ERROR(InField("time", kZeroToOne.Check(point.time())));
  if (!before.empty() && point.time() - before.back().time < kClosestPoints) {
    return InField(
        "time", Invalid("must be later than the point before, which is at {}",
                        before.back().time));
  }
  return InField("value", values.Check(point.value()));
}

absl::StatusOr<std::vector<PacePoint>> ReadPoints(
    const google::protobuf::RepeatedPtrField<v1::PacePoint>& source,
    Range values, CompileContext& context) {
  KINEMA_RETURN_IF_ERROR(context.Reserve(
      source.size() + 2, sizeof(CubicSpan) + sizeof(double), "pace points"));
  std::vector<PacePoint> points;
  for (const v1::PacePoint& point : source) {
    KINEMA_RETURN_IF_ERROR(
        InField(Indexed("", points.size()), CheckPoint(point, values, points)));
    points.push_back({point.time(), point.value()});
  }
  return points;
}

}  // namespace

absl::StatusOr<Ease> ReadEase(const v1::Ease& ease) {
  const EaseKind kind = ToEaseKind(ease.kind());
  const EaseSide side = ToEaseSide(ease.side());
  if (kind == EaseKind::kLinear && ease.side() != v1::EASE_SIDE_UNSPECIFIED) {
    return InField("side", Invalid("cannot go with the linear kind"));
  }
  if (ease.has_overshoot() && kind != EaseKind::kBack) {
    return InField("overshoot", Invalid("goes with the back kind"));
  }
  if (ease.has_accelerate() || ease.has_decelerate()) {
    return ReadRamps(ease, kind, side);
  }
  const double overshoot =
      ease.has_overshoot() ? ease.overshoot() : Ease::kUsualOvershoot;
  KINEMA_RETURN_IF_ERROR(InField("overshoot", kZeroToOne.Check(overshoot)));
  return Ease(kind, side, overshoot);
}

absl::StatusOr<Pace> ReadPace(const v1::Pace& pace, CompileContext& context) {
  constexpr double kLeastSpeed = 1e-9;
  const std::array given = {pace.has_ease(), !pace.distance().empty(),
                            !pace.velocity().empty()};
  if (std::ranges::count(given, true) > 1) {
    return Invalid("takes only one of ease, distance and velocity");
  }
  if (pace.has_ease()) {
    KINEMA_ASSIGN_OR_RETURN(const Ease ease,
                            InField("ease", ReadEase(pace.ease())));
    return Pace(ease);
  }
  if (!pace.distance().empty()) {
    KINEMA_ASSIGN_OR_RETURN(
        std::vector<PacePoint> points,
        InField("distance", ReadPoints(pace.distance(), kZeroToOne, context)));
    return Pace::FromDistances(std::move(points));
  }
  if (pace.velocity().empty()) return Pace();
  KINEMA_ASSIGN_OR_RETURN(
      std::vector<PacePoint> points,
      InField("velocity", ReadPoints(pace.velocity(), kNonNegative, context)));
  if (std::ranges::max(points, {}, &PacePoint::value).value < kLeastSpeed) {
    return InField("velocity", Invalid("needs a speed above zero"));
  }
  return Pace::FromVelocities(std::move(points));
}

}  // namespace kinema::scene
