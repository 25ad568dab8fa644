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
#include "core/base/simd-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace kinema::HWY_NAMESPACE {
namespace {

using Floats = hn::Vec<Wide>;

// The numbers of one property, for as many joints as there are lanes.
template <size_t kWidth>
struct Rows {
  Floats row[kWidth];  // NOLINT(*-avoid-c-arrays): std::array drops attributes.
};
constexpr size_t kQuatWidth = 4;
using Quats = Rows<kQuatWidth>;

// A share of the way from one value to another.
//
// Slerp weighs its ends by sin(t a) / sin(a), which is a power series in
// cos(a) - 1, so it takes no trigonometry, division or branch. Eberly, "A Fast
// and Accurate Algorithm for Computing SLERP", 2011.
struct Mix {
  Mix(float share, int slerp_terms) : t(share), terms(slerp_terms) {
    static constexpr auto kDivisors = [] {
      std::array<float, Clip::kMostSlerpTerms + 1> inverse = {};
      for (size_t i = 1; i < inverse.size(); ++i) {
        inverse[i] = 1 / static_cast<float>(i * (2 * i + 1));
      }
      return inverse;
    }();
    const float u = 1 - t;
    float from = from_series[0] = u;
    float to = to_series[0] = t;
    for (int i = 1; i <= terms; ++i) {
      const auto square = static_cast<float>(i * i);
      from_series[i] = from *= (u * u - square) * kDivisors[i];
      to_series[i] = to *= (t * t - square) * kDivisors[i];
    }
  }

  float t;
  int terms;
  std::array<float, Clip::kMostSlerpTerms + 1> from_series, to_series;
};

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

template <size_t kWidth>
HWY_INLINE Rows<kWidth> LoadRows(const float* first, size_t row_size) {
  Rows<kWidth> rows;
#pragma GCC unroll 4
  for (size_t i = 0; i < kWidth; ++i) {
    rows.row[i] = hn::LoadU(Wide(), first + i * row_size);
  }
  return rows;
}

// a * s + b * t
template <size_t kWidth>
HWY_INLINE Rows<kWidth> Weigh(const Rows<kWidth>& a, Floats s,
                              const Rows<kWidth>& b, Floats t) {
  Rows<kWidth> sum;
#pragma GCC unroll 4
  for (size_t i = 0; i < kWidth; ++i) {
    sum.row[i] = hn::MulAdd(b.row[i], t, a.row[i] * s);
  }
  return sum;
}

HWY_INLINE Floats Dot(const Quats& a, const Quats& b) {
  return hn::MulAdd(a.row[1], b.row[1], a.row[0] * b.row[0]) +
         hn::MulAdd(a.row[3], b.row[3], a.row[2] * b.row[2]);
}

template <size_t kWidth>
HWY_INLINE Rows<kWidth> Interpolate(const Rows<kWidth>& from,
                                    const Rows<kWidth>& to, const Mix& mix) {
  const Wide d;
  if constexpr (kWidth == kQuatWidth) {
    const Floats dot = Dot(from, to);
    const Floats x = hn::Abs(dot) - hn::Set(d, 1);
    Floats from_weight = hn::Set(d, mix.from_series[mix.terms]);
    Floats to_weight = hn::Set(d, mix.to_series[mix.terms]);
    for (int i = mix.terms - 1; i >= 0; --i) {
      from_weight = hn::MulAdd(from_weight, x, hn::Set(d, mix.from_series[i]));
      to_weight = hn::MulAdd(to_weight, x, hn::Set(d, mix.to_series[i]));
    }
    return Weigh(from, from_weight, to, hn::CopySign(to_weight, dot));
  } else {
    Rows<kWidth> between;
#pragma GCC unroll 4
    for (size_t i = 0; i < kWidth; ++i) {
      between.row[i] =
          hn::MulAdd(to.row[i] - from.row[i], hn::Set(d, mix.t), from.row[i]);
    }
    return between;
  }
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
  const Wide d;
  for (size_t lane = 0; lane < kMaxLanes; lane += hn::Lanes(d)) {
    const unsigned bits = (band.lanes >> lane) & ((1U << hn::Lanes(d)) - 1);
    if (bits == 0) continue;
    const std::array<uint8_t, 8> bytes = {static_cast<uint8_t>(bits),
                                          static_cast<uint8_t>(bits >> 8)};
    const auto moved = hn::LoadMaskBits(d, bytes.data());
    float* out = pose + band.in_pose + lane;
    const Rows<kWidth> under = LoadRows<kWidth>(out, kMaxLanes);
    Rows<kWidth> over =
        Sample<kWidth>(band, keys + band.in_keys + lane, segment, along);
    if (weight.t < 1) over = Interpolate(under, over, weight);
#pragma GCC unroll 4
    for (size_t i = 0; i < kWidth; ++i) {
      hn::Store(hn::IfThenElse(moved, over.row[i], under.row[i]), d,
                out + i * kMaxLanes);
    }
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
