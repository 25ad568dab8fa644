// What a surface does to the particles that would pass through it. Highway
// compiles this once for each target.

#if defined(KINEMA_CORE_PARTICLES_BOUNCE_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef KINEMA_CORE_PARTICLES_BOUNCE_INL_H_
#undef KINEMA_CORE_PARTICLES_BOUNCE_INL_H_
#else
#define KINEMA_CORE_PARTICLES_BOUNCE_INL_H_
#endif

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/base/simd-inl.h"
#include "core/particles/flight.h"
#include "core/particles/integrators-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace kinema::HWY_NAMESPACE {

// A flat surface that a path ends behind.
template <typename D>
struct Touch {
  Lanes3<D> normal;
  // From the particle to the surface at the path's two ends.
  hn::Vec<D> start_gap, end_gap;
  hn::Vec<D> friction, restitution;
};

// Applies one impulse to a path of `seconds`, with velocities relative to the
// surface, and moves its end as the impulse would have. Striking at the moment
// of contact keeps an elastic bounce's energy. A rebound too weak to outlast a
// step becomes resting contact, whose impulse acts all along, so that sliding
// and sticking on a slope are exact.
template <typename D>
HWY_INLINE Motion<D> Bounce(D d, const Touch<D>& touch,
                            const Lanes3<D>& start_velocity,
                            const Motion<D>& end, hn::Vec<D> seconds) {
  const auto zero = hn::Zero(d);
  const auto one = hn::Set(d, 1);
  const auto tiny = hn::Set(d, 1e-20F);
  const auto clear = hn::Max(touch.start_gap, zero);
  const auto moment = clear / hn::Max(clear - touch.end_gap, tiny);
  const auto rise_before = Dot(touch.normal, start_velocity);
  const auto rise_after = Dot(touch.normal, end.v);
  const auto closing =
      hn::Neg(hn::MulAdd(rise_after - rise_before, moment, rise_before));
  const auto rebound = touch.restitution * closing;
  const auto bounces = rebound > hn::Max(rise_before - rise_after, zero);
  const auto push = hn::IfThenElse(bounces, closing + rebound,
                                   hn::Max(hn::Neg(rise_after), zero));

  const Lanes3<D> slip = AddScaled(end.v, touch.normal, hn::Neg(rise_after));
  const auto grip = hn::Min(
      touch.friction * push / hn::Max(hn::Sqrt(Dot(slip, slip)), tiny), one);
  const Lanes3<D> impulse =
      AddScaled(Times(touch.normal, push), slip, hn::Neg(grip));
  const auto acting = hn::IfThenElse(
      bounces, (one - moment) * seconds,
      hn::Min(seconds, hn::Neg(touch.end_gap) / hn::Max(push, tiny)));
  const auto left_inside =
      hn::Max(hn::Neg(hn::MulAdd(push, acting, touch.end_gap)), zero);
  return {
      AddScaled(AddScaled(end.x, impulse, acting), touch.normal, left_inside),
      Plus(end.v, impulse)};
}

template <typename D>
HWY_INLINE hn::Vec<D> GapTo(D d, const FlightPlane& plane, const Lanes3<D>& x) {
  return Dot(Splat(d, plane.normal), x) - hn::Set(d, plane.level);
}

// Bounces off a plane that stands still, and returns which particles met it.
template <typename D>
HWY_INLINE hn::Mask<D> BounceOffPlane(D d, const FlightPlane& plane,
                                      const Motion<D>& start,
                                      hn::Vec<D> seconds, Motion<D>& end) {
  const auto end_gap = GapTo(d, plane, end.x);
  const auto hit = end_gap < hn::Zero(d);
  if (plane.moving || hn::AllFalse(d, hit)) return hit;
  const Touch<D> touch = {Splat(d, plane.normal), GapTo(d, plane, start.x),
                          end_gap, hn::Set(d, plane.friction),
                          hn::Set(d, plane.restitution)};
  const Motion<D> bounced = Bounce(d, touch, start.v, end, seconds);
  end = {Select(hit, bounced.x, end.x), Select(hit, bounced.v, end.v)};
  return hit;
}

// One particle's path and its velocity at both ends.
struct Trip {
  BallPath path;
  Vec3 start_velocity, end_velocity;
};

struct Hit {
  const Collider* collider = nullptr;
  Contact contact;
};

// A path that ends less than `slack` behind a surface does not count.
inline std::optional<Hit> FirstHit(const Colliders& colliders,
                                   const BallPath& path, float slack) {
  const Bounds box = {Min(path.from, path.to), Max(path.from, path.to)};
  std::optional<Hit> first;
  colliders.ForEachNear(box.Padded(path.radius), [&](const Collider& collider) {
    const std::optional<Contact> contact = collider.Sweep(path);
    if (contact && contact->end_gap < -slack &&
        (!first || contact->fraction < first->contact.fraction)) {
      first = {&collider, *contact};
    }
  });
  return first;
}

// Takes one particle from contact to contact, among colliders of any kind.
inline void BounceOffAll(const Flight& flight, Trip& trip) {
  constexpr int kMostContacts = 8;
  const Single d;
  BallPath& path = trip.path;
  for (int contacts = 1;; ++contacts) {
    const float slack = contacts == 1 ? 0 : 1e-6F * (1 + Length(path.to));
    const std::optional<Hit> hit = FirstHit(*flight.colliders, path, slack);
    if (!hit) return;
    const Contact& contact = hit->contact;
    const Vec3 carried = contact.surface_motion / flight.seconds;
    const Touch<Single> touch = {
        Splat(d, contact.normal), hn::Set(d, contact.start_gap),
        hn::Set(d, contact.end_gap),
        hn::Set(d, PairFriction(flight.friction, hit->collider->friction)),
        hn::Set(d, PairRestitution(flight.restitution,
                                   hit->collider->restitution))};
    const Motion<Single> end =
        Bounce(d, touch, Splat(d, trip.start_velocity - carried),
               {Splat(d, path.to), Splat(d, trip.end_velocity - carried)},
               hn::Set(d, (1 - path.start) * flight.seconds));
    const Vec3 velocity = FirstLane(end.v) + carried;
    trip.start_velocity =
        Lerp(trip.start_velocity, trip.end_velocity, contact.fraction) +
        (velocity - trip.end_velocity);
    trip.end_velocity = velocity;
    if (contacts == kMostContacts) {
      // It is wedged, and rides on what it last touched.
      path.to = contact.carried_center;
      return;
    }
    path = {contact.center, FirstLane(end.x), path.radius,
            Lerp(path.start, 1, contact.fraction)};
  }
}

}  // namespace kinema::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // KINEMA_CORE_PARTICLES_BOUNCE_INL_H_
