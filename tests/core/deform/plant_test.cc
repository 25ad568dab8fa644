#include "tests/core/deform/shaped.h"

namespace kinema::test {
namespace {

float LengthOfCurves(const Mesh& mesh) {
  float length = 0;
  size_t first = 0;
  for (const uint32_t size : mesh.curve_sizes) {
    for (size_t i = first + 1; i < first + size; ++i)
      length += Distance(mesh.positions[i - 1], mesh.positions[i]);
    first += size;
  }
  return length;
}

Mesh Sprig(const std::string& fields) {
  return MeshWith("plant: {curves: true, " + fields + "}");
}

TEST(Plants, KochsCurveKeepsItsEndsAndGainsAThird) {
  for (const int generations : {0, 1, 4}) {
    const Mesh curve =
        Sprig(Filled("axiom: F(1), degrees: 60, generations: $0, rules: "
                     "[{from: F(s), to: 'F(s/3)+F(s/3)--F(s/3)+F(s/3)'}]",
                     generations));
    EXPECT_NEAR(LengthOfCurves(curve), std::pow(4.0 / 3, generations), 1e-4);
    EXPECT_TRUE(Near(curve.positions.back(), {0, 1, 0}, 1e-4));
  }
}

TEST(Plants, EachSymbolTurnsTheTurtleItsWay) {
  for (const auto& [axiom, end] :
       {std::pair<std::string, Vec3>{"+F", {-1, 0, 0}},
        {"-F", {1, 0, 0}},
        {"&F", {0, 0, 1}},
        {"^F", {0, 0, -1}},
        {"|F", {0, -1, 0}},
        {"/&F", {1, 0, 0}},
        {"\\&F", {-1, 0, 0}},
        {"[+F]f(2)F", {0, 3, 0}},
        {"+(180)F(2)", {0, -2, 0}}}) {
    EXPECT_TRUE(
        Near(Sprig("degrees: 90, axiom: '" + axiom + "'").positions.back(), end,
             1e-6))
        << axiom;
  }
}

TEST(Plants, ConditionsEndTheBranching) {
  const Mesh tree = Sprig(
      "axiom: A(1), generations: 9, constants: {r: 0.5}, rules: [{from: A(l), "
      "when: l > 0.1, to: 'F(l)[+A(l*r)][-A(l*r)]'}]");
  EXPECT_EQ(tree.curve_sizes.size(), 15);
  EXPECT_NEAR(LengthOfCurves(tree), 4, 1e-5);
}

TEST(Plants, ChanceGoesByTheWeightsAndTheSeed) {
  const auto grown = [](int seed) {
    TestWorld scene = Must(TestWorld::FromText(Filled(
        "{seed: $0, nodes: [{name: a, plant: {curves: true, axiom: A(12), "
        "generations: 13, rules: [{from: A(n), when: n > 0, to: A(n-1)A(n-1)}, "
        "{from: A(n), when: n == 0, to: F(random), weight: 3}, {from: A(n), "
        "when: n == 0, to: ''}]}}]}",
        seed)));
    return DrawnMesh(scene);
  };
  EXPECT_NEAR(static_cast<double>(grown(1).positions.size()), 3072, 90);
  EXPECT_NEAR(LengthOfCurves(grown(1)), 1536, 70);
  EXPECT_EQ(grown(1).positions, grown(1).positions);
  EXPECT_NE(grown(1).positions, grown(2).positions);
}

TEST(Plants, GrowSmoothlyThroughEachGeneration) {
  const std::string rules =
      "axiom: X, length: 0.1, rules: [{from: X, to: 'F[+X]F[-X]+X'}, {from: F, "
      "to: FF}]";
  TestWorld scene =
      Must(WorldOfOne("plant: {curves: true, generations: 4, " + rules +
                      "}, tracks: [{property: plant.growth, formula: t}]"));
  Mesh before = DrawnMesh(scene);
  for (int step = 1; step <= 240; ++step) {
    scene.Step();
    const Mesh now = DrawnMesh(scene);
    ASSERT_LT(WorstMiss(before, now, std::identity()), 0.04) << step;
    ASSERT_GT(LengthOfCurves(now), LengthOfCurves(before));
    before = now;
    if (step % 60 != 0) continue;
    ASSERT_LT(
        SurfaceGap(now, Sprig(Filled("generations: $0, ", step / 60) + rules)),
        1e-5)
        << step;
  }
}

TEST(Plants, LeanDownwindMoreTowardTheirTipsAndComeBack) {
  TestWorld scene = Must(TestWorld::FromText(
      "nodes: [{name: wind, field: {wind: {velocity: [0, 0, 8]}}}, {name: a, "
      "rotation: {euler_degrees: [0, 70, 0]}, plant: {curves: true, axiom: "
      "FFFF, gustiness: 0}}]"));
  scene.Step(900);
  const Mesh leaning = DrawnMesh(scene);
  const std::vector<Vec3>& at = leaning.positions;
  EXPECT_EQ(at[0], Vec3());
  for (int i = 1; i < 4; ++i)
    EXPECT_GT(at[i + 1].z - at[i].z, at[i].z - at[i - 1].z);
  EXPECT_GT(at[4].z, 0.3);
  EXPECT_NEAR(at[4].x, 0, 1e-3);
  EXPECT_NEAR(LengthOfCurves(leaning), 4, 1e-4);
  Must(scene.Set("wind.field.wind.velocity", "[0, 0, 0]"));
  scene.Step(45);
  EXPECT_LT(DrawnMesh(scene).positions[4].z, 0) << "it swings past upright";
  scene.Step(1200);
  EXPECT_TRUE(Near(DrawnMesh(scene).positions[4], {0, 4, 0}, 1e-3));
}

TEST(Plants, AMeshHasStemsOfItsRadiusAndLeavesOfTheirColour) {
  TestWorld scene =
      Must(WorldOfOne("plant: {axiom: '!(1)FFL', radius: 0.1, sides: 32, "
                      "leaf_size: 0.5, leaf_color: [0, 1, 0]}"));
  EXPECT_TRUE(Near(BoundsOf(DrawnMesh(scene).positions).max,
                   {0.135F, 2.5F, 0.1F}, 1e-5));
  EXPECT_EQ(scene.Look("a").drawables.at(1).material.value_or(Material()).color,
            (Color{0, 1, 0}));
  const Mesh tube = MeshWith("plant: {axiom: '!(1)F', radius: 0.1, sides: 32}");
  for (size_t i = 0; i < tube.positions.size(); ++i)
    EXPECT_TRUE(
        Near(tube.normals[i], tube.positions[i] * Vec3{10, 0, 10}, 0.05));
}

TEST(Plants, RefuseRunawayAndMalformedRules) {
  const auto load = [](const std::string& fields) {
    return WorldOfOne("plant: {" + fields + "}");
  };
  EXPECT_TRUE(Fails(load("axiom: F, generations: 30, rules: [{from: F, to: "
                         "FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF}]"),
                    {"plant.generations", "generation 4", "1048576"}));
  EXPECT_TRUE(Fails(load("axiom: F, rules: [{from: F, to: 'F[+F'}]"),
                    {"rules[0].to", "without a ]"}));
  EXPECT_TRUE(Fails(load("axiom: F(1), rules: [{from: F(l), to: F(w)}]"),
                    {"rules[0].to", "w"}));
  EXPECT_TRUE(Fails(load("axiom: F(1), rules: [{from: F(l), to: F(1/(l-1))}]"),
                    {"rules[0].to", "generation 1"}));
  EXPECT_TRUE(Fails(load("axiom: A"), {"draws nothing"}));
}

TEST(FunctionSystems, FillSierpinskisTriangleAndFollowTheirMaps) {
  TestWorld scene = Must(WorldOfOne(
      "ifs: {count: 20000, maps: [{scale: 0.5}, {scale: 0.5, position: [0.5, "
      "0, 0]}, {scale: 0.5, position: [0, 0.5, 0]}]}"));
  const auto points = [&] {
    const std::span<const Vec3> all =
        std::get<PointsDrawable>(scene.Look("a").drawables.at(0).kind)
            .positions;
    return Mesh{{all.begin(), all.end()}};
  };
  const Mesh before = points();
  Vec3 mean;
  for (const Vec3 p : before.positions) {
    // No bit of X is one of Y, to either side of a rounding.
    const auto common = [&](float dx, float dy) {
      return static_cast<int>((p.x + dx) * 64) &
             static_cast<int>((p.y + dy) * 64);
    };
    ASSERT_TRUE(common(0, 0) == 0 || common(-1e-6F, 0) == 0 ||
                common(0, -1e-6F) == 0)
        << p;
    mean += p / 20000;
  }
  EXPECT_TRUE(Near(mean, {1.0F / 3, 1.0F / 3, 0}, 0.01));
  Must(scene.Set("a.ifs.maps[1].position.x", "1"));
  EXPECT_LT(
      WorstMiss(before, points(), [](Vec3 p) { return p * Vec3{2, 1, 1}; }),
      1e-6);
  EXPECT_TRUE(Fails(WorldOfOne("ifs: {maps: [{position: [1, 0, 0]}]}"),
                    {"do not shrink"}));
}

}  // namespace
}  // namespace kinema::test
