#include "core/agents/crowd/steering.h"

#include <algorithm>
#include <array>

#include "core/agents/crowd/crowd.h"

// Highway includes this file again for each target.
// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/agents/crowd/steering.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"
#include "core/agents/crowd/models-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace kinema::agents::HWY_NAMESPACE {
namespace {

HWY_INLINE void Gather(const SteeringWork& work, const uint32_t* own,
                       Surrounded& self) {
  const Wide d;
  const auto motion = simd::GatherRows(
      d, [&](size_t lane) { return &work.seen[own[lane]].position.x; });
  const auto body = simd::GatherRows(
      d, [&](size_t lane) { return &work.seen[own[lane]].heading.x; });
  const auto wish = simd::GatherRows(
      d, [&](size_t lane) { return &work.urgings[own[lane]].speed; });
  const auto limits = simd::GatherRows(
      d, [&](size_t lane) { return &work.urgings[own[lane]].acceleration; });
  self.velocity = {motion.xyz.z, motion.w};
  self.heading = {body.xyz.x, body.xyz.y};
  self.radius = body.xyz.z;
  self.speed = wish.xyz.x;
  self.room = wish.xyz.y;
  self.horizon = wish.xyz.z;
  self.model = wish.w;
  self.acceleration = limits.xyz.x;
  self.most_speed = limits.xyz.y;

  const hn::RebindToSigned<Wide> whole;
  Floats found = All(0), squares = All(1e-12F);
  for (int k = 0; k < kHeededAgents; ++k) {
    const uint32_t* ranked = work.nearest.Ranked(k);
    const auto its_motion = simd::GatherRows(d, [&](size_t lane) {
      return &work.seen[ranked[own[lane]]].position.x;
    });
    const auto its_body = simd::GatherRows(d, [&](size_t lane) {
      return &work.seen[ranked[own[lane]]].heading.x;
    });
    const Mask there = hn::Abs(its_body.w - body.w) < limits.xyz.z;
    Neighbor& other = self.neighbors[k];
    other.offset = Choose(
        there,
        {its_motion.xyz.x - motion.xyz.x, its_motion.xyz.y - motion.xyz.y},
        {All(1e6F), All(0)});
    // Two in one place part by their order.
    if (const Mask same = Dot(other.offset, other.offset) < All(1e-14F);
        Any(same)) {
      const auto self_place =
          hn::LoadU(whole, reinterpret_cast<const int32_t*>(own));
      const auto order =
          hn::GatherIndex(whole, reinterpret_cast<const int32_t*>(ranked),
                          self_place) -
          self_place;
      other.offset.x = hn::IfThenElse(
          same, hn::CopySign(All(1e-6F), hn::ConvertTo(d, order)),
          other.offset.x);
    }
    other.distance = hn::Sqrt(Dot(other.offset, other.offset));
    other.toward = other.offset * (All(1) / other.distance);
    other.velocity = {its_motion.xyz.z, its_motion.w};
    other.heading = {its_body.xyz.x, its_body.xyz.y};
    other.touching = self.radius + its_body.xyz.z;
    other.inverse_touching = All(1) / other.touching;
    other.spread = other.distance * other.inverse_touching;
    const Floats within = hn::Min(other.distance, All(work.range));
    squares = hn::MulAdd(within, within, squares);
    found = found + hn::IfThenElseZero(there, All(1));
  }
  // In a uniform crowd, the mean square distance of the nearest is half that of
  // the farthest of them.
  self.density = found * All((kHeededAgents + 2) / (2 * kPi)) / squares;
  self.wall_count = work.walls.empty() ? 0 : kHeededWalls;
  for (int k = 0; k < self.wall_count; ++k) {
    const auto wall = simd::GatherRows(d, [&](size_t lane) {
      return &work.walls[work.members[own[lane]]][k].normal.x;
    });
    self.walls[k] = {{wall.xyz.x, wall.xyz.y}, wall.xyz.z, wall.w};
  }
}

HWY_INLINE Flats Want(const Surrounded& self) {
  const Mask stands = Dot(self.heading, self.heading) == All(0);
  const auto uses = [&](Steering model) {
    return hn::AndNot(stands, self.model == All(static_cast<float>(model)));
  };
  Flats wanted = self.heading * self.speed;
  const Flats heading = SideStep(self);
  if (const Mask mask = uses(Steering::kAnticipation); Any(mask))
    wanted = Choose(mask, Anticipate(self, heading), wanted);
  if (const Mask mask = uses(Steering::kReciprocal); Any(mask))
    wanted = Choose(mask, AvoidReciprocally(self, heading), wanted);
  if (const Mask mask = uses(Steering::kSocialForce); Any(mask))
    wanted = Choose(mask, FeelForces(self, heading), wanted);
  if (const Mask mask = uses(Steering::kFlowField); Any(mask))
    wanted = Choose(
        mask, heading * (self.speed * RoomAhead(self).ShareAlong(heading)),
        wanted);
  wanted = Choose(uses(Steering::kNone), wanted, wanted + FallBack(self));
  return Any(stands) ? Choose(stands, GiveWay(self), wanted) : wanted;
}

// What the body can do. Each keeps to its own half of the gap to every other,
// so that no two can overlap whatever they want (Zhou et al., "Fast, On-line
// Collision Avoidance for Dynamic Vehicles Using Buffered Voronoi Cells",
// 2017).
HWY_INLINE Flats Achieve(const Surrounded& self, const Flats& wanted, float h) {
  constexpr float kReactionSeconds = 0.2F;
  const Floats eagerness = hn::IfThenElse(
      self.model == All(static_cast<float>(Steering::kReciprocal)), All(1),
      All(std::min(h / kReactionSeconds, 1.0F)));
  Flats velocity =
      self.velocity + NoLongerThan((wanted - self.velocity) * eagerness,
                                   self.acceleration * All(h));
  const Floats rate = All(1 / h), parting = All(std::min(5.0F, 0.5F / h));
  for (const Neighbor& other : self.neighbors)
    velocity =
        Along(velocity, other.toward,
              hn::Min(other.distance - other.touching * All(0.99F), All(0)) *
                  parting);
  Leeway leeway(velocity, self.most_speed);
  const auto walls = std::span(self.walls).first(self.wall_count);
  // One that a moving wall shoves is pressed into others rather than through
  // the wall.
  Mask shoved = hn::FirstN(Wide(), 0);
  for (const Wall& wall : walls)
    leeway.Insist(wall.normal, hn::Neg(Positive(wall.gap) * rate), shoved);
  for (const Wall& wall : walls) {
    const Floats least =
        hn::MulAdd(Positive(hn::Neg(wall.gap)), parting,
                   hn::NegMulAdd(Positive(wall.gap), rate, wall.speed));
    leeway.Keep(wall.normal, hn::Min(least, self.most_speed * All(0.9F)));
    shoved = hn::Or(shoved, hn::And(least > All(0), wall.speed > All(0)));
  }
  for (const Neighbor& other : self.neighbors) {
    // The border between the halves moves with the two, as far as it leaves
    // both free to stop.
    const Floats half =
        Positive(other.distance - other.touching) * rate * All(0.5F);
    const Floats drift =
        Dot(self.velocity + other.velocity, other.toward) * All(0.5F);
    leeway.Insist(other.toward * All(-1),
                  hn::Neg(half + hn::Min(hn::Max(drift, hn::Neg(half)), half)),
                  shoved);
  }
  return leeway.best();
}

// A vector pays for every model that one of its lanes uses, and anticipation is
// the dearest. So those who use it are put together.
void SteerAgents(const SteeringWork& work, size_t begin, size_t end) {
  std::array<uint32_t, kMostSteeredAtOnce + kMaxLanes> order;
  const size_t count = end - begin;
  size_t front = 0, back = count - 1;
  for (size_t i = begin; i < end; ++i) {
    const auto anticipates = static_cast<size_t>(
        work.urgings[i].model == static_cast<float>(Steering::kAnticipation));
    order[front] = order[back] = static_cast<uint32_t>(i);
    front += 1 - anticipates;
    back -= anticipates;
  }
  std::fill_n(&order[count], kMaxLanes, uint32_t{order[count - 1]});
  Surrounded self;
  for (size_t first = 0; first < count; first += hn::Lanes(Wide())) {
    const uint32_t* own = &order[first];
    Gather(work, own, self);
    const Flats velocity = Achieve(self, Want(self), work.h);
    simd::ScatterRows<Wide>(
        {{velocity.x, velocity.z, self.density}, All(0)},
        [&](size_t lane) { return &work.steered[own[lane]].velocity.x; });
  }
}

}  // namespace
}  // namespace kinema::agents::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinema::agents {

HWY_EXPORT(SteerAgents);

void Steer(const SteeringWork& work, size_t begin, size_t end) {
  HWY_DYNAMIC_DISPATCH(SteerAgents)(work, begin, end);
}

}  // namespace kinema::agents
#endif
