// The models of steering. Each gives the velocity that an agent would take.
// Lengths go by the distance at which two agents touch, so that mice behave as
// people do. Highway compiles this once for each target.

#if defined(KINEMA_CORE_AGENTS_CROWD_MODELS_INL_H_) == \
    defined(HWY_TARGET_TOGGLE)
#ifdef KINEMA_CORE_AGENTS_CROWD_MODELS_INL_H_
#undef KINEMA_CORE_AGENTS_CROWD_MODELS_INL_H_
#else
#define KINEMA_CORE_AGENTS_CROWD_MODELS_INL_H_
#endif

#include <array>
#include <span>

#include "core/agents/crowd/lanes-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace kinema::agents::HWY_NAMESPACE {

// The heading, turned aside from those in its path who stand or come against
// it. It keeps to the right where either side would do, which breaks every
// symmetry the same way.
HWY_INLINE Flats SideStep(const Surrounded& self) {
  const Flats right = RightOf(self.heading);
  Floats turn = All(0);
  for (const Neighbor& other : self.neighbors) {
    const Floats aside =
        Dot(other.offset, right) / other.touching - All(T(0, 0.3F));
    const Floats against =
        Positive(All(0.5F) - Dot(self.heading, other.heading));
    const Floats near =
        Positive(All(1) - other.distance / (other.touching * All(T(1, 7))));
    const Floats weight = against * near *
                          Positive(All(T(2, 1.6F)) - hn::Abs(aside)) *
                          Positive(Dot(other.toward, self.heading));
    turn = turn - hn::CopySign(weight, aside);
  }
  turn = hn::Min(hn::Max(turn * All(T(3, 0.8F)), All(-1.5F)), All(1.5F));
  return Along(self.heading, right, turn) *
         (All(1) / hn::Sqrt(hn::MulAdd(turn, turn, All(1))));
}

// The share of its free speed at which an agent walks in a direction:
// Weidmann's, for the density that it sees that way.
class RoomAhead {
 public:
  HWY_INLINE explicit RoomAhead(const Surrounded& self) : self_(self) {
    for (int k = 0; k < kHeededAgents; ++k) {
      const Neighbor& other = self.neighbors[k];
      // One who draws away is followed more closely, which is what speeds a
      // queue through a door.
      const Floats parting =
          Positive(Dot(other.velocity - self.velocity, other.toward));
      const Floats closeness =
          other.touching / hn::MulAdd(parting, All(T(4, 0.5F)), other.distance);
      // Of two who go the same way, only the one behind waits.
      const Mask waits =
          Dot(other.toward, self.heading + other.heading) > All(0);
      const Floats share =
          hn::IfThenElse(Dot(self.heading, other.heading) > All(0),
                         hn::IfThenElseZero(waits, All(1)), All(T(5, 0.3F)));
      weights_[k] = share * (closeness * closeness) * (closeness * closeness);
    }
  }

  HWY_INLINE Floats ShareAlong(const Flats& way) const {
    // Scales the sum below to people a square metre, as measured in a uniform
    // crowd.
    const float kDensity = T(6, 5.4F);
    Floats sum = All(1e-12F);
    for (int k = 0; k < kHeededAgents; ++k) {
      const Floats ahead = Positive(Dot(self_.neighbors[k].toward, way));
      sum = hn::MulAdd(weights_[k], ahead * ahead, sum);
    }
    const Floats area = All(1) / (hn::Sqrt(sum) * self_.room * All(kDensity));
    return hn::Max(All(1) - Fade(Positive(area - All(1 / 5.4F)) * All(1.913F)),
                   All(T(7, 0.02F)));
  }

 private:
  const Surrounded& self_;
  std::array<Floats, kHeededAgents> weights_;
};

// From 0 to 1: how soon and how squarely a velocity would bring a collision.
HWY_INLINE Floats ThreatOf(const Surrounded& self, const Flats& velocity,
                           std::span<const Floats> inverse_widths) {
  const Floats haste = All(1) / self.horizon;
  Floats worst = All(0);
  for (int k = 0; k < kHeededAgents; ++k) {
    const Neighbor& other = self.neighbors[k];
    const Flats closing = velocity - other.velocity;
    const Floats approach = Dot(other.offset, closing);
    const Floats time = approach / (Dot(closing, closing) + All(1e-9F));
    const Floats miss =
        hn::NegMulAdd(approach, time, other.distance * other.distance);
    const Floats threat =
        Positive(hn::NegMulAdd(miss, inverse_widths[k], All(1))) *
        Positive(hn::NegMulAdd(time, haste, All(1)));
    worst = hn::Max(worst, hn::IfThenElseZero(approach > All(0), threat));
  }
  return worst;
}

// Tries a fan of directions for the most progress and the least threat, after
// Moussaïd, Helbing and Theraulaz, "How Simple Rules Determine Pedestrian
// Behavior and Crowd Disasters", 2011.
HWY_INLINE Flats Anticipate(const Surrounded& self) {
  // Cosines and sines, to the right first.
  constexpr std::array<Flat, 6> kFan = {{{1, 0},
                                         {0.9903F, 0.1392F},
                                         {0.9511F, 0.309F},
                                         {0.848F, 0.5299F},
                                         {0.6428F, 0.766F},
                                         {0.2588F, 0.9659F}}};
  const RoomAhead room(self);
  std::array<Floats, kHeededAgents> inverse_widths;
  for (int k = 0; k < kHeededAgents; ++k) {
    const Floats width = self.neighbors[k].touching *
                         hn::MulAdd(self.room, All(T(8, 0.4F)), All(1));
    inverse_widths[k] = All(1) / (width * width);
  }
  const Floats slowness = All(1) / (self.speed + All(1e-9F));
  Flats best = {All(0), All(0)};
  Floats most = All(-1e9F);
  for (size_t i = 1; i < 2 * kFan.size(); ++i) {
    const float cosine = kFan[i / 2].x,
                sine = i % 2 == 0 ? kFan[i / 2].z : -kFan[i / 2].z;
    const Flats way =
        Along(self.heading * All(cosine), RightOf(self.heading), All(sine));
    Floats share = room.ShareAlong(way);
    for (const Wall& wall : std::span(self.walls).first(self.wall_count)) {
      const Floats into = hn::Neg(Dot(way, wall.normal)) - All(T(9, 0.2F));
      share =
          hn::Min(share, (Positive(wall.gap) + All(1e-4F)) * slowness /
                             (hn::Max(into, All(1e-9F)) * All(T(10, 0.3F))));
    }
    const Flats velocity = way * (share * self.speed);
    const Floats steady = Dot(way, self.velocity) * slowness * All(T(11, 0.2F));
    const Floats worth =
        share * (All(cosine + T(12, 0.03F) * sine) -
                 ThreatOf(self, velocity, inverse_widths) * All(T(13, 0.7F))) +
        steady + All(T(14, 0.05F) * cosine);
    best = Choose(worth > most, velocity, best);
    most = hn::Max(worth, most);
  }
  return best;
}

// Van den Berg, Guy, Lin and Manocha, "Reciprocal n-Body Collision Avoidance",
// 2011.
HWY_INLINE Flats AvoidReciprocally(const Surrounded& self,
                                   const Flats& heading) {
  Leeway leeway(
      heading * self.speed,
      hn::IfThenElse(self.speed > All(0), self.speed, self.most_speed));
  for (const Wall& wall : std::span(self.walls).first(self.wall_count))
    leeway.Keep(wall.normal, Positive(wall.gap) * All(-4));
  const Floats haste = All(1) / self.horizon;
  for (const Neighbor& other : self.neighbors) {
    const Flats closing = self.velocity - other.velocity;
    const Floats radius = hn::Min(other.touching * All(T(15, 1.05F)),
                                  other.distance * All(0.999F));
    const Flats from_cap = Along(closing, other.offset, hn::Neg(haste));
    const Floats length = hn::Sqrt(Dot(from_cap, from_cap) + All(1e-20F));
    const Floats sine = radius / other.distance,
                 cosine = hn::Sqrt(hn::NegMulAdd(sine, sine, All(1)));
    const Mask by_cap = Dot(from_cap, other.toward) < hn::Neg(sine * length);
    const Flats across = RightOf(other.toward);
    const Flats leg = Along(other.toward * hn::Neg(sine), across,
                            hn::CopySign(cosine, Dot(across, from_cap)));
    const Flats normal = Choose(by_cap, from_cap * (All(1) / length), leg);
    const Floats needed = hn::IfThenElse(
        by_cap, hn::MulSub(radius, haste, length), hn::Neg(Dot(closing, leg)));
    leeway.Keep(normal,
                hn::MulAdd(needed, All(0.5F), Dot(normal, self.velocity)));
  }
  return leeway.best();
}

// Helbing and Molnár, "Social Force Model for Pedestrian Dynamics", 1995, with
// each repelled by where the other is about to be. The forces are given as the
// change of velocity that they balance.
HWY_INLINE Flats FeelForces(const Surrounded& self, const Flats& heading) {
  const Floats usual = hn::Max(self.speed, self.radius * All(3));
  Flats push = {All(0), All(0)};
  for (const Neighbor& other : self.neighbors) {
    const Flats closing = self.velocity - other.velocity;
    const Floats time = hn::Min(Positive(Dot(other.offset, closing)) /
                                    (Dot(closing, closing) + All(1e-9F)),
                                self.horizon * All(1.0F / 6));
    const Flats soon = Along(other.offset, closing, time * All(-0.8F));
    const Floats distance = hn::Sqrt(Dot(soon, soon) + All(1e-20F));
    const Floats heeded =
        hn::MulAdd(Dot(other.toward, heading), All(0.35F), All(0.65F));
    const Floats strength =
        Fade(Positive(distance / other.touching - All(1)) * All(2) / self.room);
    push = Along(push, soon, heeded * strength * All(T(16, -0.7F)) / distance);
  }
  for (const Wall& wall : std::span(self.walls).first(self.wall_count))
    push =
        Along(push, wall.normal,
              Fade(Positive(wall.gap) * All(2.5F) / self.radius) * All(0.5F));
  return NoLongerThan(Along(heading * self.speed, push, usual),
                      usual * All(1.3F));
}

// One who stands steps out of the path of those who press on it.
HWY_INLINE Flats GiveWay(const Surrounded& self) {
  Flats way = {All(0), All(0)};
  for (const Neighbor& other : self.neighbors) {
    const Floats pressing =
        Positive(hn::Neg(Dot(other.toward, other.heading)) - All(0.5F));
    const Floats near = Positive(All(1.6F) - other.distance / other.touching);
    const Flats across = RightOf(other.heading);
    const Flats aside =
        Along(other.toward * All(-0.5F), across,
              hn::CopySign(All(1), hn::Neg(Dot(other.toward, across))));
    way = Along(way, aside, pressing * near * All(3));
  }
  return NoLongerThan(way, All(1)) * (self.radius * All(4));
}

}  // namespace kinema::agents::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
