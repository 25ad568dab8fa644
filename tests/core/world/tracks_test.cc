#include <cmath>
#include <variant>

#include "fmt/core.h"
#include "gtest/gtest.h"
#include "tests/support/files.h"
#include "tests/support/matchers.h"
#include "tests/support/scenes.h"

namespace kinema::test {
namespace {

TestWorld BallWith(std::string_view tracks, double rate = 60) {
  return Must(TestWorld::FromText(fmt::format(
      "rate: {}\nnodes: [{{name: ball, shape: {{sphere: {{}}}}, copies: "
      "{{count: [2, 1, 1]}}, tracks: [{}]}}]",
      rate, tracks)));
}

TEST(Tracks, DriveShapesMaterialsScaleAndVisibility) {
  TestWorld world = BallWith(R"(
    {property: shape.sphere.radius, formula: 1 + t},
    {property: scale, keys: [{time: 0, value: 1}, {time: 1, value: 3}]},
    {property: material.color, formula: "t, 0, 1 - t"},
    {property: material.color.a, formula: 4 * t},
    {property: visible, interpolation: step,
     keys: [{time: 0, value: 1}, {time: 0.5, value: 0}]})");
  world.Step(29);
  EXPECT_TRUE(world.Look("ball").visible);
  world.Step();
  const NodeFrame frame = world.Look("ball");
  const Drawable& drawable = frame.drawables.at(0);
  EXPECT_FALSE(frame.visible);
  EXPECT_EQ(std::get<ShapeDrawable>(drawable.kind).shape.radius, 1.5);
  EXPECT_EQ(Decompose(frame.world).scale, Vec3::All(2));
  // The opacity is held within its range.
  EXPECT_EQ(drawable.material.value().color, (Color{0.5F, 0, 0.5F, 1}));
}

TEST(Tracks, DriveOneCopy) {
  TestWorld world = BallWith("{property: position.y, copy: 1, formula: 5}");
  EXPECT_EQ(world.Pose("ball[0]").origin, (Vec3{0, 0, 0}));
  EXPECT_EQ(world.Pose("ball[1]").origin, (Vec3{1, 5, 0}));
}

TEST(Tracks, EulerAnglesSpinPastHalfATurn) {
  TestWorld world = BallWith(
      "{property: rotation.euler_degrees.y, "
      "keys: [{time: 0, value: 0}, {time: 1, value: 720}]}");
  world.Step(20);
  EXPECT_TRUE(Near(Decompose(world.Pose("ball")).rotation,
                   AxisAngle({0, 1, 0}, Radians(240)), 1e-5F));
}

TEST(Tracks, GiveTheSameValueAtTheSameTimeAtAnyRate) {
  const auto after_100_seconds = [](int steps) {
    TestWorld world =
        BallWith("{property: position.x, formula: sin(t)}", steps / 100.0);
    world.Step(steps);
    return world.Pose("ball").origin.x;
  };
  EXPECT_EQ(after_100_seconds(25), static_cast<float>(std::sin(100.0)));
  EXPECT_EQ(after_100_seconds(2997), after_100_seconds(25));
}

TEST(Tracks, AFormulaThatFailsNamesItsNodeFieldAndStep) {
  TestWorld world = BallWith("{property: position.x, formula: sqrt(0.04 - t)}");
  world.Step(2);
  EXPECT_TRUE(Fails(world.world().Step(),
                    {"\"ball\"", "step 3", "tracks[0].formula", "NaN"}));
}

TEST(ReferenceScenes, KeyframesMatchesValuesWorkedOutFromItsKeys) {
  KINEMA_REFERENCE_FOLDER_OR_SKIP(folder);
  TestWorld world = Must(TestWorld::FromFile(folder / "scenes/keyframes.yaml"));
  world.Step(90);
  // Half-way along a Catmull-Rom span the weights are (-1, 9, 9, -1) / 16.
  const Vec3 ball = {2, 2.25F, 0.5F};
  EXPECT_TRUE(Near(world.Pose("ball").origin, ball, 1e-6F));
  // A sixth of a turn about (1, 1, 1) takes Y to (-1, 2, 2) / 3.
  const float height = 0.25F + std::abs(std::sin(6.0F)) * std::exp(-0.75F);
  EXPECT_TRUE(Near(world.Pose("pea").origin,
                   ball + Vec3{-1, 2, 2} * (height / 3), 1e-5F));
}

}  // namespace
}  // namespace kinema::test
