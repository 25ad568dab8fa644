// Samples force fields at a vector of points. Highway compiles this once for
// each target.

#if defined(KINEMA_CORE_WORLD_FORCE_FIELDS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef KINEMA_CORE_WORLD_FORCE_FIELDS_INL_H_
#undef KINEMA_CORE_WORLD_FORCE_FIELDS_INL_H_
#else
#define KINEMA_CORE_WORLD_FORCE_FIELDS_INL_H_
#endif

#include "core/base/simd-inl.h"
#include "core/geometry/grid-inl.h"
#include "core/world/force_fields.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace kinema::HWY_NAMESPACE {

template <typename D>
struct ForceLanes {
  Lanes3<D> acceleration, wind;
  hn::Vec<D> drag;
};

// How far inside a primitive each point is; negative outside.
template <typename D>
HWY_INLINE hn::Vec<D> DepthInside(D d, const Shape& shape, Lanes3<D> p) {
  const auto radius = hn::Set(d, shape.radius);
  const auto half_length = hn::Set(d, shape.length / 2);
  switch (shape.kind) {
    case ShapeKind::kPlane:
      return hn::Neg(p.y);
    case ShapeKind::kBox: {
      const Lanes3<D> half = Splat(d, shape.size / 2);
      return hn::Min(half.x - hn::Abs(p.x),
                     hn::Min(half.y - hn::Abs(p.y), half.z - hn::Abs(p.z)));
    }
    case ShapeKind::kCylinder:
      return hn::Min(radius - hn::Sqrt(hn::MulAdd(p.x, p.x, p.z * p.z)),
                     half_length - hn::Abs(p.y));
    default:
      p.y = hn::Max(hn::Abs(p.y) - half_length, hn::Zero(d));
      return radius - hn::Sqrt(Dot(p, p));
  }
}

template <typename D>
HWY_INLINE hn::Vec<D> RegionWeight(D d, const FieldRegion& region,
                                   const Lanes3<D>& point) {
  const auto one = hn::Set(d, 1);
  const auto depth =
      DepthInside(d, region.shape, TransformPoint(d, region.to_local, point));
  if (region.fade <= 0) return hn::IfThenElseZero(depth >= hn::Zero(d), one);
  const auto u =
      hn::Min(hn::Max(depth / hn::Set(d, region.fade), hn::Zero(d)), one);
  return u * u * (hn::Set(d, 3) - (u + u));
}

template <typename D>
HWY_INLINE Lanes3<D> Attraction(D d, const ForceField& field,
                                const Lanes3<D>& offset) {
  const auto squared =
      Dot(offset, offset) + hn::Set(d, field.radius * field.radius);
  auto divisor = squared;
  if (field.falloff == 0) divisor = hn::Sqrt(squared);
  if (field.falloff == 2) divisor = squared * hn::Sqrt(squared);
  return Times(offset, hn::Set(d, -field.strength) / divisor);
}

template <typename D>
HWY_INLINE Lanes3<D> Swirl(D d, const ForceField& field,
                           const Lanes3<D>& offset) {
  const Lanes3<D> axis = Splat(d, field.vector);
  const Lanes3<D> around = Cross(axis, offset);
  const auto profile =
      hn::Set(d, 2 * field.radius) /
      (Dot(around, around) + hn::Set(d, field.radius * field.radius));
  return AddScaled(Times(around, profile * hn::Set(d, field.strength)),
                   Cross(axis, around), profile * hn::Set(d, field.pull));
}

template <typename D>
HWY_INLINE Lanes3<D> Eddies(D d, const ForceField& field,
                            const Lanes3<D>& offset, hn::Vec<D> time) {
  Lanes3<D> sum = Splat(d, {});
  for (const TurbulenceWave& wave : field.waves) {
    const auto phase =
        hn::MulAdd(time, hn::Set(d, wave.rate), hn::Set(d, wave.phase));
    sum = AddScaled(sum, Splat(d, wave.amplitude),
                    SinOfTurns(d, Dot(offset, Splat(d, wave.wave)) + phase));
  }
  return Times(sum, hn::Set(d, field.strength));
}

template <typename D>
Lanes3<D> Draught(D d, const Flow& flow, const Lanes3<D>& point) {
  const Isometry& corner = flow.placement.corner;
  const Lanes3<D> cells =
      TransformPoint(d, Relative(corner, {}).Scaled(), point);
  const Lanes3<D> at = Times(cells, hn::Set(d, 1 / flow.placement.spacing));
  const Lanes3<D> rest = Minus(Splat(d, flow.layout.extent()), at);
  const Lanes3<D> depth = Least(at, rest);
  const auto inside =
      hn::Min(depth.x, hn::Min(depth.y, depth.z)) >= hn::Zero(d);
  Lanes3<D> sum = Splat(d, {});
  if (hn::AllFalse(d, inside)) return sum;
  for (int axis = 0; axis < 3; ++axis) {
    const GridSpot<D> spot(
        flow.layout,
        Plus(at, Splat(d, Vec3::All(1) - GridLayout::FaceOffset(axis))));
    const auto speed =
        spot.Read(flow.velocities[axis]).value - hn::Set(d, flow.wind[axis]);
    sum = AddScaled(sum, Splat(d, corner.Vector(Vec3::Axis(axis))),
                    hn::IfThenElseZero(inside, speed));
  }
  return sum;
}

// Adds one field at `time` seconds into the step.
template <typename D>
HWY_INLINE void AddField(D d, const ForceField& field, const Lanes3<D>& point,
                         hn::Vec<D> time, ForceLanes<D>& sum) {
  const auto weight =
      field.region ? RegionWeight(d, *field.region, point) : hn::Set(d, 1);
  const Lanes3<D> offset = Minus(point, Splat(d, field.center));
  Lanes3<D> acceleration = Splat(d, field.vector);
  switch (field.kind) {
    case FieldKind::kWind:
      sum.wind = AddScaled(sum.wind, Splat(d, field.vector), weight);
      return;
    case FieldKind::kFlow:
      sum.wind = Plus(sum.wind, Draught(d, field.flow, point));
      return;
    case FieldKind::kDrag:
      sum.drag = hn::MulAdd(hn::Set(d, field.strength), weight, sum.drag);
      return;
    case FieldKind::kAttractor:
      acceleration = Attraction(d, field, offset);
      break;
    case FieldKind::kVortex:
      acceleration = Swirl(d, field, offset);
      break;
    case FieldKind::kTurbulence:
      acceleration = Eddies(d, field, offset, time);
      break;
    case FieldKind::kGravity:
      break;
  }
  sum.acceleration = AddScaled(sum.acceleration, acceleration, weight);
}

template <typename D>
HWY_INLINE ForceLanes<D> UniformForces(D d, const Forces& forces) {
  return {Splat(d, forces.acceleration), Splat(d, forces.wind),
          hn::Set(d, forces.drag)};
}

template <typename D>
ForceLanes<D> SampleForces(D d, const Forces& forces, const Lanes3<D>& point,
                           hn::Vec<D> time) {
  ForceLanes<D> sum = UniformForces(d, forces);
  for (const ForceField* field : forces.varying)
    AddField(d, *field, point, time, sum);
  return sum;
}

}  // namespace kinema::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // KINEMA_CORE_WORLD_FORCE_FIELDS_INL_H_
