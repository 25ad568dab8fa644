// Four floats in one register, for work on a single thing, where Highway's
// dispatch would cost more than it saves. Each lane rounds as a float does.

#ifndef KINEMA_CORE_BASE_QUAD_H_
#define KINEMA_CORE_BASE_QUAD_H_

#include <array>
#include <bit>
#include <cstdint>

#include "core/base/math.h"

namespace kinema::quad {

using Quad = float __attribute__((vector_size(16)));
// What a comparison gives: all of a lane's bits, or none.
using Mask = int32_t __attribute__((vector_size(16)));

inline Quad Load(Vec3 v) { return Quad{v.x, v.y, v.z, 0}; }
inline Vec3 Store(Quad q) { return {q[0], q[1], q[2]}; }
inline Quad All(float value) { return Quad{value, value, value, value}; }

template <int kA, int kB, int kC, int kD = 3>
Quad Pick(Quad q) {
  return __builtin_shufflevector(q, q, kA, kB, kC, kD);
}
template <int kLane>
Quad Spread(Quad q) {
  return Pick<kLane, kLane, kLane, kLane>(q);
}
// (y, z, x) and (z, x, y).
inline Quad Next(Quad q) { return Pick<1, 2, 0>(q); }
inline Quad Previous(Quad q) { return Pick<2, 0, 1>(q); }

inline Quad Abs(Quad q) {
  return std::bit_cast<Quad>(std::bit_cast<Mask>(q) & INT32_MAX);
}
// Negated where `sign` is negative.
inline Quad TimesSign(Quad q, Quad sign) {
  return std::bit_cast<Quad>(std::bit_cast<Mask>(q) ^
                             (std::bit_cast<Mask>(sign) & INT32_MIN));
}
// These give `b` where either is not a number.
inline Quad Min(Quad a, Quad b) { return a < b ? a : b; }
inline Quad Max(Quad a, Quad b) { return a > b ? a : b; }

// Bit i is lane i.
inline uint32_t Bits(Mask mask) {
  Mask bits = mask & Mask{1, 2, 4, 8};
  bits |= __builtin_shufflevector(bits, bits, 2, 3, 0, 1);
  return (bits | __builtin_shufflevector(bits, bits, 1, 0, 3, 2))[0];
}

// The rest look at the first three lanes.
inline float Sum(Quad q) { return (q + Next(q) + Previous(q))[0]; }
inline Quad Greatest(Quad q) { return Max(q, Max(Next(q), Previous(q))); }
inline int LargestAxis(Quad q) {
  return std::countr_zero(Bits(q == Greatest(q)) | 4U);
}
inline Quad Cross(Quad a, Quad b) { return Next(a * Next(b) - Next(a) * b); }

struct CosinesAndSines {
  Quad cosines, sines;
};

// To 3e-7, for angles of up to a thousand turns.
inline CosinesAndSines CosineAndSine(Quad angle) {
  // Adding this rounds to a whole number, which the lowest bits then hold.
  constexpr float kRounder = 1.5F * (1 << 23);
  const Quad rounded = angle * (1 / kPi) + kRounder,
             halves = rounded - kRounder;
  // Pi in parts whose multiples are exact (Cody and Waite, 1980).
  const Quad x = angle - halves * 3.140625F - halves * 9.67502593994140625e-4F -
                 halves * 1.509957990978376432e-7F;
  const Quad x2 = x * x, x4 = x2 * x2;
  const Quad sine =
      x + x * x2 *
              ((x2 * (1.0F / 120) - 1.0F / 6) +
               x4 * ((x2 * (1.0F / 362880) - 1.0F / 5040) +
                     x4 * (x2 * (1.0F / 6227020800) - 1.0F / 39916800)));
  const Quad cosine =
      1 + x2 * ((x2 * (1.0F / 24) - 0.5F) +
                x4 * ((x2 * (1.0F / 40320) - 1.0F / 720) +
                      x4 * (x2 * (1.0F / 479001600) - 1.0F / 3628800)));
  const auto odd = std::bit_cast<Quad>(std::bit_cast<Mask>(rounded) << 31);
  return {TimesSign(cosine, odd), TimesSign(sine, odd)};
}

// By columns.
using Matrix = std::array<Quad, 3>;

inline Quad Times(const Matrix& m, Quad v) {
  return m[0] * Spread<0>(v) + m[1] * Spread<1>(v) + m[2] * Spread<2>(v);
}
inline Matrix Abs(const Matrix& m) { return {Abs(m[0]), Abs(m[1]), Abs(m[2])}; }
// The last lanes are zero if that of the last column is.
inline Matrix Transposed(const Matrix& m) {
  const Quad low = __builtin_shufflevector(m[0], m[1], 0, 4, 1, 5);
  const Quad high = __builtin_shufflevector(m[0], m[1], 2, 6, 3, 7);
  return {__builtin_shufflevector(low, m[2], 0, 1, 4, 7),
          __builtin_shufflevector(low, m[2], 2, 3, 5, 7),
          __builtin_shufflevector(high, m[2], 0, 1, 6, 7)};
}
inline Matrix MatrixOf(const Quat& rotation) {
  const auto q = std::bit_cast<Quad>(rotation);
  return {Quad{1, 0, 0, 0} +
              Pick<1, 0, 0>(q) * Pick<1, 1, 2>(q) * Quad{-2, 2, 2, 0} +
              Pick<2, 3, 3>(q) * Pick<2, 2, 1>(q) * Quad{-2, 2, -2, 0},
          Quad{0, 1, 0, 0} +
              Pick<1, 0, 1>(q) * Pick<0, 0, 2>(q) * Quad{2, -2, 2, 0} +
              Pick<3, 2, 3>(q) * Pick<2, 2, 0>(q) * Quad{-2, -2, 2, 0},
          Quad{0, 0, 1, 0} +
              Pick<2, 2, 0>(q) * Pick<0, 1, 0>(q) * Quad{2, 2, -2, 0} +
              Pick<3, 3, 1>(q) * Pick<1, 0, 1>(q) * Quad{2, -2, -2, 0}};
}

}  // namespace kinema::quad

#endif  // KINEMA_CORE_BASE_QUAD_H_
