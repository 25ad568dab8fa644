#include "core/rig/clip_sampling.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/rig/clip_sampling.cc"
#include "hwy/foreach_target.h"  // IWYU pragma: keep
// Headers that are compiled for each target come after foreach_target.h.
#include "core/rig/pose_rows-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace kinema::HWY_NAMESPACE {
namespace {

// Where a time falls on a timeline. Beyond an end, both keys are that end.
struct Segment {
  size_t from = 0, to = 0;
  float share = 0;
  float seconds = 0;
};

HWY_INLINE Segment FindSegment(std::span<const float> times, double seconds) {
  // Rounded as the keys were, so that a step at a frame's time is not missed.
  const auto time = static_cast<float>(seconds);
  const size_t last = times.size() - 1;
  if (time >= times[last]) return {last, last};
  if (time < times[0]) return {};
  // Most keys are evenly spaced.
  const double progress =
      (double{time} - times[0]) / (double{times[last]} - times[0]);
  size_t key = std::min(
      last - 1, static_cast<size_t>(progress * static_cast<double>(last)));
  if (time < times[key] || time >= times[key + 1]) {
    key = std::ranges::upper_bound(times, time) - times.begin() - 1;
  }
  const double length = double{times[key + 1]} - times[key];
  const double share = std::clamp((seconds - times[key]) / length, 0.0, 1.0);
  return {key, key + 1, static_cast<float>(share), static_cast<float>(length)};
}

// What has no direction becomes the identity.
HWY_INLINE Quats Normalize(Quats q) {
  const Wide d;
  const Floats square = Dot(q, q);
  const auto lost = hn::Or(hn::Lt(square, hn::Set(d, 1e-30F)),
                           hn::Gt(square, hn::Set(d, 1e30F)));
  const Floats scale = hn::Set(d, 1) / hn::Sqrt(square);
#pragma GCC unroll 4
  for (size_t i = 0; i < kQuatWidth; ++i) {
    q.row[i] =
        hn::IfThenElse(lost, hn::Set(d, i == 3 ? 1 : 0), q.row[i] * scale);
  }
  return q;
}

// The glTF 2.0 specification, appendix C.
template <size_t kWidth>
HWY_INLINE Rows<kWidth> SampleCubic(const float* keys, size_t row_size,
                                    const Segment& segment) {
  const Wide d;
  const auto load = [&](size_t key, size_t element) HWY_ATTR {
    return LoadRows<kWidth>(keys + (3 * key + element) * kWidth * row_size,
                            row_size);
  };
  const float t = segment.share;
  const float u = 1 - t;
  const float rise = t * t * (3 - 2 * t);
  const Rows<kWidth> values = Weigh(load(segment.from, 1), hn::Set(d, 1 - rise),
                                    load(segment.to, 1), hn::Set(d, rise));
  const Rows<kWidth> slopes = Weigh(load(segment.from, 2), hn::Set(d, u),
                                    load(segment.to, 0), hn::Set(d, -t));
  const Rows<kWidth> sum =
      Weigh(values, hn::Set(d, 1), slopes, hn::Set(d, t * u * segment.seconds));
  if constexpr (kWidth == kQuatWidth) {
    return Normalize(sum);
  } else {
    return sum;
  }
}

template <size_t kWidth>
HWY_INLINE Rows<kWidth> Sample(const Clip::Band& band, const float* keys,
                               const Segment& segment, const Mix& along) {
  const size_t row_size = band.row_size;
  if (band.interpolation == Channel::Interpolation::kCubic) {
    return SampleCubic<kWidth>(keys, row_size, segment);
  }
  const Rows<kWidth> from =
      LoadRows<kWidth>(keys + segment.from * kWidth * row_size, row_size);
  if (band.interpolation == Channel::Interpolation::kStep) return from;
  return Interpolate(
      from, LoadRows<kWidth>(keys + segment.to * kWidth * row_size, row_size),
      along);
}

template <size_t kWidth>
HWY_INLINE void BlendBand(const Clip::Band& band, const float* keys,
                          const Segment& segment, const Mix& along,
                          const Mix& weight, float* pose) {
  for (size_t lane = 0; lane < kMaxLanes; lane += hn::Lanes(Wide())) {
    const unsigned bits = BitsFrom(band.lanes, lane);
    if (bits == 0) continue;
    const auto moved = ToMask(bits);
    float* out = pose + band.in_pose + lane;
    const Rows<kWidth> under = LoadRows<kWidth>(out, kMaxLanes);
    Rows<kWidth> over =
        Sample<kWidth>(band, keys + band.in_keys + lane, segment, along);
    if (weight.t < 1) over = Interpolate(under, over, weight);
    StoreRows(moved, over, under, out);
  }
}

void BlendClipKernel(const Clip& clip, double seconds, float share,
                     float* pose) {
  const Mix weight(share, share < 1 ? Clip::kMostSlerpTerms : 0);
  for (const Clip::Timeline& timeline : clip.timelines()) {
    const Segment segment = FindSegment(timeline.times, seconds);
    const Mix along(segment.share, timeline.slerp_terms);
    for (const Clip::Band& band : timeline.bands) {
      if (band.path == Channel::Path::kRotation) {
        BlendBand<kQuatWidth>(band, clip.keys(), segment, along, weight, pose);
      } else if (band.path == Channel::Path::kMorph) {
        BlendBand<1>(band, clip.keys(), segment, along, weight, pose);
      } else {
        BlendBand<3>(band, clip.keys(), segment, along, weight, pose);
      }
    }
  }
}

}  // namespace
}  // namespace kinema::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinema {

HWY_EXPORT(BlendClipKernel);

void BlendClip(const Clip& clip, double seconds, float weight, Pose& pose) {
  if (weight <= 0) return;
  HWY_DYNAMIC_DISPATCH(BlendClipKernel)
  (clip, seconds, weight, pose.numbers().data());
}

}  // namespace kinema
#endif  // HWY_ONCE
