#include "core/particles/flight.h"

#include <algorithm>
#include <array>
#include <optional>

#include "hwy/cache_control.h"

// Highway includes this file again for each target.
// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/particles/flight.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"
#include "core/particles/bounce-inl.h"
#include "core/particles/integrators-inl.h"
#include "core/particles/trip-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace kinema::HWY_NAMESPACE {
namespace {

constexpr size_t kColumns = 6;

// The arrays of position and velocity, from some particle on.
struct Columns {
  std::array<float*, kColumns> arrays;

  HWY_INLINE Motion<Wide> Load(size_t i) const {
    const Wide d;
    return {{hn::LoadU(d, arrays[0] + i), hn::LoadU(d, arrays[1] + i),
             hn::LoadU(d, arrays[2] + i)},
            {hn::LoadU(d, arrays[3] + i), hn::LoadU(d, arrays[4] + i),
             hn::LoadU(d, arrays[5] + i)}};
  }

  HWY_INLINE void Store(const Motion<Wide>& m, size_t i) const {
    const Wide d;
    hn::StoreU(m.x.x, d, arrays[0] + i);
    hn::StoreU(m.x.y, d, arrays[1] + i);
    hn::StoreU(m.x.z, d, arrays[2] + i);
    hn::StoreU(m.v.x, d, arrays[3] + i);
    hn::StoreU(m.v.y, d, arrays[4] + i);
    hn::StoreU(m.v.z, d, arrays[5] + i);
  }

  HWY_INLINE void Prefetch(size_t i) const {
#pragma GCC unroll 6
    for (const float* array : arrays) hwy::Prefetch(array + i);
  }

  Vec3 Position(size_t i) const {
    return {arrays[0][i], arrays[1][i], arrays[2][i]};
  }
  Vec3 Velocity(size_t i) const {
    return {arrays[3][i], arrays[4][i], arrays[5][i]};
  }
  void Set(size_t i, Vec3 position, Vec3 velocity) const {
    for (int axis = 0; axis < 3; ++axis) {
      arrays[axis][i] = position[axis];
      arrays[axis + 3][i] = velocity[axis];
    }
  }
};

using LaneValues = std::array<float, kMaxLanes>;

// Room for one vector of particles.
class Spill {
 public:
  Columns columns() {
    Columns columns = {};
    for (size_t c = 0; c < kColumns; ++c) columns.arrays[c] = values_[c].data();
    return columns;
  }

 private:
  std::array<LaneValues, kColumns> values_ = {};
};

// Where the trips of one vector of particles wait.
struct Queue {
  std::vector<WaitingTrip>* trips = nullptr;
  // The particle in the first lane.
  size_t first = 0;

  Queue From(size_t i) const { return {trips, first + i}; }
};

// Which paths, from `a` toward `b` and bounced to `c`, may enter `box`.
HWY_INLINE hn::Mask<Wide> MayEnter(const Bounds& box, const Lanes3<Wide>& a,
                                   const Lanes3<Wide>& b,
                                   const Lanes3<Wide>& c) {
  const Wide d;
  const Lanes3<Wide> below =
      Minus(Splat(d, box.min), Greatest(a, Greatest(b, c)));
  const Lanes3<Wide> above = Minus(Least(a, Least(b, c)), Splat(d, box.max));
  const Lanes3<Wide> apart = Greatest(below, above);
  return hn::Max(apart.x, hn::Max(apart.y, apart.z)) <= hn::Zero(d);
}

// Redoes the `chosen` particles one at a time.
HWY_NOINLINE Motion<Wide> BounceEach(const Flight& flight,
                                     hn::Mask<Wide> chosen, Motion<Wide> start,
                                     Motion<Wide> unhindered, Motion<Wide> end,
                                     hn::Vec<Wide> moment, Queue queue) {
  const Wide d;
  std::array<Spill, 3> spills;
  const Columns from = spills[0].columns();
  const Columns to = spills[1].columns();
  const Columns result = spills[2].columns();
  from.Store(start, 0);
  to.Store(unhindered, 0);
  result.Store(end, 0);
  LaneValues moments = {};
  hn::StoreU(hn::IfThenElse(chosen, moment, hn::Set(d, -1)), d, moments.data());
  for (size_t i = 0; i < hn::Lanes(d); ++i) {
    if (moments[i] < 0) continue;
    Trip trip = {{from.Position(i), to.Position(i), flight.radius, moments[i]},
                 from.Velocity(i),
                 to.Velocity(i)};
    if (const std::optional<Hit> hit = BounceOffAll(flight, trip)) {
      queue.trips->push_back({queue.first + i, trip, *hit});
    }
    result.Set(i, trip.path.to, trip.end_velocity);
  }
  return result.Load(0);
}

// A plane that stands still is met a vector at a time. Whatever else a particle
// may meet, or a second plane, sends it down the general path.
HWY_INLINE Motion<Wide> Collide(const Flight& flight, const Bounds& solids,
                                const Motion<Wide>& start,
                                const Motion<Wide>& unhindered,
                                hn::Vec<Wide> moment, hn::Vec<Wide> seconds,
                                Queue queue) {
  const Wide d;
  Motion<Wide> end = unhindered;
  auto general = hn::FirstN(d, 0);
  for (const FlightPlane& plane : flight.planes) {
    const auto hit = GapTo(d, plane, end.x) < hn::Zero(d);
    if (hn::AllFalse(d, hit)) continue;
    if (plane.moving) {
      general = hn::Or(general, hit);
      continue;
    }
    const AnyNormal<Wide> normal = {Splat(d, plane.normal)};
    end = BounceOffPlane(d, plane, normal, normal.Along(start.x),
                         normal.Along(start.v), end, seconds);
    for (const FlightPlane& other : flight.planes) {
      if (&other == &plane) continue;
      general =
          hn::Or(general, hn::And(hit, GapTo(d, other, end.x) < hn::Zero(d)));
    }
  }
  if (!solids.empty()) {
    general = hn::Or(general, MayEnter(solids, start.x, unhindered.x, end.x));
  }
  if (HWY_LIKELY(hn::AllFalse(d, general))) return end;
  return BounceEach(flight, general, start, unhindered, end, moment, queue);
}

HWY_NOINLINE Motion<Wide> Advance(const Flight& flight, Motion<Wide> m,
                                  hn::Vec<Wide> seconds) {
  const Wide d;
  const auto h = seconds / hn::Set(d, static_cast<float>(flight.substeps));
  auto time = hn::Set(d, flight.seconds) - seconds;
  for (int i = 0; i < flight.substeps; ++i) {
    m = Integrate(d, flight.integrator, flight.forces, m, time, h);
    time += h;
  }
  return m;
}

// Stays zero until it has seen a motion that is not finite, or nearly not.
HWY_INLINE hn::Vec<Wide> Poisoned(hn::Vec<Wide> poison, const Motion<Wide>& m) {
  return hn::MulAdd(Dot(m.x, m.v), hn::Zero(Wide()), poison);
}

// Uniform flight where one still plane is all that there is to meet. A block
// flies first, noting which of its vectors end behind the plane, and then those
// bounce. So neither loop has a branch to mispredict.
template <typename Normal>
bool FlyOverFloor(const Flight& flight, const Normal normal, Columns columns,
                  size_t count) {
  constexpr size_t kBlockSize = 256;
  const Wide d;
  const size_t lanes = hn::Lanes(d);
  const FlightPlane floor = flight.planes[0];
  const auto seconds = hn::Set(d, flight.seconds);
  const auto level = hn::Set(d, floor.level);
  const ExponentialStep<Wide> uniform(d, UniformForces(d, flight.forces),
                                      seconds);
  HWY_ALIGN std::array<float, kBlockSize> heights, rises;
  std::array<size_t, kBlockSize> touching;
  auto poison = hn::Zero(d);
  for (size_t first = 0; first < count; first += kBlockSize) {
    const size_t size = std::min(kBlockSize, count - first);
    size_t touches = 0;
    for (size_t i = 0; i < size; i += lanes) {
      const Motion<Wide> start = columns.Load(first + i);
      const Motion<Wide> end = uniform(start);
      columns.Store(end, first + i);
      poison = Poisoned(poison, end);
      hn::Store(normal.Along(start.x), d, &heights[i]);
      hn::Store(normal.Along(start.v), d, &rises[i]);
      touching[touches] = i;
      touches += hn::AllFalse(d, normal.Along(end.x) < level) ? 0 : 1;
    }
    for (const size_t i : std::span(touching).first(touches)) {
      // Memory would stand idle while these compute.
      columns.Prefetch(std::min(first + kBlockSize + i, count - 1));
      columns.Store(BounceOffPlane(d, floor, normal, hn::Load(d, &heights[i]),
                                   hn::Load(d, &rises[i]),
                                   columns.Load(first + i), seconds),
                    first + i);
    }
  }
  return hn::AllTrue(d, poison == hn::Zero(d));
}

// `count` is a whole number of vectors, and `moments` may be null. If
// `kUniform`, every particle takes the same step, worked out once.
template <bool kUniform>
bool FlyVectors(const Flight& flight, Columns columns, const float* moments,
                size_t count, Queue queue) {
  const Wide d;
  const auto whole = hn::Set(d, flight.seconds);
  const ExponentialStep<Wide> uniform(d, UniformForces(d, flight.forces),
                                      whole);
  const Bounds solids = flight.colliders != nullptr
                            ? flight.colliders->bounds().Padded(flight.radius)
                            : Bounds();
  if (kUniform && solids.empty() && flight.planes.size() == 1 &&
      !flight.planes[0].moving) {
    const Vec3 normal = flight.planes[0].normal;
    return normal == Vec3{0, 1, 0}
               ? FlyOverFloor(flight, UpNormal<Wide>(), columns, count)
               : FlyOverFloor(flight, AnyNormal<Wide>{Splat(d, normal)},
                              columns, count);
  }
  auto poison = hn::Zero(d);
  for (size_t i = 0; i < count; i += hn::Lanes(d)) {
    const auto moment = kUniform || moments == nullptr
                            ? hn::Zero(d)
                            : hn::LoadU(d, moments + i);
    const auto seconds = hn::NegMulAdd(moment, whole, whole);
    const Motion<Wide> start = columns.Load(i);
    const Motion<Wide> end =
        Collide(flight, solids, start,
                kUniform ? uniform(start) : Advance(flight, start, seconds),
                moment, seconds, queue.From(i));
    columns.Store(end, i);
    poison = Poisoned(poison, end);
  }
  return hn::AllTrue(d, poison == hn::Zero(d));
}

}  // namespace

bool FlyRange(const Flight& flight, size_t begin, size_t end,
              std::span<const float> moments, ParticleState& particles,
              std::vector<WaitingTrip>& waiting) {
  Columns columns = {};
  for (size_t axis = 0; axis < 3; ++axis) {
    columns.arrays[axis] = particles.positions.axes[axis].data() + begin;
    columns.arrays[axis + 3] = particles.velocities.axes[axis].data() + begin;
  }
  const bool uniform = moments.empty() && flight.forces.varying.empty() &&
                       flight.integrator == Integrator::kExponential &&
                       flight.substeps == 1;
  const auto fly = uniform ? FlyVectors<true> : FlyVectors<false>;
  const size_t lanes = hn::Lanes(Wide());
  const size_t count = end - begin;
  const size_t whole = count - count % lanes;
  bool finite = fly(flight, columns, moments.empty() ? nullptr : moments.data(),
                    whole, {&waiting, begin});
  if (whole == count) return finite;

  // The last few fill a vector, with the very last in the spare lanes.
  Spill spill;
  const Columns rest = spill.columns();
  LaneValues rest_moments = {};
  for (size_t lane = 0; lane < lanes; ++lane) {
    const size_t i = std::min(whole + lane, count - 1);
    rest.Set(lane, columns.Position(i), columns.Velocity(i));
    if (!moments.empty()) rest_moments[lane] = moments[i];
  }
  finite &=
      fly(flight, rest, rest_moments.data(), lanes, {&waiting, begin + whole});
  while (!waiting.empty() && waiting.back().particle >= end) waiting.pop_back();
  for (size_t i = whole; i < count; ++i) {
    columns.Set(i, rest.Position(i - whole), rest.Velocity(i - whole));
  }
  return finite;
}

bool FinishTrips(const Flight& flight, std::span<const WaitingTrip> waiting,
                 BodyProxies& proxies, ParticleState& particles) {
  bool finite = true;
  for (const WaitingTrip& next : waiting) {
    Trip trip = next.trip;
    for (std::optional<Hit> hit = next.hit; hit;
         hit = BounceOffAll(flight, trip)) {
      Resume(hit->contact,
             BounceOffBody(flight, trip, *hit, proxies.Of(*hit->collider)),
             trip);
    }
    particles.positions.Set(next.particle, trip.path.to);
    particles.velocities.Set(next.particle, trip.end_velocity);
    finite &= IsFinite(trip.path.to + trip.end_velocity);
  }
  return finite;
}

}  // namespace kinema::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinema {

HWY_EXPORT(FlyRange);
HWY_EXPORT(FinishTrips);

bool Fly(const Flight& flight, size_t begin, size_t end,
         std::span<const float> moments, ParticleState& particles,
         std::vector<WaitingTrip>& waiting) {
  return HWY_DYNAMIC_DISPATCH(FlyRange)(flight, begin, end, moments, particles,
                                        waiting);
}

bool PushBodies(const Flight& flight, std::span<const WaitingTrip> waiting,
                BodyProxies& proxies, ParticleState& particles) {
  return HWY_DYNAMIC_DISPATCH(FinishTrips)(flight, waiting, proxies, particles);
}

}  // namespace kinema
#endif
