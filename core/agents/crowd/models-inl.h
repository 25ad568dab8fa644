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
  // In distances at which two touch.
  constexpr float kBias = 0.1F, kPathWidth = 1.5F, kRange = 7;
  // The tangent of the sharpest turn.
  constexpr float kMostTurn = 1.5F;
  // What each who comes against it adds to a turn to the right, which makes
  // lanes broad enough to last.
  constexpr float kKeepRight = 0.3F;
  const Flats right = RightOf(self.heading);
  Floats turn = All(0);
  for (const Neighbor& other : self.neighbors) {
    const Floats aside = hn::MulSub(Dot(other.offset, right),
                                    other.inverse_touching, All(kBias));
    const Floats against =
        Positive(All(0.5F) - Dot(self.heading, other.heading));
    const Floats near =
        Positive(hn::NegMulAdd(other.spread, All(1 / kRange), All(1)));
    const Floats in_path = Positive(All(kPathWidth) - hn::Abs(aside)) *
                           Positive(Dot(other.toward, self.heading));
    turn =
        hn::MulAdd(against * near,
                   All(kKeepRight) * Positive(Dot(other.toward, self.heading)) -
                       hn::CopySign(in_path, aside),
                   turn);
  }
  turn = hn::Min(hn::Max(turn, All(-kMostTurn)), All(kMostTurn));
  return Along(self.heading, right, turn) *
         (All(1) / hn::Sqrt(hn::MulAdd(turn, turn, All(1))));
}

// The share of its free speed at which an agent walks in a direction:
// Weidmann's, for the density that it sees that way.
class RoomAhead {
 public:
  HWY_INLINE explicit RoomAhead(const Surrounded& self) : self_(self) {
    // Those who come against it are passed rather than waited for.
    constexpr float kForesightSeconds = 0.5F, kOncomingShare = 0.05F;
    for (int k = 0; k < kHeededAgents; ++k) {
      const Neighbor& other = self.neighbors[k];
      // One who draws away is followed more closely, which is what speeds a
      // queue through a door.
      const Floats parting =
          Positive(Dot(other.velocity - self.velocity, other.toward));
      const Floats closeness =
          other.touching /
          hn::MulAdd(parting, All(kForesightSeconds), other.distance);
      // Of two who go the same way, only the one behind waits.
      const Mask waits =
          Dot(other.toward, self.heading + other.heading) > All(0);
      const Floats share = hn::IfThenElse(
          Dot(self.heading, other.heading) > All(0),
          hn::IfThenElseZero(waits, All(1)), All(kOncomingShare));
      weights_[k] = share * (closeness * closeness) * (closeness * closeness);
    }
  }

  HWY_INLINE Floats ShareAlong(const Flats& way) const {
    // Scales the sum below to people a square metre, as measured in a uniform
    // crowd.
    constexpr float kDensity = 5.4F;
    // One who is hemmed in still inches on.
    constexpr float kLeastShare = 0.02F;
    Floats sum = All(1e-12F);
    for (int k = 0; k < kHeededAgents; ++k) {
      const Floats ahead = Positive(Dot(self_.neighbors[k].toward, way));
      sum = hn::MulAdd(weights_[k], ahead * ahead, sum);
    }
    const Floats area = All(1) / (hn::Sqrt(sum) * self_.room * All(kDensity));
    return hn::Max(All(1) - Fade(Positive(area - All(1 / 5.4F)) * All(1.913F)),
                   All(kLeastShare));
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
HWY_INLINE Flats Anticipate(const Surrounded& self, const Flats& heading) {
  // Cosines and sines, each taken to both sides.
  constexpr std::array<Flat, 6> kFan = {{{1, 0},
                                         {0.9903F, 0.1392F},
                                         {0.9511F, 0.309F},
                                         {0.848F, 0.5299F},
                                         {0.6428F, 0.766F},
                                         {0.2588F, 0.9659F}}};
  // As shares of the progress at full speed.
  constexpr float kThreatCost = 1.3F, kRightBonus = 0.05F, kSteadyBonus = 0.12F,
                  kStraightBonus = 0.04F;
  // People keep their file for a small gain, or they would come to every door
  // abreast.
  constexpr float kSwerveCost = 0.1F;
  // It takes at least this long to close a gap to a wall, unless it only grazes
  // it.
  constexpr float kWallSeconds = 0.6F, kGrazing = 0.1F;
  constexpr float kPersonalSpace = 0.5F;
  const RoomAhead room(self);
  std::array<Floats, kHeededAgents> inverse_widths;
  for (int k = 0; k < kHeededAgents; ++k) {
    const Floats width = self.neighbors[k].touching *
                         hn::MulAdd(self.room, All(kPersonalSpace), All(1));
    inverse_widths[k] = All(1) / (width * width);
  }
  const Floats slowness = All(1) / (self.speed + All(1e-9F));
  Flats best = {All(0), All(0)};
  Floats most = All(-1e9F);
  for (size_t i = 1; i < 2 * kFan.size(); ++i) {
    const float cosine = kFan[i / 2].x,
                sine = i % 2 == 0 ? kFan[i / 2].z : -kFan[i / 2].z;
    const Flats way = Along(heading * All(cosine), RightOf(heading), All(sine));
    Floats share = room.ShareAlong(way);
    for (const Wall& wall : std::span(self.walls).first(self.wall_count)) {
      const Floats into = hn::Neg(Dot(way, wall.normal)) - All(kGrazing);
      share =
          hn::Min(share, (Positive(wall.gap) + All(1e-4F)) * slowness /
                             (hn::Max(into, All(1e-9F)) * All(kWallSeconds)));
    }
    const Flats velocity = way * (share * self.speed);
    const Floats steady =
        Dot(way, self.velocity) * slowness * All(kSteadyBonus);
    const Floats worth =
        share * (All(cosine + kRightBonus * sine) -
                 share * All(kSwerveCost * kFan[i / 2].z) -
                 ThreatOf(self, velocity, inverse_widths) * All(kThreatCost)) +
        steady + All(kStraightBonus * cosine);
    best = Choose(worth > most, velocity, best);
    most = hn::Max(worth, most);
  }
  return best;
}

// Where no velocity is in all the half-planes: the least squares of how far it
// is outside them and from the one that is wanted. That passes pressure on
// through a crush, which opens lanes in it.
HWY_INLINE Flats Compromise(const Flats& wanted, Flats velocity,
                            std::span<const Flats> normals,
                            std::span<const Floats> leasts) {
  const Floats weight = All(1.5F);
  for (int round = 0; round < 3; ++round) {
    Floats xx = weight, xz = All(0), zz = weight;
    Flats sum = wanted * weight;
    for (size_t k = 0; k < normals.size(); ++k) {
      const Flats normal =
          Choose(Dot(normals[k], velocity) < leasts[k] + All(0.01F), normals[k],
                 {All(0), All(0)});
      xx = hn::MulAdd(normal.x, normal.x, xx);
      xz = hn::MulAdd(normal.x, normal.z, xz);
      zz = hn::MulAdd(normal.z, normal.z, zz);
      sum = Along(sum, normal, leasts[k]);
    }
    velocity = Flats{hn::MulSub(zz, sum.x, xz * sum.z),
                     hn::MulSub(xx, sum.z, xz * sum.x)} *
               (All(1) / hn::MulSub(xx, zz, xz * xz));
  }
  return velocity;
}

// Van den Berg, Guy, Lin and Manocha, "Reciprocal n-Body Collision Avoidance",
// 2011.
HWY_INLINE Flats AvoidReciprocally(const Surrounded& self,
                                   const Flats& heading) {
  // Each keeps a margin round its body, and regains it at this rate in 1/s. It
  // looks less far ahead toward those who go its way, or else it would veer out
  // of its lane to pass them.
  constexpr float kMargin = 1.15F, kPartingRate = 10, kFollowingHaste = 4;
  const Floats soon = All(1) / self.horizon;
  const Flats wanted = heading * self.speed;
  Leeway leeway(wanted, self.speed);
  for (const Wall& wall : std::span(self.walls).first(self.wall_count))
    leeway.Keep(wall.normal, Positive(wall.gap) * All(-4));
  std::array<Flats, kHeededAgents> normals;
  std::array<Floats, kHeededAgents> leasts;
  Mask crowded = hn::FirstN(Wide(), 0);
  for (int k = 0; k < kHeededAgents; ++k) {
    const Neighbor& other = self.neighbors[k];
    const Flats closing = self.velocity - other.velocity;
    const Floats radius = other.touching * All(kMargin);
    const Mask touches = other.distance <= radius;
    const Floats haste =
        hn::IfThenElse(touches, All(kPartingRate),
                       hn::IfThenElse(Dot(self.heading, other.heading) > All(0),
                                      soon * All(kFollowingHaste), soon));
    const Flats from_cap = Along(closing, other.offset, hn::Neg(haste));
    const Floats length = hn::Sqrt(Dot(from_cap, from_cap) + All(1e-20F));
    const Floats sine = hn::Min(radius / other.distance, All(1)),
                 cosine = hn::Sqrt(hn::NegMulAdd(sine, sine, All(1)));
    const Mask by_cap =
        hn::Or(touches, Dot(from_cap, other.toward) < hn::Neg(sine * length));
    const Flats across = RightOf(other.toward);
    const Flats leg = Along(other.toward * hn::Neg(sine), across,
                            hn::CopySign(cosine, Dot(across, from_cap)));
    normals[k] = Choose(by_cap, from_cap * (All(1) / length), leg);
    const Floats needed = hn::IfThenElse(
        by_cap, hn::MulSub(radius, haste, length), hn::Neg(Dot(closing, leg)));
    leasts[k] = hn::MulAdd(needed, All(0.5F), Dot(normals[k], self.velocity));
    crowded = hn::Or(crowded, leeway.Keep(normals[k], leasts[k]));
  }
  if (!Any(crowded)) return leeway.best();
  return Choose(crowded,
                NoLongerThan(Compromise(wanted, leeway.best(), normals, leasts),
                             self.speed),
                leeway.best());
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
        Fade(Positive(hn::MulSub(distance, other.inverse_touching, All(1))) *
             All(2) / self.room);
    push = Along(push, soon, heeded * strength * All(-0.7F) / distance);
  }
  for (const Wall& wall : std::span(self.walls).first(self.wall_count))
    push =
        Along(push, wall.normal,
              Fade(Positive(wall.gap) * All(2.5F) / self.radius) * All(0.5F));
  return NoLongerThan(Along(heading * self.speed, push, usual),
                      usual * All(1.3F));
}

// Of two who go the same way and all but touch, the one behind falls back, so
// no arch can form across a door.
HWY_INLINE Flats FallBack(const Surrounded& self) {
  Flats way = {All(0), All(0)};
  for (const Neighbor& other : std::span(self.neighbors).first(4)) {
    const Mask behind =
        hn::And(Dot(other.toward, self.heading + other.heading) > All(0),
                Dot(self.heading, other.heading) > All(-0.7F));
    const Floats crush = Positive(All(1.15F) - other.spread);
    way = Along(way, other.toward,
                hn::IfThenElseZero(behind, crush * All(-1.5F)));
  }
  return way * self.speed;
}

// One who stands steps out of the path of those who press on it.
HWY_INLINE Flats GiveWay(const Surrounded& self) {
  Flats way = {All(0), All(0)};
  for (const Neighbor& other : self.neighbors) {
    const Floats pressing =
        Positive(hn::Neg(Dot(other.toward, other.heading)) - All(0.5F));
    const Floats near = Positive(All(1.6F) - other.spread);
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
