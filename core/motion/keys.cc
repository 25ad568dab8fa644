#include "core/motion/keys.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace kinema {
namespace {

Numbers Mix(double weight_a, const Numbers& a, double weight_b,
            const Numbers& b) {
  Numbers mixed;
  for (size_t i = 0; i < mixed.size(); ++i)
    mixed[i] = weight_a * a[i] + weight_b * b[i];
  return mixed;
}

double Inner(const Numbers& a, const Numbers& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Numbers Scaled(double factor, const Numbers& a) {
  return Mix(factor, a, 0, {});
}

Numbers Unit(const Numbers& a, const Numbers& fallback) {
  const double length = std::sqrt(Inner(a, a));
  return length > 0 ? Scaled(1 / length, a) : fallback;
}

Numbers AlongArc(const Numbers& a, const Numbers& b, double u) {
  const double arc = std::acos(std::min(1.0, Inner(a, b)));
  return arc < 1e-4 ? Mix(1 - u, a, u, b)
                    : Mix(std::sin((1 - u) * arc), a, std::sin(u * arc), b);
}

Numbers Hermite(const Key& a, const Key& b, double u) {
  const double span = b.time - a.time;
  const double blend = u * u * (3 - 2 * u);
  return Mix(1, Mix(1 - blend, a.value, blend, b.value), span * u * (1 - u),
             Mix(1 - u, a.out_tangent, -u, b.in_tangent));
}

}  // namespace

Keys::Keys(std::vector<Key> keys, Interpolation interpolation, Repeat repeat,
           bool rotations)
    : keys_(std::move(keys)),
      interpolation_(interpolation),
      repeat_(repeat),
      rotations_(rotations) {
  if (rotations_) AlignRotations();
  if (interpolation_ == Interpolation::kCatmullRom && keys_.size() > 1)
    FindCatmullRomTangents();
}

// q and -q are one rotation; each key takes the sign nearer to the key before.
void Keys::AlignRotations() {
  for (size_t i = 1; i < keys_.size(); ++i) {
    Key& key = keys_[i];
    if (Inner(keys_[i - 1].value, key.value) >= 0) continue;
    for (Numbers* part : {&key.value, &key.in_tangent, &key.out_tangent})
      *part = Scaled(-1, *part);
  }
}

// The uniform spline: its shape depends on the keys' values alone, and their
// times only say how long each span takes.
void Keys::FindCatmullRomTangents() {
  const size_t last = keys_.size() - 1;
  const auto set_tangent = [&](size_t i, const Numbers& per_span) {
    Key& key = keys_[i];
    if (i > 0)
      key.in_tangent = Scaled(1 / (key.time - keys_[i - 1].time), per_span);
    if (i < last)
      key.out_tangent = Scaled(1 / (keys_[i + 1].time - key.time), per_span);
  };
  for (size_t i = 0; i <= last; ++i) {
    const double share = i == 0 || i == last ? 1 : 0.5;
    set_tangent(i, Mix(share, keys_[std::min(i + 1, last)].value, -share,
                       keys_[i > 0 ? i - 1 : 0].value));
  }

  // A loop that returns to its first value has no open ends.
  const double sign =
      rotations_ && Inner(keys_[0].value, keys_[last].value) < 0 ? -1 : 1;
  const Numbers miss = Mix(1, keys_[0].value, -sign, keys_[last].value);
  if (repeat_ != Repeat::kLoop || Inner(miss, miss) > 1e-12) return;
  const Numbers across =
      Mix(0.5, keys_[1].value, -0.5 * sign, keys_[last - 1].value);
  set_tangent(0, across);
  set_tangent(last, Scaled(sign, across));
}

Numbers Keys::At(double time) const {
  time = WrapTime(time, keys_.front().time, keys_.back().time, repeat_);
  // A step that should land on a key may fall a rounding error short of it.
  const double nudge = interpolation_ == Interpolation::kStep ? 1e-9 : 0;
  const auto next =
      std::ranges::upper_bound(keys_, time + nudge, {}, &Key::time);
  const Key& a = *(next - 1);
  if (next == keys_.end() || interpolation_ == Interpolation::kStep)
    return a.value;

  const Key& b = *next;
  const double u = (time - a.time) / (b.time - a.time);
  if (interpolation_ == Interpolation::kLinear) {
    return rotations_ ? Unit(AlongArc(a.value, b.value, u), a.value)
                      : Mix(1 - u, a.value, u, b.value);
  }
  return rotations_ ? Unit(Hermite(a, b, u), a.value) : Hermite(a, b, u);
}

}  // namespace kinema
