#include "core/motion/spline.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "core/base/random.h"
#include "core/motion/number_math.h"
#include "core/motion/smoothing.h"
#include "gtest/gtest.h"

namespace kinema::test {
namespace {

using enum Interpolation;
using Points = std::vector<SplinePoint>;

// Unevenly timed, and ending where it began.
Points Wander() {
  return {{0, {0, 0, 1}},    {0.7, {1, 2, 0}},   {1, {3, 1, -1}},
          {2.6, {2, -2, 0}}, {3.1, {-1, -1, 2}}, {4, {-3, 1, 1}},
          {5.5, {0, 0, 1}}};
}

template <typename Function>
Points Sampled(const std::vector<double>& knots, Function function) {
  Points points;
  points.reserve(knots.size());
  for (const double t : knots) points.push_back({t, function(t)});
  return points;
}

// How many derivatives agree at the start of a span: -1 for a jump, up to 2.
int ContinuityAt(const Spline& spline, size_t span) {
  const size_t before = (span + spline.span_count() - 1) % spline.span_count();
  const SplineSample a = spline.InSpan(before, spline.knots()[before + 1]);
  const SplineSample b = spline.InSpan(span, spline.knots()[span]);
  if (Norm(a.value - b.value) > 1e-9) return -1;
  if (Norm(a.first - b.first) > 1e-9) return 0;
  return Norm(a.second - b.second) > 1e-8 ? 1 : 2;
}

struct Kind {
  Interpolation interpolation;
  // Over uneven knots.
  int continuity;
};
constexpr std::array<Kind, 8> kSmoothKinds = {{{kCatmullRom, 0},
                                               {kCubic, 1},
                                               {kCentripetal, 1},
                                               {kCardinal, 1},
                                               {kBezier, 1},
                                               {kNatural, 2},
                                               {kBSpline, 2},
                                               {kLagrange, 2}}};

TEST(Splines, HaveTheirContinuityClassAtEveryKnotAndAcrossASeam) {
  for (const auto [interpolation, continuity] : kSmoothKinds) {
    for (const bool closed : {false, true}) {
      SCOPED_TRACE(testing::Message()
                   << static_cast<int>(interpolation) << " closed " << closed);
      const Spline spline(Wander(), {interpolation, closed});
      for (size_t i = closed ? 0 : 1; i < spline.span_count(); ++i) {
        EXPECT_EQ(ContinuityAt(spline, i), continuity) << i;
      }
    }
  }
}

TEST(Splines, CatmullRomIsSmoothOverEvenKnots) {
  Points points = Wander();
  for (size_t i = 0; i < points.size(); ++i) points[i].knot = 0.5 * i;
  const Spline uniform(points, {kCatmullRom, true});
  const Spline cardinal(points, {kCardinal, true});
  for (size_t i = 0; i < uniform.span_count(); ++i) {
    EXPECT_EQ(ContinuityAt(uniform, i), 1);
    const double t = 0.5 * i + 0.2;
    EXPECT_LT(Norm(uniform.At(t).value - cardinal.At(t).value), 1e-12);
  }
}

TEST(Splines, AllButTheBSplinePassThroughTheirPoints) {
  for (const Kind kind : kSmoothKinds) {
    for (const bool closed : {false, true}) {
      const Spline spline(Wander(), {kind.interpolation, closed});
      for (const SplinePoint& point : Wander()) {
        const bool open_end = !closed && (point.knot == 0 || point.knot == 5.5);
        EXPECT_EQ(Norm(spline.At(point.knot).value - point.value) < 1e-11,
                  kind.interpolation != kBSpline || open_end);
      }
    }
  }
}

TEST(Splines, GiveTheDerivativesOfTheirValues) {
  constexpr double kStep = 1e-5;
  for (const Kind kind : kSmoothKinds) {
    for (const bool closed : {false, true}) {
      const Spline spline(Wander(), {kind.interpolation, closed});
      for (const double t : {0.2, 0.9, 2.0, 5.1}) {
        const SplineSample a = spline.At(t - kStep), b = spline.At(t + kStep);
        EXPECT_LT(Norm((b.value - a.value) / (2 * kStep) - spline.At(t).first),
                  1e-6);
        EXPECT_LT(Norm((b.first - a.first) / (2 * kStep) - spline.At(t).second),
                  1e-5);
      }
    }
  }
}

TEST(Splines, PassThroughACornerAndTurnOnlyThere) {
  Points points = Wander();
  points[3].corner = true;
  for (const auto [interpolation, continuity] : kSmoothKinds) {
    if (interpolation == kCubic) continue;
    const Spline spline(points, {interpolation, true});
    EXPECT_LT(Norm(spline.At(points[3].knot).value - points[3].value), 1e-11);
    for (size_t i = 0; i < spline.span_count(); ++i) {
      EXPECT_EQ(ContinuityAt(spline, i), i == 3 ? 0 : continuity)
          << static_cast<int>(interpolation) << " at " << i;
    }
  }
}

TEST(Splines, AClosedOneMayRiseByTheSameAmountEachLap) {
  Points rising = Wander();
  for (SplinePoint& point : rising) point.value[0] += 7 * point.knot;
  for (const Interpolation kind : {kCardinal, kNatural, kLagrange}) {
    const Spline level(Wander(), {kind, true}), spline(rising, {kind, true});
    for (const double t : {0.3, 2.0, 5.2}) {
      EXPECT_NEAR(spline.At(t).value[0], level.At(t).value[0] + 7 * t, 1e-10);
    }
  }
}

TEST(Splines, StayFiniteAndStillBetweenRepeatedPoints) {
  const Points points = {{0, {2, 3}}, {1, {2, 3}}, {3, {2, 3}}};
  for (const Kind kind : kSmoothKinds) {
    for (const size_t count : {1, 2, 3}) {
      const Spline spline(Points(points.begin(), points.begin() + count),
                          {kind.interpolation, count > 1});
      EXPECT_EQ(spline.At(0.4).value, points[0].value);
      EXPECT_EQ(Norm(spline.At(0.4).first), 0);
    }
  }
}

TEST(Splines, TensionScalesACardinalSplinesTangents) {
  const Points p = Wander();
  for (const double tension : {-1.0, 0.3, 1.0}) {
    const Numbers expected =
        (1 - tension) / (p[3].knot - p[1].knot) * (p[3].value - p[1].value);
    const Spline spline(p, {kCardinal, false, tension});
    EXPECT_LT(Norm(spline.At(p[2].knot).first - expected), 1e-12);
  }
}

TEST(Splines, ANaturalOneMatchesItsClosedForm) {
  const Spline spline(Points{{-1, {0}}, {0, {1}}, {1, {0}}}, {kNatural});
  for (const double t : {-1.0, -0.4, 0.25, 1.0}) {
    EXPECT_NEAR(spline.At(t).value[0],
                1 - 1.5 * t * t + 0.5 * std::abs(t * t * t), 1e-14);
  }
}

// The recursion of Cox and de Boor.
double Basis(const std::vector<double>& knots, size_t i, int degree, double t) {
  if (degree == 0) return knots[i] <= t && t < knots[i + 1] ? 1 : 0;
  return (t - knots[i]) / (knots[i + degree] - knots[i]) *
             Basis(knots, i, degree - 1, t) +
         (knots[i + degree + 1] - t) / (knots[i + degree + 1] - knots[i + 1]) *
             Basis(knots, i + 1, degree - 1, t);
}

TEST(Splines, ABSplineMatchesItsBasisFunctions) {
  const Points points = Wander();
  std::vector<double> knots;
  for (const double lap : {-5.5, 0.0, 5.5}) {
    for (size_t i = 0; i < 6; ++i) knots.push_back(points[i].knot + lap);
  }
  const Spline spline(points, {kBSpline, true});
  for (const double t : {0.0, 0.4, 0.8, 2.0, 3.0, 5.3}) {
    Numbers expected = {};
    for (size_t i = 2; i + 2 < knots.size(); ++i) {
      expected = expected + Basis(knots, i - 2, 3, t) * points[i % 6].value;
    }
    EXPECT_LT(Norm(spline.At(t).value - expected), 1e-12) << t;
  }
}

TEST(Splines, ABezierOneMatchesBernsteinsPolynomialsAndMirrorsAHandle) {
  Points points = {{0, {0, 0}}, {2, {4, 0}}, {3, {5, 5}}};
  const Numbers out = {0, 3}, in = {4, 2};
  points[0].out_handle = out;
  points[1].in_handle = in;
  const Spline spline(points, {kBezier});
  for (const double u : {0.1, 0.5, 0.8}) {
    const double v = 1 - u;
    const Numbers expected =
        3 * v * v * u * out + 3 * v * u * u * in + u * u * u * points[1].value;
    EXPECT_LT(Norm(spline.At(2 * u).value - expected), 1e-14);
  }
  EXPECT_EQ(ContinuityAt(spline, 1), 1);
}

TEST(Splines, ACentripetalOneFollowsBarryAndGoldmansPyramid) {
  const Points p = {{0, {0, 0}}, {1, {4, 5}}, {5, {4.3, 5}}, {6, {9, 0}}};
  std::array<double, 4> t = {};
  for (size_t i = 1; i < 4; ++i) {
    t[i] = t[i - 1] + std::sqrt(Norm(p[i].value - p[i - 1].value));
  }
  const auto pyramid = [&](double at) {
    const auto mix = [&](const Numbers& a, const Numbers& b, int i, int j) {
      return a + (at - t[i]) / (t[j] - t[i]) * (b - a);
    };
    const auto line = [&](int i) {
      return mix(p[i].value, p[i + 1].value, i, i + 1);
    };
    return mix(mix(line(0), line(1), 0, 2), mix(line(1), line(2), 1, 3), 1, 2);
  };
  // X only grows, where the uniform spline doubles back, so it finds the point.
  const Spline spline(p, {kCentripetal});
  EXPECT_LT(Spline(p, {kCatmullRom}).At(3).first[0], 0);
  for (const double time : {1.3, 2.0, 3.0, 4.6}) {
    const SplineSample sample = spline.At(time);
    EXPECT_GT(sample.first[0], 0);
    double low = t[1], high = t[2];
    for (int i = 0; i < 50; ++i) {
      const double middle = (low + high) / 2;
      (pyramid(middle)[0] < sample.value[0] ? low : high) = middle;
    }
    EXPECT_NEAR(sample.value[1], pyramid(low)[1], 1e-12);
  }
}

TEST(Splines, ACentripetalOneComesSmoothlyToRestAtARepeatedPoint) {
  const Spline spline(Points{{0, {0}}, {1, {2}}, {3, {2}}, {4, {5}}},
                      {kCentripetal});
  EXPECT_EQ(spline.At(2).value[0], 2);
  EXPECT_EQ(ContinuityAt(spline, 1), 1);
  EXPECT_EQ(ContinuityAt(spline, 2), 1);
}

TEST(Splines, LagrangeReproducesAPolynomialOrClosedACircle) {
  const auto quartic = [](double t) { return Numbers{t * t * t * t - 3 * t}; };
  const Spline open(Sampled({-1, 0, 0.3, 1.5, 2}, quartic), {kLagrange});
  const auto circle = [](double t) {
    const double angle = std::numbers::pi * t;
    return Numbers{5 + std::cos(angle), std::sin(angle)};
  };
  const Spline odd(Sampled({0, 0.3, 0.9, 1.2, 1.7, 2}, circle),
                   {kLagrange, true});
  const Spline even(Sampled({0, 0.5, 1, 1.5, 2}, circle), {kLagrange, true});
  for (const double t : {0.1, 0.77, 1.9}) {
    EXPECT_NEAR(open.At(t).value[0], quartic(t)[0], 1e-12);
    EXPECT_LT(Norm(odd.At(t).value - circle(t)), 1e-12);
    EXPECT_LT(Norm(even.At(t).value - circle(t)), 1e-12);
  }
}

TEST(Smoothing, LeavesMotionOfItsDegreeAloneAndNoHigher) {
  // Uneven, and then bunched.
  for (const double fifth : {1.3, 1.01}) {
    const std::vector<double> knots = {0, 0.2, 0.7, 1, fifth, 1.9, 2.4, 3};
    for (int degree = 1; degree <= 3; ++degree) {
      for (const int power : {degree, degree + 1}) {
        const auto motion = [&](double t) {
          return Numbers{std::pow(t - 1, power) + t};
        };
        Points points = Sampled(knots, motion);
        Smooth(points, {degree, 5});
        double moved = 0;
        for (const SplinePoint& point : points) {
          moved = std::max(moved, Norm(point.value - motion(point.knot)));
        }
        EXPECT_EQ(moved < 1e-12, power == degree) << degree << " " << moved;
      }
    }
  }
}

TEST(Smoothing, MovesAPointHalfWayAndKeepsEndsAndCorners) {
  Points spike = Sampled({0, 1, 2, 3, 4, 5, 6, 7, 8},
                         [](double t) { return Numbers{t == 4 ? 12.0 : 0}; });
  Points line = spike, cubic = spike;
  Smooth(line, {1, 1});
  Smooth(cubic, {3, 1});
  const std::array<double, 3> by_line = {6, 3, 0}, by_cubic = {6, 4, -1};
  for (size_t i = 0; i < 3; ++i) {
    EXPECT_NEAR(line[4 + i].value[0], by_line[i], 1e-12);
    EXPECT_NEAR(cubic[4 - i].value[0], by_cubic[i], 1e-12);
  }
  spike[4].corner = true;
  spike[0].value[0] = 1;
  Smooth(spike, {1, 10});
  EXPECT_EQ(spike[0].value[0], 1);
  EXPECT_EQ(spike[4].value[0], 12);
}

TEST(Smoothing, LessensNoiseHoweverTheKeysAreBunched) {
  const auto energy = [](const Points& points) {
    double sum = 0;
    for (const SplinePoint& p : points) sum += Inner(p.value, p.value);
    return sum;
  };
  for (const double bunching : {0.0, 0.69, 1.0, 6.0}) {
    Random random(1, 0, 0, 0);
    Points noise(200);
    for (size_t i = 1; i < noise.size(); ++i) {
      noise[i] = {noise[i - 1].knot + std::exp(bunching * random.Signed()),
                  {random.Signed()}};
    }
    for (int degree = 1; degree <= 3; ++degree) {
      for (const int passes : {1, 100}) {
        Points points = noise;
        Smooth(points, {degree, passes});
        EXPECT_LT(energy(points), 0.8 * energy(noise))
            << bunching << " " << degree << " " << passes;
      }
    }
  }
}

}  // namespace
}  // namespace kinema::test
