#include "core/base/random.h"
#include "core/deform/lattice.h"
#include "tests/core/deform/shaped.h"

namespace kinema::test {
namespace {

// Two metres tall, from Y = -1.
Mesh Post(const std::string& deformers) {
  return MeshWith(
      "shape: {box: {size: [0.4, 2, 0.6]}, segments: 19}, deformers: [" +
      deformers + "]");
}
const Mesh& StraightPost() {
  static const Mesh post = Post("{twist: {}}");
  return post;
}
float MissOfPost(const std::string& deformers,
                 const std::function<Vec3(Vec3)>& truth) {
  return WorstMiss(StraightPost(), Post(deformers), truth);
}

TEST(Warps, TaperAndTwistGrowAlongTheirAxis) {
  EXPECT_LT(MissOfPost("{taper: {factor: 0.2}}",
                       [](Vec3 p) {
                         return p *
                                Vec3{0.6F - 0.4F * p.y, 1, 0.6F - 0.4F * p.y};
                       }),
            1e-6);
  EXPECT_LT(
      MissOfPost("{twist: {degrees: 500, from: 0}}",
                 [](Vec3 p) {
                   return Rotate(
                       AxisAngle({0, 1, 0}, Radians(500 * std::max(p.y, 0.0F))),
                       p);
                 }),
      1e-5);
}

TEST(Warps, ABendIsAnArcOfTheSameLengthAndStraightBeyond) {
  const auto truth = [](Vec3 p) {
    const float radius = 1 / Radians(90),
                along = std::clamp(p.y + 0.5F, 0.0F, 1.0F);
    return Vec3{radius, -0.5F, 0} +
           Rotate(AxisAngle({0, 0, -1}, along / radius),
                  {p.x - radius, p.y + 0.5F - along, p.z});
  };
  EXPECT_LT(MissOfPost("{bend: {degrees: 90, from: -0.5, to: 0.5}}", truth),
            1e-5);
  EXPECT_LT(MissOfPost("{bend: {degrees: 0.001}}", std::identity()), 3e-5);
}

TEST(Warps, APullFadesByItsCurveAroundItsOwnOrigin) {
  for (const std::string falloff : {"smooth", "linear", "sharp"}) {
    const auto truth = [&](Vec3 p) {
      const float d = std::min(Distance(p, {0, 1, 0}) / 0.8F, 1.0F);
      const float weight =
          falloff == "linear"
              ? 1 - d
              : std::pow(1 - (falloff == "smooth" ? d * d : d), 2.0F);
      return p + Vec3{0, 0, -0.5F} * weight;
    };
    EXPECT_LT(
        MissOfPost(
            "{position: [0, 1, 0], rotation: {euler_degrees: [0, 90, 0]}, "
            "strength: 0.5, pull: {offset: [1, 0, 0], radius: 0.8, falloff: " +
                falloff + "}}",
            truth),
        1e-5);
  }
}

TEST(Warps, APullOverTheSurfaceDoesNotReachThroughAThinSlab) {
  const Mesh slab = MeshWith(
      "shape: {box: {size: [2, 0.05, 2]}}, deformers: [{position: [0, 0.03, "
      "0], pull: {offset: [0, 1, 0], radius: 0.5, over_surface: true}}]");
  EXPECT_NEAR(BoundsOf(slab.positions).max.y, 1.025, 1e-5);
  EXPECT_NEAR(EnclosedVolume(slab), 0.2 + kPi * 0.25 / 3, 0.02);
}

TEST(Warps, AFormulaGoesByItsValuesAndTheTime) {
  TestWorld scene = Must(
      WorldOfOne("shape: {grid: {resolution: 9}}, deformers: [{formula: "
                 "{position: 'x, height * x * t, z', values: {height: 1}}}]"));
  const Mesh flat = DrawnMesh(scene);
  Must(scene.Set("a.deformers[0].formula.values.height", "3"));
  scene.Step(30);
  const Mesh sloping = DrawnMesh(scene);
  EXPECT_LT(WorstMiss(flat, sloping,
                      [](Vec3 p) { return Vec3{p.x, 1.5F * p.x, p.z}; }),
            1e-6);
  for (const Vec3 normal : sloping.normals)
    EXPECT_TRUE(Near(normal, Normalized(Vec3{-1.5F, 1, 0}), 1e-5));
  EXPECT_EQ(sloping.uvs, flat.uvs);
}

TEST(Lattices, WeightsAreAPartitionOfUnityAndNeverNegative) {
  Random random(1, 0, 0, 0);
  for (int trial = 0; trial < 3000; ++trial) {
    const int points = 2 + trial % 15;
    const float share =
        trial % 7 < 2 ? static_cast<float>(trial % 7) : random.Uniform();
    deform::RowWeights row;
    WeighRow(static_cast<deform::Basis>(trial / 15 % 3), points, share, row);
    float sum = 0, place = 0;
    for (int i = 0; i < row.count; ++i) {
      ASSERT_GT(row.weights[i], -1e-6);
      sum += row.weights[i];
      place += row.weights[i] * static_cast<float>(row.first + i) /
               static_cast<float>(points - 1);
    }
    ASSERT_NEAR(sum, 1, 1e-5);
    ASSERT_NEAR(place, share, 1e-5);
  }
}

TEST(Lattices, GiveBackAnyAffineMapOfTheirPoints) {
  Random random(2, 0, 0, 0);
  for (const std::string basis : {"linear", "bezier", "bspline"}) {
    const Affine map = {random.Direction(), random.Direction(),
                        random.Direction(), random.Direction()};
    std::vector<Vec3> offsets = deform::LatticePoints({2, 7, 4}, {1, 2, 1});
    for (Vec3& point : offsets) point = map.Point(point) - point;
    EXPECT_LT(MissOfPost(Filled("{lattice: {size: [1, 2, 1], resolution: [2, "
                                "7, 4], basis: $0, offsets: $1}}",
                                basis, ListOf(offsets)),
                         [&](Vec3 p) { return map.Point(p); }),
              2e-5)
        << basis;
  }
}

TEST(Lattices, AFlatGridIsBilinearThroughAllDepths) {
  const auto truth = [](Vec3 p) {
    return p + Vec3{(p.x + 0.5F) * (p.y + 1) / 2, 0, 0};
  };
  EXPECT_LT(MissOfPost("{lattice: {size: [1, 2, 0], resolution: [2, 2, 1], "
                       "basis: linear, moves: [{points: [3], by: [1, 0, 0]}]}}",
                       truth),
            1e-6);
}

TEST(Lattices, CoverAPartAndNest) {
  const auto truth = [](Vec3 p) {
    return p.y < 0 ? p : p * Vec3{1 + p.y, 1, 1 + p.y};
  };
  EXPECT_LT(
      MissOfPost(
          "{position: [0, 0.5, 0], lattice: {size: 1, deformers: [{lattice: "
          "{resolution: 2, deformers: [{taper: {factor: 2}}]}}]}}",
          truth),
      1e-5);
}

TEST(Lattices, StayWithTheirCarrierAsThingsMoveThrough) {
  TestWorld scene = Must(TestWorld::FromText(R"(nodes:
    - {name: gate, position: [3, 0, 0]}
    - name: a
      shape: {sphere: {radius: 0.4}}
      tracks: [{property: position.x, formula: 3 * t}]
      deformers: [{carrier: gate, lattice: {size: 1, deformers: [{formula: {position: "x, y / 2, z"}}]}}])"));
  for (const float height : {0.8F, 0.4F, 0.8F}) {
    EXPECT_NEAR(BoundsOf(DrawnMesh(scene).positions).size().y, height, 1e-5);
    scene.Step(60);
  }
}

TEST(Polylines, CarryWhatIsBesideThem) {
  const std::string line = "points: [[0, -1, 0], [0, 0, 0], [0, 1, 0]]";
  EXPECT_LT(MissOfPost("{polyline: {" + line +
                           ", offsets: [[1, 1, 0], [0, 0, 0], [-1, -1, 0]]}}",
                       [](Vec3 p) { return Vec3{-p.y, p.x, p.z}; }),
            1e-5);
  // At an elbow, each spot keeps its distance from the line.
  const Mesh bent = Post("{polyline: {" + line +
                         ", moves: [{points: [2], by: [1, -1, 0]}]}}");
  for (size_t i = 0; i < bent.positions.size(); ++i) {
    const Vec3 rest = StraightPost().positions[i];
    ASSERT_NEAR(Distance(bent.positions[i],
                         rest.y < 0 ? Vec3{0, rest.y, 0} : Vec3{rest.y, 0, 0}),
                std::hypot(rest.x, rest.z), 1e-5);
  }
}

}  // namespace
}  // namespace kinema::test
