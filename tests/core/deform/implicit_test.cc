#include "tests/core/deform/shaped.h"

namespace kinema::test {
namespace {

float VolumeOfParts(const std::string& parts) {
  const Mesh mesh =
      MeshWith("implicit: {spacing: 0.04, parts: [" + parts + "]}",
               {{"torus.obj", TorusObj()}});
  EXPECT_TRUE(IsClosed(mesh)) << parts;
  return EnclosedVolume(mesh);
}

constexpr float kUnitBall = 4 * kPi / 3;

TEST(Implicits, PrimitivesHaveTheirVolumes) {
  EXPECT_NEAR(VolumeOfParts("{sphere: {radius: 1}}") / kUnitBall, 1, 0.005);
  EXPECT_NEAR(VolumeOfParts("{box: {size: [1, 2, 0.5]}, rotation: "
                            "{euler_degrees: [20, 30, 40]}}"),
              1, 0.01);
  EXPECT_NEAR(VolumeOfParts("{torus: {radius: 1, tube_radius: 0.3}}") /
                  (2 * kPi * kPi * 0.09),
              1, 0.01);
  EXPECT_NEAR(VolumeOfParts("{box: {}, rounding: 0.2}") /
                  (1 + 1.2 + 3 * kPi * 0.04 + kUnitBall * 0.008),
              1, 0.005);
  EXPECT_NEAR(VolumeOfParts("{sphere: {radius: 0.9}, shell: 0.2}") /
                  (kUnitBall * (1 - 0.512)),
              1, 0.005);
  EXPECT_NEAR(VolumeOfParts("{mesh: {file: torus.obj}}") /
                  EnclosedVolume(MeshWith("shape: {mesh: {file: torus.obj}}",
                                          {{"torus.obj", TorusObj()}})),
              1, 0.02);
}

TEST(Implicits, BooleansGoByTheLensOfTwoBalls) {
  const float lens = 5 * kPi / 12;
  const auto pair = [](const std::string& how) {
    return VolumeOfParts(
        "{sphere: {radius: 1}}, {group: {parts: [{sphere: {radius: 1}}]}, "
        "position: [1, 0, 0], " +
        how + "}");
  };
  EXPECT_NEAR(pair("operation: intersect"), lens, 0.01);
  EXPECT_NEAR(pair("operation: subtract"), kUnitBall - lens, 0.02);
  EXPECT_NEAR(pair("operation: union"), 2 * kUnitBall - lens, 0.02);
  EXPECT_GT(pair("smoothness: 0.5"), 2 * kUnitBall - lens + 0.1);
  EXPECT_LT(pair("operation: subtract, smoothness: 0.3"),
            kUnitBall - lens - 0.05);
  EXPECT_NEAR(
      VolumeOfParts("{sphere: {radius: 1}}, {plane: {}, operation: intersect}"),
      kUnitBall / 2, 0.02);
  EXPECT_NEAR(
      VolumeOfParts(
          "{sphere: {radius: 0.5}}, {sphere: {radius: 1.5}, operation: blend}"),
      kUnitBall, 0.02);
}

TEST(Implicits, MetaballsLieWhereTheirFieldsSumToOneBallsAtItsRadius) {
  const Mesh mesh = MeshWith(
      "implicit: {spacing: 0.02, parts: [{metaballs: {balls: [{position: "
      "[-0.5, 0, 0], radius: 0.45}, {position: [0.5, 0, 0], radius: "
      "0.45}]}}]}");
  const auto field = [](Vec3 p, float x) {
    return std::pow(
        std::max(1 - SquaredLength(p - Vec3{x, 0, 0}) / 0.81F, 0.0F), 3);
  };
  for (const Vec3 point : mesh.positions)
    ASSERT_NEAR(field(point, -0.5F) + field(point, 0.5F), std::pow(0.75, 3),
                0.003);
  EXPECT_TRUE(std::ranges::any_of(mesh.positions, [](Vec3 p) {
    return std::abs(p.x) < 0.02F;
  })) << "they have melted together";
}

TEST(Implicits, AVolumeHoldsTheDistancesNearItsSurface) {
  TestWorld scene =
      Must(WorldOfOne("implicit: {volume: true, spacing: 0.1, parts: [{sphere: "
                      "{}, position: [0.3, 0, 0]}]}"));
  const auto volume =
      std::get<VolumeDrawable>(scene.Look("a").drawables.at(0).kind);
  const auto [columns, rows, layers] = volume.resolution;
  for (int i = 0; i < columns * rows * layers; ++i) {
    const std::array cell = {i % columns, i / columns % rows,
                             i / columns / rows};
    Vec3 center;
    for (int axis = 0; axis < 3; ++axis)
      center[axis] = 0.1F * (static_cast<float>(cell[axis]) + 0.5F) -
                     volume.size[axis] / 2;
    const float truth = Distance(center, {0.3F, 0, 0}) - 0.5F;
    ASSERT_NEAR(volume.distances[i], truth,
                std::abs(truth) < 0.25F ? 1e-5 : 0.06);
  }
}

TEST(Implicits, MayComeToNothingAndSayWhatIsWrong) {
  TestWorld scene = Must(WorldOfOne(
      "collider: {}, implicit: {parts: [{sphere: {}}]}, tracks: [{property: "
      "'implicit.parts[0].sphere.radius', formula: '0.5 - 15 * t'}]"));
  scene.Step(4);
  EXPECT_TRUE(scene.Look("a").drawables.empty());
  EXPECT_TRUE(Fails(WorldOfOne("implicit: {parts: [{plane: {}}]}"),
                    {"parts[0]", "subtract"}));
  EXPECT_TRUE(
      Fails(WorldOfOne("implicit: {spacing: 0.0001, parts: [{box: {}}]}"),
            {"implicit.spacing", "at least"}));
  EXPECT_TRUE(
      Fails(WorldOfOne(
                "implicit: {parts: [{box: {}}]}, deformers: [{subdivide: {}}]"),
            {"come and go", "lattice"}));
}

TEST(Implicits, AThinPartIsSampledFinelyEnoughOrWarnedOf) {
  EXPECT_NEAR(EnclosedVolume(
                  MeshWith("implicit: {parts: [{box: {size: [4, 0.04, 4]}}]}")),
              0.64, 0.02);
  EXPECT_NE(Must(WorldOfOne("implicit: {parts: [{box: {size: [4, 0.01, 4]}}]}"))
                .warnings()
                .at(0)
                .find("vanish"),
            std::string::npos);
}

}  // namespace
}  // namespace kinema::test
