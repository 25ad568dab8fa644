#include <algorithm>
#include <string>
#include <vector>

#include "tests/core/paths/curves.h"

namespace kinema::test {
namespace {

std::string Five(std::string_view fields) {
  return fmt::format("{}, {}", kFivePoints, fields);
}

std::vector<std::string> EverySmoothCurve(bool closed) {
  const char* cubic =
      "cubic, tangents: [[2, 0, -1], [3, 0, 0], [2, 1, 4], [-4, 0, 1], "
      "[-1, 0, -4]]";
  std::vector<std::string> curves;
  for (const char* kind :
       {"catmull_rom", "centripetal", "cardinal, tension: 0.4", "natural",
        "b_spline", "lagrange", cubic}) {
    curves.push_back(
        Five(fmt::format("closed: {}, interpolation: {}", closed, kind)));
  }
  curves.push_back(fmt::format(
      "closed: {}, interpolation: bezier, points: [[0, 0, 0], [2, 0, 0], "
      "[4, 1, 1], [4, 1, 3], [4, 1, 5], [-2, 0, 0]{}]",
      closed, closed ? "" : ", [0, 3, 0]"));
  return curves;
}

// The greatest change of direction at a knot, the seam of a loop included.
double SharpestKnot(const Path& path) {
  const auto stations = path.stations();
  double sharpest = 0;
  for (size_t i = path.closed() ? 0 : 1; i < stations.size(); ++i) {
    const auto& before = stations[(i > 0 ? i : stations.size()) - 1];
    if (before.place.span == stations[i].place.span) continue;
    sharpest = std::max(sharpest, AngleBetween(before.point.tangent,
                                               stations[i].point.tangent));
  }
  return sharpest;
}

bool Draws(const Path& path, Vec3 point) {
  return std::ranges::any_of(
      path.Trace(), [&](Vec3 drawn) { return Distance(drawn, point) < 1e-5; });
}

TEST(SpaceCurves, ACircleHasItsLengthAndCurvature) {
  const auto path = MakePath(Circle(3));
  EXPECT_NEAR(path->length(), 3 * kTurn, 1e-5);
  for (const double share : {0.0, 0.137, 0.5, 0.81, 1.0}) {
    const PathPoint point = path->At(share * path->length()).point;
    const Vec3d out = {std::cos(kTurn * share), 0, -std::sin(kTurn * share)};
    EXPECT_LT(Distance(point.position, out * 3), 1e-5);
    EXPECT_LT(Distance(point.curvature, out / -3), 2e-4);
  }
}

TEST(SpaceCurves, EveryKindIsSmoothAndMeasuredByTrueLength) {
  for (const bool closed : {false, true}) {
    for (const std::string& curve : EverySmoothCurve(closed)) {
      SCOPED_TRACE(curve);
      const auto path = MakePath(curve);
      EXPECT_LT(SharpestKnot(*path), 1e-9);
      const double step = 1e-5;
      for (int i = 0; i < 50; ++i) {
        const double at = path->length() * i / 50;
        EXPECT_NEAR(Distance(path->At(at).point.position,
                             path->At(at + step).point.position),
                    step, 1e-5 * step);
      }
      const std::vector<Vec3> line = path->Trace();
      double drawn = 0;
      for (size_t i = 1; i < line.size(); ++i) {
        drawn += Distance(line[i - 1], line[i]);
      }
      EXPECT_NEAR(drawn / path->length(), 1, 2e-4);
      EXPECT_EQ(line.front() == line.back(), closed);
      if (curve.find("bezier") != std::string::npos) continue;
      EXPECT_EQ(Draws(*path, {6, 1, 2}),
                curve.find("b_spline") == std::string::npos);
    }
  }
}

TEST(SpaceCurves, ACornerIsPassedThroughAndSharp) {
  for (std::string curve : EverySmoothCurve(true)) {
    if (curve.find("bezier") != std::string::npos) continue;
    SCOPED_TRACE(curve);
    const auto middle = MakePath(curve + ", corners: [2]");
    EXPECT_TRUE(Draws(*middle, {6, 1, 2}));
    EXPECT_GT(SharpestKnot(*middle), 0.3);
    const auto seam = MakePath(curve += ", corners: [0]");
    EXPECT_TRUE(Draws(*seam, {}));
    EXPECT_GT(SharpestKnot(*seam), 0.3);
  }
}

TEST(SpaceCurves, BezierAndHermiteGiveTheSameParabola) {
  // y = x^2 from 0 to 3.
  const double length = 1.5 * std::sqrt(37) + std::asinh(6) / 4;
  EXPECT_NEAR(MakePath("interpolation: bezier, points: [[0, 0, 0], [1, 0, 0], "
                       "[2, 3, 0], [3, 9, 0]]")
                  ->length(),
              length, 1e-9);
  EXPECT_NEAR(MakePath("interpolation: cubic, points: [[0, 0, 0], [3, 9, 0]], "
                       "tangents: [[3, 0, 0], [3, 18, 0]]")
                  ->length(),
              length, 1e-9);
}

TEST(SpaceCurves, FullTensionGivesThePolygonWithItsDirections) {
  const auto polygon = MakePath(kFivePoints);
  const auto taut = MakePath(Five("interpolation: cardinal, tension: 1"));
  EXPECT_EQ(polygon->Trace().size(), 5);
  EXPECT_NEAR(taut->length(), polygon->length(), 1e-9);
  for (const double at : {0.0, 0.5, 1.0 + 1e-9, 3.0, polygon->length()}) {
    EXPECT_LT(
        Distance(taut->At(at).point.tangent, polygon->At(at).point.tangent),
        1e-6);
  }
}

TEST(SpaceCurves, RepeatedPointsAreHarmless) {
  for (const char* kind : {"linear", "centripetal", "catmull_rom"}) {
    const auto path = MakePath(
        fmt::format("interpolation: {}, points: [[0, 0, 0], [0, 0, 0], "
                    "[0, 0, 0], [2, 0, 0], [2, 0, 0], [2, 0, 0]]",
                    kind));
    EXPECT_LT(Distance(path->At(path->length() / 2).point.position, {1, 0, 0}),
              1e-9);
    for (const double at : {0.0, path->length()}) {
      EXPECT_NEAR(std::abs(path->At(at).point.tangent.x), 1, 1e-9) << kind;
    }
  }
}

TEST(SpaceCurves, BadInputNamesItsField) {
  std::string many = "interpolation: lagrange, points: [";
  for (int i = 0; i < 17; ++i) many += fmt::format("[{}, 0, 0], ", i);
  const std::vector<std::pair<std::string, std::string>> cases = {
      {Five("interpolation: step"), "interpolation"},
      {Five("tension: 0.5"), "tension"},
      {Five("interpolation: cubic"), "tangents"},
      {Five("tangents: [[1, 0, 0]]"), "tangents"},
      {Five("interpolation: bezier"), "points"},
      {Five("corners: [1, 5]"), "corners[1]"},
      {EverySmoothCurve(true).back() + ", corners: [1]", "corners[0]"},
      {many + "]", "points"},
      {Five("route: edges"), "route"},
      {Five("over: {box: {}}, interpolation: natural"), "interpolation"},
      {Five("over: {box: {}}, corners: [1]"), "corners"},
      {Five("over: {}"), "over"},
      {Five("over: {sphere: {radius: -1}}"), "over.sphere.radius"},
      {Five("over: {sphere: {radius: 0}}"), "over"},
      {Five("over: {plane: {}}, route: edges"), "route"},
      {Five("over: {curve: {}}"), "over"},
      {"over: {plane: {}}, points: [[0, 1, 0], [0, 2, 0]]", "points"}};
  for (const auto& [curve, field] : cases) {
    EXPECT_TRUE(
        Fails(LoadRide(curve, ""), {"nodes[0].shape.curve." + field + ":"}))
        << curve;
  }
}

}  // namespace
}  // namespace kinema::test
