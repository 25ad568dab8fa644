// Curves with closed forms, as scene text.

#ifndef KINEMA_TESTS_CORE_PATHS_CURVES_H_
#define KINEMA_TESTS_CORE_PATHS_CURVES_H_

#include <cmath>
#include <numbers>
#include <string>
#include <string_view>

#include "core/base/status.h"
#include "core/motion/path.h"
#include "tests/support/matchers.h"
#include "tests/support/scenes.h"

namespace kinema::test {

inline constexpr double kTurn = 2 * std::numbers::pi;

inline constexpr std::string_view kFivePoints =
    "points: [[0, 0, 0], [1, 0, 0], [6, 1, 2], [5, 2, 7], [-2, 0, 4]]";

// A natural spline through `at` of `count` even shares from 0 to 1.
template <typename At>
std::string Sampled(int count, bool closed, const At& at) {
  std::string points;
  for (int i = 0; i < count; ++i) {
    const Vec3d point = at(i / (closed ? count : count - 1.0));
    points +=
        fmt::format("[{:.9f}, {:.9f}, {:.9f}], ", point.x, point.y, point.z);
  }
  return fmt::format("interpolation: natural, closed: {}, points: [{}]", closed,
                     points);
}

// About Y, from +X, anticlockwise from above.
inline std::string Circle(double radius) {
  return Sampled(96, true, [&](double u) {
    return Vec3d{std::cos(kTurn * u), 0, -std::sin(kTurn * u)} * radius;
  });
}

// The nodes `rail` and `cart`. `rest` may go on with the cart's fields, with
// more nodes, or with the scene's fields.
inline absl::StatusOr<TestWorld> LoadRide(std::string_view curve,
                                          std::string_view follow,
                                          std::string_view rest = "") {
  return TestWorld::FromText(fmt::format(R"(
nodes:
  - name: rail
    shape: {{curve: {{{}}}}}
  - name: cart
    follow: {{curve: rail, {}}}
{})",
                                         curve, follow, rest));
}

inline TestWorld Ride(std::string_view curve, std::string_view follow,
                      std::string_view rest = "") {
  return Must(LoadRide(curve, follow, rest));
}

// Of the first node.
inline std::shared_ptr<const Path> PathOf(TestWorld& world) {
  return world.world().model().node(1).shape->path;
}

inline std::shared_ptr<const Path> MakePath(std::string_view curve) {
  TestWorld world = Ride(curve, "");
  return PathOf(world);
}

}  // namespace kinema::test

#endif  // KINEMA_TESTS_CORE_PATHS_CURVES_H_
