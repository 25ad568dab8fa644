// A vector of agents with those around them, and velocities between
// half-planes. Highway compiles this once for each target.

#if defined(KINEMA_CORE_AGENTS_CROWD_LANES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef KINEMA_CORE_AGENTS_CROWD_LANES_INL_H_
#undef KINEMA_CORE_AGENTS_CROWD_LANES_INL_H_
#else
#define KINEMA_CORE_AGENTS_CROWD_LANES_INL_H_
#endif

#include <array>

#include "core/agents/crowd/steering.h"
#include "core/base/rows-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace kinema::agents::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
namespace simd = kinema::HWY_NAMESPACE;
using simd::Wide;
using Floats = hn::Vec<Wide>;
using Mask = hn::Mask<Wide>;

HWY_INLINE Floats All(float value) { return hn::Set(Wide(), value); }
HWY_INLINE Floats Positive(Floats a) { return hn::Max(a, All(0)); }
HWY_INLINE bool Any(Mask mask) { return !hn::AllFalse(Wide(), mask); }

// e to the minus x, for x of 0 or more, to a thousandth.
HWY_INLINE Floats Fade(Floats x) {
  const Floats eighth = hn::Min(x, All(40)) * All(0.125F);
  Floats growth = hn::MulAdd(
      eighth,
      hn::MulAdd(eighth, hn::MulAdd(eighth, All(1.0F / 6), All(0.5F)), All(1)),
      All(1));
  for (int i = 0; i < 3; ++i) growth = growth * growth;
  return All(1) / growth;
}

struct Flats {
  Floats x, z;
};

HWY_INLINE Flats operator+(const Flats& a, const Flats& b) {
  return {a.x + b.x, a.z + b.z};
}
HWY_INLINE Flats operator-(const Flats& a, const Flats& b) {
  return {a.x - b.x, a.z - b.z};
}
HWY_INLINE Flats operator*(const Flats& a, Floats s) {
  return {a.x * s, a.z * s};
}
HWY_INLINE Floats Dot(const Flats& a, const Flats& b) {
  return hn::MulAdd(a.x, b.x, a.z * b.z);
}
HWY_INLINE Flats RightOf(const Flats& a) { return {hn::Neg(a.z), a.x}; }
// a + b * s
HWY_INLINE Flats Along(const Flats& a, const Flats& b, Floats s) {
  return {hn::MulAdd(b.x, s, a.x), hn::MulAdd(b.z, s, a.z)};
}
HWY_INLINE Flats Choose(Mask mask, const Flats& yes, const Flats& no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.z, no.z)};
}
HWY_INLINE Flats NoLongerThan(const Flats& a, Floats most) {
  return a * hn::Min(most / hn::Sqrt(Dot(a, a) + All(1e-20F)), All(1));
}

struct Neighbor {
  Flats offset, toward, velocity, heading;
  // Between the centres, and that at which they touch.
  Floats distance, touching, inverse_touching;
  // The first over the second.
  Floats spread;
};

struct Wall {
  Flats normal;
  Floats gap, speed;
};

// Who is missing stands far away.
struct Surrounded {
  Flats velocity, heading;
  Floats radius, speed, room, horizon, model, acceleration, most_speed, density;
  std::array<Neighbor, kHeededAgents> neighbors;
  std::array<Wall, kHeededWalls> walls;
  int wall_count = 0;
};

// The velocity nearest to one that is wanted, among those that half-planes and
// a top speed allow. It takes them one at a time (Seidel, 1991), and leaves out
// any that would leave no velocity at all.
class Leeway {
 public:
  HWY_INLINE Leeway(const Flats& wanted, Floats most_speed)
      : wanted_(wanted),
        best_(NoLongerThan(wanted, most_speed)),
        most_(most_speed) {}

  const Flats& best() const { return best_; }

  // The velocity along `normal` is to be at least `least`. Returns the lanes
  // where it cannot be.
  HWY_INLINE Mask Keep(const Flats& normal, Floats least) {
    const Floats slack = most_ * All(1e-5F);
    const Mask broken = Dot(normal, best_) < least - slack;
    Mask refused = broken;
    if (Any(broken)) {
      const Flats point = normal * least, way = RightOf(normal);
      const Floats square = hn::NegMulAdd(least, least, most_ * most_);
      Floats high = hn::Sqrt(Positive(square)), low = hn::Neg(high);
      Mask open = square >= All(0);
      for (int i = 0; i < count_; ++i) {
        const Floats slope = Dot(normals_[i], way),
                     short_by = leasts_[i] - Dot(normals_[i], point);
        const Mask rises = slope > All(1e-5F), falls = slope < All(-1e-5F);
        const Floats at =
            short_by / hn::IfThenElse(hn::Or(rises, falls), slope, All(1));
        low = hn::IfThenElse(rises, hn::Max(low, at), low);
        high = hn::IfThenElse(falls, hn::Min(high, at), high);
        open = hn::And(open, hn::Or(hn::Or(rises, falls), short_by <= slack));
      }
      const Mask moves = hn::And(broken, hn::And(open, low <= high));
      best_ = Choose(
          moves,
          Along(point, way, hn::Min(hn::Max(Dot(wanted_, way), low), high)),
          best_);
      refused = hn::AndNot(moves, broken);
    }
    normals_[count_] = normal;
    leasts_[count_++] = hn::IfThenElse(refused, All(-1e12F), least);
    return refused;
  }

  // For a half-plane that standing still satisfies, which rounding must not
  // leave out.
  HWY_INLINE void Insist(const Flats& normal, Floats least, Mask excused) {
    const Mask refused = hn::AndNot(excused, Keep(normal, least));
    if (!Any(refused)) return;
    best_ = Choose(refused,
                   best_ * (least / hn::Min(Dot(normal, best_), All(-1e-12F))),
                   best_);
    leasts_[count_ - 1] = hn::IfThenElse(refused, least, leasts_[count_ - 1]);
  }

 private:
  Flats wanted_, best_;
  Floats most_;
  std::array<Flats, kHeededAgents + 2 * kHeededWalls> normals_;
  std::array<Floats, kHeededAgents + 2 * kHeededWalls> leasts_;
  int count_ = 0;
};

}  // namespace kinema::agents::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
