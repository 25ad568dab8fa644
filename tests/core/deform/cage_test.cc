#include <numeric>

#include "core/base/random.h"
#include "core/deform/biharmonic.h"
#include "core/deform/cage_coordinates.h"
#include "core/deform/fine_shapes.h"
#include "tests/core/deform/shaped.h"

namespace kinema::test {
namespace {

using deform::Coordinates;

// Anticlockwise, and convex unless some corners are drawn in.
std::vector<Vec3> RandomPolygon(Random& random, int count, bool is_convex) {
  std::vector<Vec3> corners;
  for (int i = 0; i < count; ++i) {
    const float angle = 2 * kPi *
                        (static_cast<float>(i) + 0.2F * random.Uniform()) /
                        static_cast<float>(count);
    corners.push_back(Vec3{std::cos(angle), std::sin(angle), 0} *
                      (is_convex || i % 2 == 0 ? 3 : 1.2F));
  }
  return corners;
}

std::vector<Vec3d> SpokesFrom(Vec3 point, const std::vector<Vec3>& corners) {
  std::vector<Vec3d> spokes(corners.size());
  std::ranges::transform(corners, spokes.begin(), [&](Vec3 corner) {
    return Vec3d::From(corner) - Vec3d::From(point);
  });
  return spokes;
}

void ExpectToSumToThePoint(const std::vector<Vec3d>& spokes,
                           const std::vector<Vec3d>& normals,
                           const std::vector<double>& weights,
                           bool may_be_negative) {
  Vec3d sum;
  for (size_t i = 0; i < weights.size(); ++i)
    sum += (i < spokes.size() ? spokes[i] : normals[i - spokes.size()]) *
           weights[i];
  EXPECT_LT(Length(sum), 1e-5);
  EXPECT_NEAR(std::accumulate(weights.begin(),
                              weights.begin() + std::ssize(spokes), 0.0),
              1, 1e-7);
  EXPECT_TRUE(may_be_negative || std::ranges::min(weights) >= -1e-12);
}

TEST(Cages, FlatCoordinatesSumToOneAndToThePoint) {
  Random random(3, 0, 0, 0);
  for (int trial = 0; trial < 400; ++trial) {
    const auto kind = static_cast<Coordinates>(trial % 4);
    const bool is_green = kind == Coordinates::kGreen,
               is_convex = kind > Coordinates::kGreen || trial % 8 < 4;
    const std::vector<Vec3> corners = RandomPolygon(
        random, kind == Coordinates::kBarycentric ? 3 : 6 + trial % 5,
        is_convex);
    const std::vector<Vec3d> spokes =
        SpokesFrom(Vec3{random.Signed(), random.Signed(), 0} * 0.6F, corners);
    std::vector<Vec3d> normals;
    normals.reserve(spokes.size());
    for (size_t i = 0; i < spokes.size(); ++i)
      normals.push_back(Normalized(
          Cross(spokes[(i + 1) % spokes.size()] - spokes[i], Vec3d{0, 0, 1}),
          {}));
    std::vector<double> weights(spokes.size() * (is_green ? 2 : 1));
    ASSERT_TRUE(WeighInPolygon(kind, spokes, weights));
    ExpectToSumToThePoint(spokes, normals, weights, is_green || !is_convex);
  }
}

TEST(Cages, WachspressIsBilinearInASquare) {
  std::vector<double> weights(4);
  ASSERT_TRUE(
      WeighInPolygon(Coordinates::kWachspress,
                     SpokesFrom({0.25F, 0.5F, 0},
                                {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}),
                     weights));
  EXPECT_EQ(weights, (std::vector{0.375, 0.125, 0.125, 0.375}));
}

TEST(Cages, SolidCoordinatesSumToOneAndToThePoint) {
  Random random(4, 0, 0, 0);
  for (int trial = 0; trial < 200; ++trial) {
    const bool is_green = trial % 2 == 0, is_convex = trial % 4 < 2;
    Mesh cage =
        deform::FineMesh({.kind = ShapeKind::kBox, .size = {4, 3, 3}}, 3);
    // On a face, on an edge and at a corner too.
    const Vec3 point =
        is_convex && trial < 40
            ? Lerp(cage.positions[0], cage.positions[trial / 4 % 4], 0.3F)
            : random.Direction() * 0.7F;
    for (Vec3& corner : cage.positions)
      corner *= is_convex ? 1 : 1 + 0.3F * random.Signed();
    const std::vector<Vec3d> spokes = SpokesFrom(point, cage.positions);
    std::vector<Vec3d> normals;
    normals.reserve(cage.triangles.size());
    for (const auto [a, b, c] : cage.triangles)
      normals.push_back(
          Normalized(Cross(spokes[b] - spokes[a], spokes[c] - spokes[a]), {}));
    std::vector<double> weights(spokes.size() +
                                (is_green ? normals.size() : 0));
    ASSERT_TRUE(
        WeighInMesh(is_green ? Coordinates::kGreen : Coordinates::kMeanValue,
                    spokes, cage.triangles, weights))
        << trial;
    ExpectToSumToThePoint(spokes, normals, weights, is_green || !is_convex);
  }
}

Mesh CagedBall(const std::string& cage, const std::string& coordinates,
               const std::string& formula) {
  return MeshWith(
      Filled("shape: {sphere: {}, segments: 8}, deformers: [{cage: {$0, "
             "coordinates: $1, deformers: [{formula: {position: '$2'}}]}}]",
             cage, coordinates, formula));
}

TEST(Cages, GiveBackTheRestShapeAndAffineMaps) {
  const std::string square =
      "points: [[-1, -1, 0], [-1, 1, 0], [1, 1, 0], [1, -1, 0]]";
  for (const auto& [cage, coordinates] :
       {std::pair<std::string, std::string>{square, "wachspress"},
        {square, "mean_value"},
        {"points: [[-2, -1, 0], [2, -1, 0], [0, 2, 0]]", "barycentric"},
        {"shape: {box: {size: 0.7}}", "mean_value"},
        {"shape: {capsule: {radius: 0.8}, segments: 6}", "mean_value"}}) {
    const Mesh rest = CagedBall(cage, coordinates, "x, y, z");
    EXPECT_LT(WorstMiss(rest, rest, [](Vec3 p) { return Normalized(p) / 2; }),
              1e-6);
    EXPECT_LT(
        WorstMiss(
            rest, CagedBall(cage, coordinates, "2 * x + y, 1 - x, z + y"),
            [](Vec3 p) { return Vec3{2 * p.x + p.y, 1 - p.x, p.z + p.y}; }),
        2e-5)
        << cage << coordinates;
  }
}

TEST(Cages, GreenCoordinatesGiveBackSimilarities) {
  const std::string
      box = "shape: {box: {size: 2}, segments: 2}",
      dart = "points: [[-2, -1, 0], [0, -0.8, 0], [2, -1, 0], [0, 2, 0]]";
  const Mesh rest = CagedBall(box, "green", "x, y, z");
  EXPECT_LT(
      WorstMiss(rest, CagedBall(box, "green", "3 * y + 1, 3 * z, 3 * x"),
                [](Vec3 p) { return Vec3{3 * p.y + 1, 3 * p.z, 3 * p.x}; }),
      2e-5);
  EXPECT_LT(WorstMiss(rest, CagedBall(dart, "green", "x - y, x + y, z"),
                      [](Vec3 p) { return Vec3{p.x - p.y, p.x + p.y, p.z}; }),
            2e-5);
}

TEST(Cages, FlatGreenCoordinatesKeepAnglesHoweverTheCageIsSheared) {
  const Mesh sheet = MeshWith(
      "shape: {grid: {size: 0.02, resolution: 3}}, deformers: [{cage: "
      "{coordinates: green, "
      "points: [[-1, 0, -1], [1, 0, -1], [1, 0, 2], [-1, 0, 1]], offsets: "
      "[[-2, 0, 0.5], [0.3, 0, -1]]}}]");
  const Vec3 across = sheet.positions[5] - sheet.positions[3],
             along = sheet.positions[7] - sheet.positions[1];
  EXPECT_GT(Length(across), 0.025);
  EXPECT_NEAR(Length(along) / Length(across), 1, 1e-3);
  EXPECT_NEAR(Dot(Normalized(across), Normalized(along)), 0, 1e-3);
}

TEST(Cages, NameTheCoordinatesThatCanTakeThem) {
  const auto load = [](const std::string& cage) {
    return WorldOfOne("shape: {sphere: {}, segments: 4}, deformers: [{cage: {" +
                      cage + "}}]");
  };
  const std::string dart =
      "points: [[-2, -1, 0], [0, -0.8, 0], [2, -1, 0], [0, 2, 0]]";
  EXPECT_TRUE(Fails(load(dart + ", coordinates: wachspress"),
                    {"deformers[0].cage", "concave", "point 1", "mean_value"}));
  EXPECT_TRUE(Fails(load(dart + ", coordinates: barycentric"),
                    {"triangle", "mean_value"}));
  EXPECT_TRUE(Fails(load("shape: {grid: {}}"), {"open", "handles"}));
  EXPECT_TRUE(
      Fails(load("points: [[0, 0, 0], [3, 3, 0], [3, 0, 0], [0, 1, 0]]"),
            {"crosses itself"}));
  EXPECT_TRUE(
      Fails(load("shape: {box: {}}, moves: [{points: [8]}]"), {"no point 8"}));
  EXPECT_NE(Must(load("shape: {box: {size: 0.8}}, coordinates: green"))
                .warnings()
                .at(0)
                .find("outside the cage"),
            std::string::npos);
}

TEST(Handles, WeightsAreBoundedSumToOneAndInterpolate) {
  const Mesh bar =
      deform::FineMesh({.kind = ShapeKind::kBox, .size = {4, 0.1F, 0.1F}}, 40);
  const std::vector<std::array<Vec3, 2>> ends = {
      {Vec3{-2, 0, 0}, {-2, 0, 0}},
      {Vec3{-0.5F, 0, 0}, {0.5F, 0, 0}},
      {Vec3{2, 0, 0}, {2, 0, 0}}};
  const deform::DenseWeights weights =
      Must(deform::BiharmonicWeights(bar, {.handles = ends, .cells = 600}));
  for (size_t i = 0; i < bar.positions.size(); ++i) {
    const Vec3 w = {weights.at(i, 0), weights.at(i, 1), weights.at(i, 2)};
    const float x = bar.positions[i].x;
    ASSERT_NEAR(w.x + w.y + w.z, 1, 1e-6);
    ASSERT_GE(std::min({w.x, w.y, w.z}), 0);
    // Along a thin bar, the smoothest blend is the cubic that is flat at both
    // handles.
    const float share = SmoothStep((std::abs(x) - 0.5F) / 1.5F);
    ASSERT_NEAR(x < 0 ? w.x : w.z, share, 0.07) << x;
    ASSERT_LT(x < 0 ? w.z : w.x, 0.01);
  }
}

TEST(Handles, WeightsAreLinearAlongTheEdgesOfACage) {
  const Mesh sheet = MakeGrid({1, 1}, 11, 11);
  std::vector<std::array<Vec3, 2>> ends;
  for (const int corner : {0, 10, 120, 110})
    ends.push_back({sheet.positions[corner], sheet.positions[corner]});
  const std::vector<std::array<uint32_t, 2>> edges = {
      {0, 1}, {1, 2}, {2, 3}, {3, 0}};
  const deform::DenseWeights weights =
      Must(deform::BiharmonicWeights(sheet, {ends, edges, 1000}));
  for (int i = 0; i <= 10; ++i) EXPECT_NEAR(weights.at(i, 1), i / 10.0, 0.02);
  EXPECT_NEAR(weights.at(60, 2), 0.25, 0.01);
}

TEST(Handles, MoveTheShapeRigidlyWhenTheyMoveTogether) {
  TestWorld scene = Must(TestWorld::FromText(R"(nodes:
    - {name: hand, parent: a, position: [0, -0.5, 0]}
    - name: a
      shape: {capsule: {length: 1}, segments: 12}
      deformers: [{handles: {cells: 300, points: [{position: [0, -0.5, 0], tip: [0, 0, 0], carrier: hand}, {position: [0, 0.5, 0], parent: 0}]}}])"));
  const Mesh rest = DrawnMesh(scene);
  EXPECT_NEAR(BoundsOf(rest.positions).max.y, 0.75, 1e-6);
  Must(scene.Set("hand.rotation.euler_degrees.z", "90"));
  EXPECT_LT(
      WorstMiss(rest, DrawnMesh(scene),
                [](Vec3 p) { return Vec3{-0.5F - p.y, p.x - 0.5F, p.z}; }),
      1e-5);
}

}  // namespace
}  // namespace kinema::test
