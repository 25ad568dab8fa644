#include "core/motion/keys.h"

#include <algorithm>
#include <cmath>

#include "core/motion/quaternion.h"

namespace kinema {
namespace {

bool AreQuaternions(const KeyOptions& options) {
  return options.rotation && options.rotation != RotationMethod::kEuler;
}

std::vector<SplinePoint> SmoothedPoints(std::span<const Key> keys,
                                        const KeyOptions& options) {
  std::vector<SplinePoint> points;
  points.reserve(keys.size());
  for (const Key& key : keys) {
    points.push_back({key.time, key.value, key.in_tangent, key.out_tangent,
                      key.in_handle, key.out_handle, key.corner});
  }
  if (AreQuaternions(options)) {
    AlignRotations(points);
    SmoothRotations(points, options.smoothing);
  } else {
    Smooth(points, options.smoothing);
  }
  return points;
}

bool ComesBack(const Numbers& first, const Numbers& last,
               const KeyOptions& options) {
  if (AreQuaternions(options)) {
    return Norm(quaternion::Facing(first, last) - first) <= 1e-6;
  }
  Numbers miss = last - first;
  if (!options.degrees && !options.rotation) return Norm(miss) <= 1e-6;
  for (double& angle : miss) angle = std::remainder(angle, 360);
  return Norm(miss) <= 1e-4;
}

}  // namespace

Keys::Keys(std::span<const Key> keys, const KeyOptions& options)
    : repeat_(options.repeat) {
  times_.reserve(keys.size());
  for (const Key& key : keys) times_.push_back(key.time);
  Shape(SmoothedPoints(keys, options), options);
  if (!held_.empty()) return;
  if (options.pace) {
    pace_ = *options.pace;
    Measure();
  } else if (!std::ranges::all_of(keys, &Ease::is_linear, &Key::ease)) {
    eases_.reserve(keys.size());
    for (const Key& key : keys) eases_.push_back(key.ease);
  }
}

void Keys::Shape(std::span<const SplinePoint> points,
                 const KeyOptions& options) {
  if (points.size() == 1 || options.interpolation == Interpolation::kStep) {
    held_.reserve(points.size());
    for (const SplinePoint& point : points) {
      held_.push_back(options.rotation == RotationMethod::kEuler
                          ? options.angle_form.ToQuaternion(point.value)
                          : point.value);
    }
    return;
  }
  closed_ = repeat_ == Repeat::kLoop &&
            ComesBack(points.front().value, points.back().value, options);
  const SplineOptions curve = {options.interpolation, closed_, options.tension};
  if (options.rotation) {
    rotations_ =
        MakeRotationCurve(points, curve, *options.rotation, options.angle_form);
  } else {
    spline_ = std::make_shared<const Spline>(points, curve);
  }
}

// A rotation's length is the angle that it turns through, whatever form it is
// interpolated in, so its speed is taken from differences of the result.
void Keys::Measure() {
  if (spline_) {
    arc_length_.emplace(spline_);
    return;
  }
  constexpr double kReach = 1e-5, kTolerance = 1e-7;
  const auto speed = [curve = rotations_, times = times_](size_t span,
                                                          double time) {
    const double start = times[span], end = times[span + 1];
    const double reach =
        std::max(kReach * (end - start), 1e-15 * std::abs(time));
    const double from = std::max(start, time - reach);
    const double to = std::min(end, time + reach);
    const Numbers before = curve->InSpan(span, from);
    const Numbers after = quaternion::Facing(before, curve->InSpan(span, to));
    return Norm(quaternion::Turn(before, after)) / (to - from);
  };
  arc_length_.emplace(times_, speed, kTolerance);
}

Numbers Keys::InSpan(size_t span, double time) const {
  return spline_ ? spline_->InSpan(span, time).value
                 : rotations_->InSpan(span, time);
}

// Past an end, the way goes on as its own reflection through that end. Unlike
// the tangent, this also works where the curve comes to rest.
template <typename Way>
Numbers Keys::Along(double share, const Way& way) const {
  const double end = std::clamp(share, 0.0, 1.0);
  if (share == end) return way(share);
  const Numbers pivot = way(end), inside = way(2 * end - share);
  return (spline_ ? 2 : 2 * Inner(pivot, inside)) * pivot - inside;
}

Numbers Keys::Eased(double time) const {
  const size_t span = FindSpan(times_, time);
  if (eases_.empty()) return InSpan(span, time);
  const double start = times_[span], end = times_[span + 1];
  return Along(
      eases_[span].At((time - start) / (end - start)).share,
      [&](double share) { return InSpan(span, std::lerp(start, end, share)); });
}

Numbers Keys::Paced(double time) const {
  double covered =
      pace_.At((time - times_.front()) / (times_.back() - times_.front()))
          .share;
  if (closed_) covered = WrapTime(covered, 0, 1, Repeat::kLoop);
  return Along(covered, [&](double share) {
    const ArcLength::Place place =
        arc_length_->PlaceAt(share * arc_length_->length());
    return InSpan(place.span, place.parameter);
  });
}

Numbers Keys::At(double time) const {
  time = WrapTime(time, times_.front(), times_.back(), repeat_);
  if (held_.empty()) return arc_length_ ? Paced(time) : Eased(time);
  // A step that should land on a key may fall a rounding error short of it.
  constexpr double kNudge = 1e-9;
  return held_[std::ranges::upper_bound(times_, time + kNudge) -
               times_.begin() - 1];
}

}  // namespace kinema
