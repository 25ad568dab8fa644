#include "core/soft/point_kernels.h"

#include <algorithm>

// Highway includes this file again for each target.
// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/soft/point_kernels.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"
#include "core/soft/lanes-inl.h"
#include "core/world/force_fields-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace kinema::soft::HWY_NAMESPACE {
namespace {

// The root of `part / whole`, less one, if that is negative. A tether is seldom
// far too long, and a series is quicker than a root.
HWY_INLINE V Shrinking(V part, V whole, M wanted) {
  constexpr float kMostForSeries = 1.0F / 32;
  const V lack = hn::Min(part - whole, Zero()) / (whole + All(1e-30F));
  const V series =
      lack * hn::MulAdd(lack, hn::MulAdd(lack, All(1.0F / 16), All(-1.0F / 8)),
                        All(0.5F));
  const M far = hn::And(wanted, lack < All(-kMostForSeries));
  if (HWY_LIKELY(!Any(far))) return series;
  return hn::IfThenElse(far, hn::Sqrt(lack + All(1)) - All(1), series);
}

// One of a vector of tethers.
struct Leash {
  HWY_INLINE Leash(Slice at, const Points& points, size_t row, V share,
                   const V3& shift)
      : span(at(points.tethers[row].offset) + shift),
        length(at(points.tethers[row].length)) {
    if (!points.tether_travels.empty())
      span = LessScaled(span, at(points.tether_travels[row]), share);
  }

  HWY_INLINE M IsTaut() const { return Dot(span, span) > length * length; }
  // The share of the span that is too long.
  HWY_INLINE V Excess() const {
    return hn::Neg(Shrinking(length * length, Dot(span, span), IsTaut()));
  }

  // From its pin.
  V3 span;
  V length;
};

// The nearest place within both. Taken in turn, two that pull against each
// other would give way by more the longer the substep is.
HWY_INLINE V3 WithinBoth(const Leash& a, const Leash& b, const V3& shift) {
  // Pins that are pulled apart leave this share of the length to sag by.
  constexpr float kLeastSag = 0.03F;
  const M taut = hn::Or(a.IsTaut(), b.IsTaut());
  if (!Any(taut)) return shift;
  const V a_cut = a.Excess(), b_cut = b.Excess();
  // Their spheres meet in a circle, at `rim` along the axis from a to b. All
  // three are times the length of the axis.
  const V3 axis = a.span - b.span;
  const V squared = Dot(axis, axis) + All(1e-30F), along = Dot(axis, a.span);
  const V rim =
      hn::MulAdd(a.length - b.length, a.length + b.length, squared) * All(0.5F);
  const M by_a = hn::NegMulAdd(along, a_cut, along) >= rim;
  const M by_b = hn::MulAdd(squared - along, b_cut, along) <= rim;
  const V3 by_one = Select(taut,
                           Select(by_a, LessScaled(shift, a.span, a_cut),
                                  LessScaled(shift, b.span, b_cut)),
                           shift);
  const M on_rim = hn::AndNot(hn::Or(by_a, by_b), taut);
  if (!Any(on_rim)) return by_one;
  const V over = All(1) / squared;
  const V3 across = LessScaled(a.span, axis, along * over);
  const V least = hn::Min(a.length, b.length) * All(kLeastSag);
  const V shrinking =
      Shrinking(hn::Max(hn::NegMulAdd(rim * over, rim, a.length * a.length),
                        least * least),
                Dot(across, across), on_rim);
  return Select(on_rim,
                AddScaled(AddScaled(shift, axis, (rim - along) * over), across,
                          shrinking),
                by_one);
}

HWY_INLINE V3 Tethered(Slice at, const Points& points, size_t block, V share,
                       const V3& shift) {
  const size_t row = block * points.tether_count;
  const Leash first(at, points, row, share, shift);
  return points.tether_count == 1
             ? LessScaled(shift, first.span, first.Excess())
             : WithinBoth(first, {at, points, row + 1, share, shift}, shift);
}

// With Coulomb friction: the slip is cut by up to the depth times its factor.
HWY_INLINE V3 Stopped(Slice at, const PlaneRows& plane, const Stride& stride,
                      const V3& before, const V3& shift) {
  const V3 normal = at(plane.normal);
  const V depth =
      hn::Max(hn::MulAdd(at(plane.rise), All(stride.seconds_in_round),
                         at(plane.level)) -
                  Dot(normal, shift),
              Zero());
  if (!Any(depth > Zero())) return shift;
  const V3 moved =
      LessScaled(shift - before, at(plane.glide), All(stride.seconds));
  const V3 slip = LessScaled(moved, normal, Dot(normal, moved));
  const V cut = hn::Min(at(plane.friction) * depth / Norm(slip), All(1));
  return Select(depth > Zero(),
                LessScaled(AddScaled(shift, normal, depth), slip, cut), shift);
}

// The force on a flat plate, and in `rate` a bound on its slope by the speed.
HWY_INLINE V3 AirForce(const Sail& sail, const V3& area, V size, const V3& flow,
                       V& rate) {
  constexpr float kHalfAirDensity = 0.6F;
  // The drag along the cloth, as a share of that against it.
  constexpr float kSkinFriction = 0.02F;
  const V speed = Norm(flow);
  const V facing = Dot(area, flow);
  const V cosine = facing / (size * speed);
  const V drag = All(kHalfAirDensity * sail.drag) *
                 hn::MulAdd(All(kSkinFriction), size * speed, hn::Abs(facing));
  const V lift = All(kHalfAirDensity * sail.lift) * facing;
  rate = All(kHalfAirDensity * std::max(sail.drag, sail.lift)) * size * speed;
  // Lift is the part of the normal that lies across the flow.
  return AddScaled(flow * hn::NegMulAdd(lift, cosine, drag), area,
                   lift * speed / size);
}

}  // namespace

void AdvanceLanes(const Stride& stride, Run blocks, Points& points) {
  const V h = All(stride.seconds), rate = All(1 / stride.seconds);
  PointRow* shifts = points.shifts.data();
  for (size_t block = blocks.begin; block < blocks.end; ++block) {
    MotionRows& motion = points.motion[block];
    for (Slice at; at.first < kWidth; at.first += kLanes) {
      V4 shift = at.Gather(shifts, block);
      V3 velocity = at(motion.velocity);
      if (stride.ends) {
        const V3 before = at(motion.before);
        if (points.tether_count > 0 && stride.tethers) {
          shift.xyz =
              Tethered(at, points, block, All(stride.share_of_step), shift.xyz);
        }
        for (const PlaneRows& plane : points.planes[block]) {
          shift.xyz = Stopped(at, plane, stride, before, shift.xyz);
        }
        velocity = AddScaled(velocity,
                             shift.xyz - AddScaled(before, velocity, h), rate);
        at.Put(motion.before, shift.xyz);
      }
      if (stride.begins) {
        velocity = AddScaled(velocity, at(motion.push), h);
        shift.xyz = AddScaled(shift.xyz, velocity, h);
      }
      at.Put(motion.velocity, velocity);
      at.Scatter(shift, shifts, block);
    }
  }
}

void PullTetherLanes(float share_of_step, Run blocks, Points& points) {
  PointRow* shifts = points.shifts.data();
  for (size_t block = blocks.begin; block < blocks.end; ++block) {
    for (Slice at; at.first < kWidth; at.first += kLanes) {
      V4 shift = at.Gather(shifts, block);
      shift.xyz = Tethered(at, points, block, All(share_of_step), shift.xyz);
      at.Scatter(shift, shifts, block);
    }
  }
}

void FindPushLanes(const Forces& forces, const Sail& sail, float time,
                   float seconds, Run blocks, Points& points) {
  // Under pressure, a force that grew with the area could grow without end.
  constexpr float kMostSwelling = 9;
  const V span = All(seconds);
  for (size_t block = blocks.begin; block < blocks.end; ++block) {
    MotionRows& motion = points.motion[block];
    for (Slice at; at.first < kWidth; at.first += kLanes) {
      const V4 origin = at.Gather(points.origins.data(), block);
      const V4 shift = at.Gather(points.shifts.data(), block);
      const V3 velocity = at(motion.velocity);
      const auto field = simd::SampleForces(
          Tag(), forces,
          AddScaled(origin.xyz + shift.xyz, velocity, All(seconds / 2)),
          All(time + seconds / 2));
      const V3 flow = field.wind - velocity;
      V3 air = flow * field.drag;
      V rate = field.drag;
      V3 push = field.acceleration;
      if (sail.areas != nullptr) {
        const V3 area = at.Gather(sail.areas, block).xyz;
        const V size = Norm(area) + All(1e-15F);
        const V at_rest =
            hn::LoadU(Tag(), sail.rest_areas + block * kWidth + at.first);
        const V lightness =
            All(1) / hn::MulAdd(at_rest, All(sail.density), All(1e-15F));
        V slope = Zero();
        air =
            AddScaled(air, AirForce(sail, area, size, flow, slope), lightness);
        rate = hn::MulAdd(slope, lightness, rate);
        push =
            AddScaled(push, area,
                      All(sail.pressure) / origin.w *
                          hn::Min(All(kMostSwelling) * at_rest / size, All(1)));
      }
      // Only air that would overshoot within the span is weakened.
      const V ease =
          All(1) /
          hn::MulAdd(hn::Max(rate * span - All(0.5F), Zero()), All(2), All(1));
      push = AddScaled(push, air, ease);
      at.Put(motion.push, Select(shift.w > Zero(), push, Zero3()));
    }
  }
}

void SampleFieldLanes(const Forces& forces, float time, const Points& points,
                      const PointRow* shifts, Run blocks,
                      PointRow* accelerations, PointRow* winds) {
  for (size_t block = blocks.begin; block < blocks.end; ++block) {
    for (Slice at; at.first < kWidth; at.first += kLanes) {
      const auto field =
          simd::SampleForces(Tag(), forces,
                             at.Gather(points.origins.data(), block).xyz +
                                 at.Gather(shifts, block).xyz,
                             All(time));
      at.Scatter({field.acceleration, field.drag}, accelerations, block);
      at.Scatter({field.wind, Zero()}, winds, block);
    }
  }
}

Bounds SweptBoundsOfLanes(const Points& points, size_t block, float seconds) {
  V3 low = All(Vec3::All(kInfinity)), high = All(Vec3::All(-kInfinity));
  for (Slice at; at.first < kWidth; at.first += kLanes) {
    const V3 from = at.Gather(points.origins.data(), block).xyz +
                    at(points.motion[block].before);
    const V3 to =
        AddScaled(from, at(points.motion[block].velocity), All(seconds));
    low = Least(low, Least(from, to));
    high = Greatest(high, Greatest(from, to));
  }
  return Reduced(low, high);
}

Bounds VelocityBoundsOfLanes(const Points& points) {
  V3 low = All(Vec3::All(kInfinity)), high = All(Vec3::All(-kInfinity));
  const size_t whole = points.count / kWidth;
  for (size_t block = 0; block < whole; ++block) {
    for (Slice at; at.first < kWidth; at.first += kLanes) {
      low = Least(low, at(points.motion[block].velocity));
      high = Greatest(high, at(points.motion[block].velocity));
    }
  }
  Bounds bounds = Reduced(low, high);
  for (size_t i = whole * kWidth; i < points.count; ++i) {
    bounds.Grow(points.Velocity(i));
  }
  return bounds;
}

}  // namespace kinema::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinema::soft {

HWY_EXPORT(AdvanceLanes);
HWY_EXPORT(PullTetherLanes);
HWY_EXPORT(FindPushLanes);
HWY_EXPORT(SampleFieldLanes);
HWY_EXPORT(SweptBoundsOfLanes);
HWY_EXPORT(VelocityBoundsOfLanes);

void AdvancePoints(const Stride& stride, Run blocks, Points& points) {
  HWY_DYNAMIC_DISPATCH(AdvanceLanes)(stride, blocks, points);
}

void PullTethers(float share_of_step, Run blocks, Points& points) {
  HWY_DYNAMIC_DISPATCH(PullTetherLanes)(share_of_step, blocks, points);
}

void FindPushes(const Forces& forces, const Sail& sail, float time,
                float seconds, Run blocks, Points& points) {
  const auto kernel = HWY_DYNAMIC_DISPATCH(FindPushLanes);
  kernel(forces, sail, time, seconds, blocks, points);
}

void SampleFields(const Forces& forces, float time, const Points& points,
                  const PointRow* shifts, Run blocks, PointRow* accelerations,
                  PointRow* winds) {
  const auto kernel = HWY_DYNAMIC_DISPATCH(SampleFieldLanes);
  kernel(forces, time, points, shifts, blocks, accelerations, winds);
}

Bounds SweptBounds(const Points& points, size_t block, float seconds) {
  return HWY_DYNAMIC_DISPATCH(SweptBoundsOfLanes)(points, block, seconds);
}

Bounds VelocityBounds(const Points& points) {
  return HWY_DYNAMIC_DISPATCH(VelocityBoundsOfLanes)(points);
}

}  // namespace kinema::soft
#endif
