#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>
#include <vector>

#include "core/motion/arc_length.h"
#include "core/motion/ease.h"
#include "core/motion/keys.h"
#include "core/motion/number_math.h"
#include "core/motion/pace.h"
#include "gtest/gtest.h"

namespace kinema::test {
namespace {

using std::numbers::pi;
using Points = std::vector<SplinePoint>;

std::shared_ptr<const Spline> Through(const Points& points,
                                      Interpolation interpolation,
                                      bool closed = false) {
  return std::make_shared<const Spline>(points,
                                        SplineOptions{interpolation, closed});
}

Points WanderingPoints() {
  return {{0, {0, 0, 1}},
          {0.7, {1, 2, 0}},
          {1, {3, 1, -1}},
          {2.6, {2, -2, 0}},
          {3, {-1, -1, 2}}};
}

// The first twin: chords at even steps of the parameter.
double ForwardDifferenceLength(const Spline& spline, double to) {
  constexpr int kChords = 4000;
  double length = 0;
  for (int i = 0; i < kChords; ++i) {
    length += Norm(spline.At(to * (i + 1) / kChords).value -
                   spline.At(to * i / kChords).value);
  }
  return length;
}

// The second: chords halved until halving adds nothing.
double AdaptiveChordLength(const Spline& spline, double from, double to,
                           int depth = 0) {
  const double middle = (from + to) / 2;
  const Numbers a = spline.At(from).value, b = spline.At(middle).value,
                c = spline.At(to).value;
  const double halves = Norm(b - a) + Norm(c - b);
  if (depth > 6 && halves - Norm(c - a) < 1e-9) return halves;
  return AdaptiveChordLength(spline, from, middle, depth + 1) +
         AdaptiveChordLength(spline, middle, to, depth + 1);
}

TEST(ArcLength, OfACircleAndAHelix) {
  for (const double pitch : {0.0, 0.4}) {
    // Unevenly paced, so that the speed is no constant.
    const auto angle = [](double t) { return t + 0.6 * std::sin(t); };
    const double per_radian = std::hypot(2, pitch);
    const ArcLength exact(std::vector{0.0, 2 * pi}, [&](size_t, double t) {
      return per_radian * (1 + 0.6 * std::cos(t));
    });
    EXPECT_NEAR(exact.length(), 2 * pi * per_radian, 1e-11);
    EXPECT_NEAR(angle(exact.PlaceAt(2.5 * per_radian).parameter), 2.5, 1e-10);

    Points points;
    for (int i = 0; i <= 64; ++i) {
      const double t = 2 * pi * i / 64;
      points.push_back({t, {2 * std::cos(t), 2 * std::sin(t), pitch * t}});
    }
    EXPECT_NEAR(
        ArcLength(Through(points, Interpolation::kNatural, true)).length(),
        2 * pi * per_radian, 1e-5);
  }
}

TEST(ArcLength, OfAParabola) {
  const ArcLength parabola(Through({{0, {0, 0}}, {1, {1, 1}}, {3, {3, 9}}},
                                   Interpolation::kLagrange));
  for (const double x : {0.4, 1.0, 3.0}) {
    EXPECT_NEAR(parabola.DistanceAt(x),
                x * std::hypot(1, 2 * x) / 2 + std::asinh(2 * x) / 4, 1e-10);
  }
}

TEST(ArcLength, AgreesWithBothChordTablesAndWithItsInverse) {
  using enum Interpolation;
  for (const Interpolation kind : {kCentripetal, kNatural, kBSpline}) {
    const auto spline = Through(WanderingPoints(), kind);
    const ArcLength table(spline);
    for (const double t : {0.9, 3.0}) {
      const double distance = table.DistanceAt(t);
      EXPECT_NEAR(ForwardDifferenceLength(*spline, t) / distance, 1, 1e-5);
      EXPECT_NEAR(AdaptiveChordLength(*spline, 0, t) / distance, 1, 1e-7);
      EXPECT_NEAR(table.PlaceAt(distance).parameter, t, 1e-11);
    }
  }
}

TEST(ArcLength, IsRightAtACuspWhereverItLiesInASpan) {
  for (const double cusp : {0.0, 0.003, 0.02, 0.37, 0.5, 0.51, 0.999}) {
    const ArcLength table(std::vector{0.0, 1.0}, [&](size_t, double t) {
      return 2 * std::abs(t - cusp);
    });
    EXPECT_NEAR(table.length(), cusp * cusp + (1 - cusp) * (1 - cusp), 1e-9);
    EXPECT_NEAR(table.PlaceAt(cusp * cusp).parameter, cusp, 1e-4);
  }
}

TEST(ArcLength, SkipsSpansOfNoLength) {
  const ArcLength table(
      Through({{0, {1}}, {1, {1}}, {2, {3}}, {3, {3}}, {4, {4}}, {5, {4}}},
              Interpolation::kLinear));
  EXPECT_NEAR(table.length(), 3, 1e-14);
  EXPECT_EQ(table.PlaceAt(-1).span, 1);
  EXPECT_NEAR(table.PlaceAt(2.5).parameter, 3.5, 1e-12);
  EXPECT_EQ(table.PlaceAt(9).span, 3);
  const ArcLength point(Through({{0, {1}}, {1, {1}}}, Interpolation::kNatural));
  EXPECT_EQ(point.length(), 0);
  EXPECT_EQ(point.PlaceAt(1).parameter, 0);
}

template <typename Timing>
void ExpectRateIsTheDerivative(const Timing& timing) {
  constexpr double kStep = 1e-7;
  for (int i = 0; i < 50; ++i) {
    const double t = (i + 0.37) / 50;
    EXPECT_NEAR(
        (timing.At(t + kStep).share - timing.At(t - kStep).share) / (2 * kStep),
        timing.At(t).rate, 1e-6)
        << t;
  }
}

TEST(Eases, AllRunFromZeroToOneWithoutAJump) {
  for (int kind = 0; kind <= static_cast<int>(EaseKind::kBounce); ++kind) {
    SCOPED_TRACE(kind);
    const auto make = [&](EaseSide side) {
      return Ease(static_cast<EaseKind>(kind), side);
    };
    for (const EaseSide side :
         {EaseSide::kIn, EaseSide::kOut, EaseSide::kInOut}) {
      const Ease ease = make(side);
      EXPECT_EQ(ease.At(0).share, 0);
      EXPECT_EQ(ease.At(1).share, 1);
      for (int i = 0; i < 1000; ++i) {
        ASSERT_NEAR(ease.At(i / 1000.0).share, ease.At((i + 1) / 1000.0).share,
                    0.05);
        ASSERT_TRUE(std::isfinite(ease.At(i / 1000.0).rate));
      }
      ExpectRateIsTheDerivative(ease);
    }
    EXPECT_NEAR(make(EaseSide::kOut).At(0.3).share,
                1 - make(EaseSide::kIn).At(0.7).share, 1e-12);
  }
}

TEST(Eases, MatchTheirClosedForms) {
  using enum EaseKind;
  const double t = 0.3;
  EXPECT_NEAR(Ease(kSine, EaseSide::kInOut).At(t).share,
              (1 - std::cos(pi * t)) / 2, 1e-15);
  EXPECT_NEAR(Ease(kQuadratic, EaseSide::kIn).At(t).share, 0.09, 1e-15);
  EXPECT_NEAR(Ease(kCubic, EaseSide::kInOut).At(t).share, 0.108, 1e-15);
  EXPECT_NEAR(Ease(kQuartic, EaseSide::kIn).At(t).share, 0.0081, 1e-15);
  EXPECT_NEAR(Ease(kQuintic, EaseSide::kOut).At(t).share, 0.83193, 1e-15);
  EXPECT_NEAR(Ease(kCircular, EaseSide::kIn).At(0.6).share, 0.2, 1e-15);
  EXPECT_NEAR(Ease(kExponential, EaseSide::kIn).At(t).share, 7 / 1023.0, 1e-15);
  // The first bounce's apex.
  EXPECT_NEAR(Ease(kBounce, EaseSide::kOut).At(1.5 / 2.75).share, 0.75, 1e-15);
}

TEST(Eases, RampsCruiseAtTheSpeedThatCoversTheWay) {
  const Ease sine = Ease::Ramps(EaseKind::kSine, 0.2, 0.3);
  const Ease even = Ease::Ramps(EaseKind::kConstantAcceleration, 0.2, 0.3);
  for (const double t : {0.2, 0.45, 0.7}) {
    EXPECT_NEAR(sine.At(t).rate, 1 / (0.5 + 0.5 * 2 / pi), 1e-12);
    EXPECT_NEAR(even.At(t).rate, 1 / 0.75, 1e-12);
  }
  EXPECT_NEAR(even.At(0.05).rate, 0.25 / 0.75, 1e-12);
  EXPECT_EQ(sine.At(1).rate, 0);
  ExpectRateIsTheDerivative(sine);
  ExpectRateIsTheDerivative(even);
  EXPECT_NEAR(Ease::Ramps(EaseKind::kSine, 0, 0).At(0.3).share, 0.3, 1e-15);
}

TEST(Eases, BackOvershootsByWhatIsAsked) {
  for (const EaseSide side : {EaseSide::kOut, EaseSide::kInOut}) {
    for (const double overshoot : {0.0, 0.1, 1.0}) {
      const Ease ease(EaseKind::kBack, side, overshoot);
      double most = 0;
      for (int i = 0; i <= 2000; ++i) {
        most = std::max(most, ease.At(i / 2000.0).share);
      }
      EXPECT_NEAR(most, 1 + overshoot, 1e-5);
    }
  }
}

TEST(Paces, ADistanceCurveMeetsItsPointsAndNeverOvershoots) {
  const Pace pace = Pace::FromDistances({{0.1, 0.6}, {0.5, 0.6}, {0.9, 0.65}});
  EXPECT_EQ(pace.At(0).share, 0);
  EXPECT_EQ(pace.At(0.3).share, 0.6);
  EXPECT_EQ(pace.At(0.9).share, 0.65);
  EXPECT_EQ(pace.At(1).share, 1);
  for (int i = 0; i <= 500; ++i) ASSERT_GE(pace.At(i / 500.0).rate, 0);
  ExpectRateIsTheDerivative(pace);
}

TEST(Paces, AVelocityCurveIsScaledToCoverTheWay) {
  const Pace pace = Pace::FromVelocities({{0, 0}, {0.2, 7}, {0.7, 7}, {1, 0}});
  const Ease same = Ease::Ramps(EaseKind::kConstantAcceleration, 0.2, 0.3);
  for (const double t : {0.0, 0.1, 0.5, 0.85, 1.0}) {
    EXPECT_NEAR(pace.At(t).share, same.At(t).share, 1e-14);
    EXPECT_NEAR(Pace::FromVelocities({{0.5, 3}}).At(t).share, t, 1e-14);
  }
}

TEST(Paces, KeysMoveAtConstantSpeedOnEveryCurve) {
  using enum Interpolation;
  std::vector<Key> keys;
  for (const SplinePoint& p : WanderingPoints())
    keys.push_back({p.knot, p.value});
  for (const Interpolation kind :
       {kLinear, kCatmullRom, kCubic, kCentripetal, kCardinal, kNatural,
        kBezier, kBSpline, kLagrange}) {
    const Keys paced(keys, {.interpolation = kind, .pace = Pace()});
    const double speed =
        ArcLength(Through(WanderingPoints(), kind)).length() / 3;
    for (int i = 0; i < 200; ++i) {
      const double t = 3 * (i + 0.5) / 200;
      ASSERT_NEAR(Norm(paced.At(t + 1e-6) - paced.At(t)) / 1e-6 / speed, 1,
                  1e-6)
          << static_cast<int>(kind) << " at " << t;
    }
  }
}

}  // namespace
}  // namespace kinema::test
