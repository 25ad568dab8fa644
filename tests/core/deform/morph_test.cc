#include "core/geometry/grid_layout.h"
#include "core/geometry/shape.h"
#include "core/geometry/surface.h"
#include "tests/core/deform/shaped.h"
#include "tests/support/files.h"

namespace kinema::test {
namespace {

// Where the mean of the signed distances to two meshes is negative, by
// counting.
double VolumeOfMeanDistance(const Mesh& a, const Mesh& b) {
  constexpr int kSide = 24;
  constexpr float kCell = 1.4F / kSide;
  const std::array<Surface, 2> ends = {
      Surface(std::make_shared<const Mesh>(a)),
      Surface(std::make_shared<const Mesh>(b))};
  int inside = 0;
  for (int i = 0; i < kSide * kSide * kSide; ++i) {
    const Vec3 point = GridLayout::CenterOf(
                           {i % kSide, i / kSide % kSide, i / kSide / kSide}) *
                           kCell -
                       Vec3::All(0.7F);
    float sum = 0;
    for (const Surface& end : ends) {
      float nearest = kInfinity;
      for (size_t face = 0; face < end.element_count(); ++face)
        nearest = std::min(
            nearest,
            std::abs(ProximityToTriangle(end.mesh()->Corners(face), point)
                         .distance));
      sum += end.Contains(point) ? -nearest : nearest;
    }
    inside += sum < 0 ? 1 : 0;
  }
  return inside * std::pow(kCell, 3);
}

TEST(Morphs, EqualTheirTwoEndsAndAreClosedBetween) {
  const std::string from = "{box: {size: [1, 0.6, 0.8]}, segments: 3}",
                    to = "{capsule: {radius: 0.3, length: 0.7}, segments: 9}";
  const Mesh start = MeshWith("shape: " + from + ", deformers: [{twist: {}}]"),
             end = MeshWith("shape: " + to + ", deformers: [{twist: {}}]");
  for (const std::string method :
       {"rays", "sphere", "patches", "slices, resolution: 24",
        "distance, resolution: 24"}) {
    SCOPED_TRACE(method);
    TestWorld scene = Must(WorldOfOne(
        Filled("shape: $0, deformers: [{morph: {to: $1, method: $2}}]", from,
               to, method)));
    constexpr double kHalfACell = 1.3 / 24 / 2;
    const bool resamples = method.size() > 8;
    for (const auto& [amount, truth, gap] :
         {std::tuple("0", &start, 1e-5),
          {"1", &end, 1e-5},
          {"0.001", &start, resamples ? 0.07 : 1e-3},
          {"0.999", &end, resamples ? kHalfACell : 1e-3}}) {
      Must(scene.Set("a.deformers[0].morph.amount", amount));
      const Mesh mesh = DrawnMesh(scene);
      EXPECT_LT(SurfaceGap(mesh, *truth), gap) << amount;
      EXPECT_NEAR(EnclosedVolume(mesh), EnclosedVolume(*truth), gap) << amount;
    }
    Must(scene.Set("a.deformers[0].morph.amount", "0.5"));
    const Mesh between = DrawnMesh(scene);
    EXPECT_TRUE(IsClosed(between));
    if (method.starts_with("distance")) {
      EXPECT_NEAR(EnclosedVolume(between), VolumeOfMeanDistance(start, end),
                  0.02);
    } else {
      EXPECT_NEAR(EnclosedVolume(between), 0.37, 0.06);
    }
    EXPECT_EQ(between.normals.size(), between.positions.size());
  }
}

TEST(Morphs, HalfWayBetweenTwoBallsIsTheBallBetween) {
  for (const std::string method :
       {"rays", "sphere", "patches", "slices, resolution: 16",
        "distance, resolution: 24"}) {
    const Mesh mesh = MeshWith(
        "shape: {sphere: {radius: 1}, segments: 12}, deformers: [{morph: {to: "
        "{sphere: {radius: 2}, segments: 16}, amount: 0.5, method: " +
        method + "}}]");
    EXPECT_LT(
        WorstMiss(mesh, mesh, [](Vec3 p) { return Normalized(p) * 1.5F; }),
        0.05)
        << method;
  }
}

TEST(Morphs, NameTheMethodThatCanTakeAShape) {
  const TestWorld::Files files = {{"torus.obj", TorusObj()}};
  const auto load = [&](const std::string& to, const std::string& method) {
    return WorldOfOne(
        "shape: {box: {}, segments: 1}, deformers: [{morph: {to: " + to +
            ", method: " + method + "}}]",
        files);
  };
  for (const char* method : {"sphere", "rays", "patches"})
    EXPECT_TRUE(Fails(load("{mesh: {file: torus.obj}}", method),
                      {"turns into", "torus", "distance"}));
  EXPECT_TRUE(Fails(load("{mesh: {file: torus.obj}}", "slices"),
                    {"more than one outline", "distance"}));
  EXPECT_TRUE(
      load("{mesh: {file: torus.obj}}", "distance, resolution: 8").ok());
  EXPECT_TRUE(
      Fails(load("{grid: {}}", "sphere"), {"not closed", "key_shapes"}));

  const Mesh hook = MeshWith(
      "shape: {capsule: {radius: 0.1, length: 2}, segments: 24}, deformers: "
      "[{bend: {degrees: 250}}]");
  std::string corners;
  for (const auto [a, b, c] : hook.triangles)
    corners += Filled("$0, $1, $2, ", a, b, c);
  const std::string shape = "{mesh: {vertices: " + ListOf(hook.positions) +
                            ", triangles: [" + corners + "]}}";
  EXPECT_TRUE(Fails(load(shape, "rays"), {"not star-shaped", "sphere"}));
  for (const std::string method : {"sphere", "patches"}) {
    TestWorld scene = Must(load(shape, method + ", amount: 1"));
    EXPECT_LT(SurfaceGap(DrawnMesh(scene), hook), 1e-5) << method;
  }
}

TEST(Morphs, ABoxBecomesSpot) {
  const std::filesystem::path folder = ReferenceFolder();
  if (folder.empty()) GTEST_SKIP() << "KINEMA_REFERENCE_DIR is not set";
  const TestWorld::Files files = {
      {"spot.obj",
       ReadFile(folder / "data/obj/spot_control_mesh.obj").value_or("")}};
  for (const std::string method : {"sphere", "patches"}) {
    const Mesh end = MeshWith(
        "shape: {box: {}, segments: 4}, deformers: [{morph: {to: {mesh: {file: "
        "spot.obj}}, amount: 1, method: " +
            method + "}}]",
        files);
    EXPECT_LT(
        SurfaceGap(end, MeshWith("shape: {mesh: {file: spot.obj}}", files)),
        1e-5)
        << method;
  }
}

TEST(Morphs, KeyShapesAddUp) {
  const Mesh mesh = MeshWith(
      "shape: {grid: {}}, deformers: [{key_shapes: {keys: [{shape: {grid: "
      "{size: [3, 1]}}, weight: 0.5}, {shape: {grid: {size: [1, 2]}}, weight: "
      "2}]}}]");
  EXPECT_TRUE(Near(BoundsOf(mesh.positions).size(), {2, 0, 3}, 1e-6));
  EXPECT_TRUE(Fails(WorldOfOne("shape: {grid: {}}, deformers: [{key_shapes: "
                               "{keys: [{shape: {box: {}}}]}}]"),
                    {"keys[0].shape", "morph"}));
}

TEST(Morphs, ACurveKeepsItsMovingPointsOnTheirPaths) {
  const std::string line = "{curve: {points: [[0, 0, 0], [4, 0, 0]]}}",
                    peak =
                        "{curve: {points: [[0, 2, 0], [3, 6, 0], [6, 2, 0]], "
                        "interpolation: linear}}";
  TestWorld scene = Must(WorldOfOne(
      "shape: " + line + ", deformers: [{morph: {to: " + peak +
      ", moving_points: [{from: 0.25, to: 0.5, via: [[1, 3, 5]]}]}}]"));
  EXPECT_LT(SurfaceGap(DrawnMesh(scene), MeshWith("shape: " + line)), 1e-5);
  Must(scene.Set("a.deformers[0].morph.amount", "0.5"));
  const Mesh half = DrawnMesh(scene);
  EXPECT_TRUE(
      Near(std::ranges::max(half.positions, {}, &Vec3::z), {1, 3, 5}, 1e-5));
  EXPECT_TRUE(Near(half.positions.back(), {5, 1, 0}, 1e-5));
  Must(scene.Set("a.deformers[0].morph.amount", "1"));
  EXPECT_LT(SurfaceGap(DrawnMesh(scene), MeshWith("shape: " + peak)), 1e-5);
}

TEST(Morphs, AKeyMayBeTheSamePrimitiveInOtherProportions) {
  EXPECT_NEAR(EnclosedVolume(MeshWith(
                  "shape: {box: {}}, deformers: [{key_shapes: {keys: [{shape: "
                  "{box: {size: [3, 1, 1]}}, weight: 0.5}]}}]")),
              2, 1e-3);
}

TEST(Morphs, DistancesThatLeaveNothingBetweenAreRefused) {
  EXPECT_TRUE(Fails(
      WorldOfOne("shape: {box: {size: [2, 0.002, 2]}}, deformers: [{morph: "
                 "{method: distance, resolution: 15, to: {compound: {parts: "
                 "[{shape: {box: {size: 0.2}}, position: [0, 1, 0]}]}}}}]")
          .status(),
      {"nothing half-way"}));
}

}  // namespace
}  // namespace kinema::test
