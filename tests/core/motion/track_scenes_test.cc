// Curves, speed control and orientation, as a scene asks for them.

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "fmt/core.h"
#include "gtest/gtest.h"
#include "tests/support/matchers.h"
#include "tests/support/scenes.h"

namespace kinema::test {
namespace {

absl::StatusOr<TestWorld> Load(std::string_view fields, double rate = 20) {
  return TestWorld::FromText(
      fmt::format("rate: {}\nnodes: [{{name: it, {}}}]", rate, fields));
}

std::string Track(std::string_view property, std::string_view fields) {
  return fmt::format("tracks: [{{property: {}, {}}}]", property, fields);
}

// With a key each second.
std::string Turns(std::string_view fields,
                  const std::vector<std::string>& rotations) {
  std::string keys;
  for (size_t i = 0; i < rotations.size(); ++i) {
    keys += fmt::format("{{time: {}, rotation: {}}},", i, rotations[i]);
  }
  return Track("rotation", fmt::format("{}, keys: [{}]", fields, keys));
}

Affine PoseAt(std::string_view fields, double time, double rate = 20) {
  TestWorld world = Must(Load(fields, rate));
  world.Step(static_cast<int>(std::lround(time * rate)));
  return world.Pose("it");
}

float XAt(std::string_view fields, double time) {
  return PoseAt(Track("position.x", fields), time).origin.x;
}

Quat RotationAt(std::string_view fields, double time = 0) {
  return Decompose(PoseAt(fields, time)).rotation;
}

Quat About(int axis, double degrees) {
  return AxisAngle(Vec3::Axis(axis), Radians(degrees));
}

TEST(WrittenRotations, TakeEulerAndFixedAnglesInEveryOrder) {
  const Vec3 degrees = {25, -70, 130};
  for (const std::string_view order :
       {"xyz", "xzy", "yxz", "yzx", "zxy", "zyx", "xyx", "xzx", "yxy", "yzy",
        "zxz", "zyz"}) {
    Quat own, fixed;
    for (int turn = 0; turn < 3; ++turn) {
      const int axis = order[turn] - 'x';
      const Quat q = About(axis, degrees[order[0] == order[2] ? turn : axis]);
      own = own * q;
      fixed = q * fixed;
    }
    const auto written = [&](std::string_view field) {
      return RotationAt(fmt::format(
          "rotation: {{{}: [25, -70, 130], order: {}}}", field, order));
    };
    EXPECT_TRUE(Near(written("euler_degrees"), own, 1e-5F)) << order;
    EXPECT_TRUE(Near(written("fixed_degrees"), fixed, 1e-5F)) << order;
  }
}

TEST(WrittenRotations, YawPitchAndRollSteerANoseAlongZ) {
  const Affine pose =
      PoseAt("rotation: {yaw_pitch_roll_degrees: [90, 30, 90]}", 0);
  const float cosine = std::cos(Radians(30));
  EXPECT_TRUE(Near(pose.z, {cosine, 0.5F, 0}, 1e-6F));
  EXPECT_TRUE(Near(pose.x, {-0.5F, cosine, 0}, 1e-6F));
}

TEST(WrittenRotations, AMatrixIsMadeOrthonormal) {
  EXPECT_TRUE(Near(RotationAt("rotation: {matrix: [0.02, -1.1, 0, 0.9, -0.02, "
                              "0, 0, 0, 3]}"),
                   About(2, 90), 1e-5F));
}

constexpr std::array<std::string_view, 9> kMethods = {
    "rotation_method: slerp",
    "rotation_method: nlerp",
    "rotation_method: euler",
    "rotation_method: matrix",
    "rotation_method: spherical_bezier",
    "interpolation: catmull_rom",
    "rotation_method: nlerp, interpolation: natural",
    "rotation_method: matrix, interpolation: centripetal",
    "rotation_method: euler, interpolation: b_spline, pace: {}"};

TEST(RotationKeys, AQuaternionAndItsNegativeStandStillByEveryMethod) {
  // The second is in gimbal lock.
  for (const Quat q :
       {Quat{0.1F, -0.5F, 0.7F, 0.5F}, {0.5F, 0.5F, 0.5F, 0.5F}}) {
    const auto text = [](Quat of) {
      return fmt::format("[{}, {}, {}, {}]", of.x, of.y, of.z, of.w);
    };
    for (const std::string_view method : kMethods) {
      TestWorld world = Must(Load(Turns(method, {text(q), text(-q), text(q)})));
      for (int i = 0; i < 8; ++i, world.Step(5)) {
        EXPECT_TRUE(Near(Decompose(world.Pose("it")).rotation, q, 1e-5F))
            << method;
      }
    }
  }
}

TEST(RotationKeys, MoreThanHalfATurnApartGoTheShortWayByEveryMethod) {
  for (const std::string_view method : kMethods) {
    const std::string track =
        Turns(method, {"[0, 0, 0, 1]", "{axis: [0, 1, 0], degrees: 250}"});
    EXPECT_TRUE(Near(RotationAt(track, 0.5), About(1, -55), 1e-5F)) << method;
  }
}

TEST(RotationKeys, TheEulerMethodTurnsAsFarAsItsAnglesSay) {
  const std::string spin = Turns("rotation_method: euler",
                                 {"{yaw_pitch_roll_degrees: [0, 20, 0]}",
                                  "{yaw_pitch_roll_degrees: [800, 20, 0]}"});
  EXPECT_TRUE(
      Near(RotationAt(spin, 0.25), About(1, 200) * About(0, -20), 1e-5F));
  EXPECT_TRUE(Must(Load(spin)).warnings().empty());
}

TEST(RotationKeys, AnglesThatEndAWholeTurnOnMakeAClosedLoop) {
  // Across the seam the slope is 180 degrees a second; an open end's is 60.
  const std::string track = Track("rotation.euler_degrees.y", R"(
      interpolation: catmull_rom, repeat: loop,
      keys: [{time: 0, value: 0}, {time: 1, value: 60}, {time: 2, value: 360}])");
  EXPECT_TRUE(Near(RotationAt(track, 0.25), About(1, 26.25), 1e-5F));
}

TEST(RotationKeys, HandlesAreRotationsOfEitherSign) {
  // A Bézier span of 0, 90, 90 and 90 degrees is at 7/8 of 90 half-way.
  const std::string track = Track("rotation", R"(interpolation: bezier, keys: [
      {time: 0, value: [0, 0, 0, 1], out_handle: [0, -1, 0, -1]},
      {time: 1, value: [0, 1, 0, 1], in_handle: [0, 2, 0, 2]}])");
  EXPECT_TRUE(Near(RotationAt(track, 0.5), About(1, 78.75), 1e-5F));
}

std::string Warnings(std::string_view fields) {
  std::string all;
  for (const std::string& line : Must(Load(fields)).warnings()) all += line;
  return all;
}

TEST(RotationWarnings, FindGimbalLockAtKeysAndBetweenThem) {
  const auto warns = [](std::string_view interpolation,
                        const std::vector<std::string>& angles) {
    std::string keys;
    std::vector<std::string> rotations;
    for (const std::string& three : angles) {
      keys += fmt::format("{{time: {}, value: {}}},", rotations.size(), three);
      rotations.push_back(fmt::format("{{euler_degrees: {}}}", three));
    }
    const std::string how = fmt::format("interpolation: {}", interpolation);
    const std::string by_property = Warnings(
        Track("rotation.euler_degrees", how + ", keys: [" + keys + "]"));
    const std::string by_method =
        Warnings(Turns(how + ", rotation_method: euler", rotations));
    EXPECT_EQ(by_property.empty(), by_method.empty());
    EXPECT_EQ(Warnings(Turns(how, rotations)), "");
    return by_method.find("gimbal lock") != std::string::npos;
  };
  EXPECT_TRUE(warns("linear", {"[0, 0, 0]", "[30, 85, 0]"}));
  EXPECT_TRUE(warns("linear", {"[0, -230, 0]", "[0, -330, 40]"}));
  EXPECT_FALSE(warns("linear", {"[0, -75, 0]", "[170, 75, 90]"}));
  // Only the spline's overshoot comes near.
  const std::vector<std::string> plateau = {"[0, 0, 0]", "[9, 75, 0]",
                                            "[20, 75, 0]", "[30, 0, 0]"};
  EXPECT_TRUE(warns("natural", plateau));
  EXPECT_FALSE(warns("linear", plateau));
  // A plain spin loses nothing.
  EXPECT_FALSE(warns("linear", {"[10, 0, 0]", "[10, 170, 0]"}));
}

TEST(RotationWarnings, KnowEachOrdersLockAndEachMethodsWeakness) {
  const auto says = [](std::string_view fields, std::string_view text) {
    return Warnings(fields).find(text) != std::string::npos;
  };
  EXPECT_TRUE(says(Turns("rotation_method: euler",
                         {"{fixed_degrees: [0, 90, 0], order: zxz}",
                          "{fixed_degrees: [9, 30, 0], order: zxz}",
                          "{fixed_degrees: [40, -30, 0], order: zxz}"}),
                   "keys[1]: comes within 10 degrees of gimbal lock"));
  EXPECT_TRUE(
      says(Turns("repeat: hold", {"{yaw_pitch_roll_degrees: [0, 0, 0]}",
                                  "{yaw_pitch_roll_degrees: [200, 0, 0]}"}),
           "more than half a turn"));
  const std::string flip =
      Turns("rotation_method: matrix", {"[0, 0, 0, 1]", "[0, 1, 0, 0]"});
  EXPECT_TRUE(says(flip, "snaps round"));
  EXPECT_TRUE(IsFinite(PoseAt(flip, 0.5).x));
}

TEST(KeyedTracks, TakeTensionHandlesCornersAndSmoothing) {
  const std::string peak =
      "keys: [{value: 0}, {time: 1, value: 8}, {time: 2, value: 0}]";
  EXPECT_FLOAT_EQ(XAt("interpolation: cardinal, " + peak, 0.5), 5);
  EXPECT_FLOAT_EQ(XAt("interpolation: cardinal, tension: 1, " + peak, 0.5), 4);
  EXPECT_FLOAT_EQ(XAt("smoothing: {kind: linear, passes: 2}, " + peak, 1), 2);
  EXPECT_FLOAT_EQ(
      XAt(R"(interpolation: b_spline, smoothing: {kind: linear}, keys:
      [{value: 0}, {time: 1, value: 8, corner: true}, {time: 2, value: 0}])",
          0.75),
      6);
  EXPECT_FLOAT_EQ(XAt(R"(interpolation: bezier, keys:
      [{value: 0, out_handle: 8}, {time: 1, value: 0, out_handle: -16}])",
                      0.5),
                  9);
}

TEST(KeyedTracks, AKeysEaseReplacesTheTracks) {
  const std::string track = R"(ease: {kind: quadratic, side: in}, keys: [
      {value: 0}, {time: 1, value: 8, ease: {kind: linear}},
      {time: 2, value: 0, ease: {kind: constant_acceleration, accelerate: 0.8}},
      {time: 3, value: 10}])";
  EXPECT_FLOAT_EQ(XAt(track, 0.5), 2);
  EXPECT_FLOAT_EQ(XAt(track, 1.25), 6);
  EXPECT_FLOAT_EQ(XAt(track, 2.4), 2);
}

TEST(KeyedTracks, AnticipateAndOvershootBeyondTheirKeys) {
  for (const std::string_view how :
       {"ease: {kind: back, overshoot: 0.2}",
        "interpolation: cubic, pace: {ease: {kind: back, overshoot: 0.2}}"}) {
    TestWorld world = Must(Load(
        Track("position.x",
              fmt::format("{}, keys: [{{value: 0}}, {{time: 1, value: 10}}]",
                          how)),
        200));
    float least = 0, most = 0;
    for (int i = 0; i < 200; ++i, world.Step()) {
      least = std::min(least, world.Pose("it").origin.x);
      most = std::max(most, world.Pose("it").origin.x);
    }
    EXPECT_NEAR(least, -2, 0.01);
    EXPECT_NEAR(most, 12, 0.01);
  }
  const std::string turn =
      Turns("ease: {kind: back, side: out}",
            {"[0, 0, 0, 1]", "{euler_degrees: [0, 0, 100]}"});
  EXPECT_TRUE(Near(RotationAt(turn, 0.6), About(2, 110), Radians(0.1)));
}

constexpr std::string_view kWander = R"(keys: [
    {time: 0, value: [0, 0, 0]}, {time: 0.3, value: [2, 1, 0]},
    {time: 1.5, value: [1, 3, 1]}, {time: 2, value: [-1, 2, 0]}])";

TEST(KeyedTracks, AnEmptyPaceIsConstantSpeed) {
  TestWorld world = Must(Load(
      Track("position",
            fmt::format("interpolation: natural, pace: {{}}, {}", kWander)),
      200));
  std::vector<float> strides;
  for (int i = 0; i < 400; ++i) {
    const Vec3 before = world.Pose("it").origin;
    world.Step();
    strides.push_back(Distance(before, world.Pose("it").origin));
  }
  EXPECT_LT(std::ranges::max(strides) / std::ranges::min(strides), 1.001);
  EXPECT_EQ(world.Pose("it").origin, (Vec3{-1, 2, 0}));
}

TEST(KeyedTracks, FollowADistanceOrAVelocityCurve) {
  const std::string keys =
      ", keys: [{value: 0}, {time: 0.1, value: 7}, {time: 2, value: 8}]";
  EXPECT_FLOAT_EQ(XAt("pace: {distance: [[0.5, 0.25]]}" + keys, 1), 2);
  EXPECT_FLOAT_EQ(XAt("pace: {velocity: [[0, 0], [1, 5]]}" + keys, 1.5), 4.5);
}

TEST(KeyedTracks, GiveTheSameValueAtAnyRate) {
  for (const std::string_view how :
       {"interpolation: centripetal, ease: {kind: elastic}",
        "interpolation: lagrange, repeat: ping_pong",
        "interpolation: b_spline, repeat: loop, pace: {ease: {}}"}) {
    const std::string track =
        Track("position", fmt::format("{}, {}", how, kWander));
    for (const double time : {1.25, 2.75}) {
      EXPECT_EQ(PoseAt(track, time, 4).origin, PoseAt(track, time, 60).origin);
    }
  }
}

TEST(KeyedTracks, RefuseWhatDoesNotGoTogetherAndNameTheField) {
  const auto numbers = [](std::string_view fields) {
    return Track("position", fmt::format("{}, {}", fields, kWander));
  };
  const auto key = [](std::string_view fields, std::string_view track = "") {
    return Track(
        "position.x",
        fmt::format("keys: [{{value: 0, {}}}, {{time: 1, value: 1}}], {}",
                    fields, track));
  };
  const auto turns = [](std::string_view fields) {
    return Turns(fields,
                 {"{euler_degrees: [0, 0, 0]}", "{fixed_degrees: [1, 2, 3]}"});
  };
  struct Case {
    std::string fields;
    std::string_view field, cause;
  };
  for (const auto& [fields, field, cause] : std::vector<Case>{
           {numbers("tension: 0.5"), "tension", "cardinal"},
           {numbers("interpolation: cardinal, tension: 2"), "tension",
            "at most 1"},
           {numbers("rotation_method: nlerp"), "rotation_method", "rotation"},
           {numbers("interpolation: step, ease: {}"), "ease", "step"},
           {numbers("interpolation: step, pace: {}"), "pace", "step"},
           {numbers("ease: {}, pace: {}"), "ease", "pace"},
           {numbers("ease: {overshoot: 0.2}"), "ease.overshoot", "back"},
           {numbers("ease: {kind: back, overshoot: 2}"), "overshoot", "0 to 1"},
           {numbers("ease: {kind: cubic, accelerate: 0.2}"), "accelerate",
            "sine"},
           {numbers("ease: {side: in, decelerate: 0.2}"), "decelerate", "side"},
           {numbers("ease: {accelerate: 0.7, decelerate: 0.7}"), "ease",
            "add up"},
           {numbers("pace: {ease: {}, distance: [[0, 0]]}"), "pace",
            "only one"},
           {numbers("pace: {distance: [[0.5, 0], [0.5, 1]]}"),
            "pace.distance[1].time", "later"},
           {numbers("pace: {velocity: [[0, -1]]}"), "velocity[0].value",
            "at least 0"},
           {numbers("pace: {velocity: [[0, 0]]}"), "pace.velocity",
            "above zero"},
           {numbers("smoothing: {passes: 101}"), "smoothing.passes",
            "1 to 100"},
           {key("out_handle: 1"), "keys[0].out_handle", "bezier"},
           {key("in_handle: [1, 2]", "interpolation: bezier"),
            "keys[0].in_handle", "takes 1"},
           {key("time: 2"), "keys[1].time", "later"},
           {Track("position.x", "keys: [{value: 0, ease: {}}]"), "keys[0].ease",
            "last"},
           {Track("position.x", "formula: t, smoothing: {}"), "formula",
            "smoothing"},
           {turns("rotation_method: slerp, interpolation: natural"),
            "rotation_method", "spherical_bezier"},
           {turns("rotation_method: spherical_bezier, interpolation: linear"),
            "rotation_method", "slerp"},
           {turns("rotation_method: euler"), "keys[1].rotation",
            "form and order"},
           {Turns("interpolation: lagrange",
                  std::vector<std::string>(17, "[0, 0, 0, 1]")),
            "keys", "at most 16"},
           {Turns("pace: {}", std::vector<std::string>(1001, "[0, 0, 0, 1]")),
            "pace", "at most 1000 keys"},
           {"rotation: {matrix: [1, 0, 0]}", "rotation.matrix", "9 numbers"},
           {"rotation: {matrix: [1, 0, 0, 0, 1, 0, 0, 0, -1]}", "matrix",
            "mirrors"},
           {"rotation: {matrix: [1, 0, 0, 0, 1, 0, 1, 1, 0]}", "matrix",
            "flattens"},
           {"rotation: {yaw_pitch_roll_degrees: [0, 0, 0], order: zxz}",
            "order", "fixed_degrees"},
           {"rotation: {yaw_pitch_roll_degrees: [0, 1e12, 0]}", "degrees.pitch",
            "at most"}}) {
    EXPECT_TRUE(Fails(Load(fields), {field, cause})) << fields;
  }
}

}  // namespace
}  // namespace kinema::test
