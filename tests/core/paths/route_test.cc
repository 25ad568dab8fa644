#include <algorithm>
#include <map>
#include <queue>
#include <string>
#include <vector>

#include "core/geometry/geodesic.h"
#include "core/geometry/surface.h"
#include "core/geometry/surface_route.h"
#include "tests/core/paths/curves.h"
#include "tests/support/files.h"

namespace kinema::test {
namespace {

using enum RouteKind;

std::string Over(std::string_view shape, std::string_view points,
                 std::string_view route = "shortest") {
  return fmt::format("over: {{{}}}, points: [{}], route: {}", shape, points,
                     route);
}

double LengthOver(std::string_view shape, std::string_view points,
                  std::string_view route = "shortest") {
  return MakePath(Over(shape, points, route))->length();
}

// The route's length, once it has been seen to lie on the mesh.
double CheckedLength(const Surface& surface, Vec3 from, Vec3 to,
                     RouteKind kind) {
  const SurfaceRoute route =
      Must(FindRoute({.kind = ShapeKind::kMesh, .surface = &surface},
                     std::array{from, to}, false, kind));
  EXPECT_TRUE(Near(route.points.front().Rounded(), from, 1e-5));
  EXPECT_TRUE(Near(route.points.back().Rounded(), to, 1e-5));
  double length = 0;
  for (size_t i = 1; i < route.points.size(); ++i) {
    length += Distance(route.points[i - 1], route.points[i]);
    const Vec3 middle =
        Lerp(route.points[i - 1], route.points[i], 0.5).Rounded();
    float gap = kInfinity;
    surface.tree().ForEachOverlap(
        Bounds{middle, middle}.Padded(1e-4F), [&](uint32_t face) {
          gap = std::min(
              gap, ProximityToTriangle(surface.mesh()->Corners(face), middle)
                       .distance);
        });
    EXPECT_LT(gap, 1e-5);
  }
  return length;
}

// Dijkstra's distances from a vertex, among points that divide each edge into
// `parts` and are joined across every face. They near the truth from above.
std::vector<double> SteinerDistances(const Mesh& mesh, int from, int parts) {
  std::vector<Vec3> points = mesh.positions;
  std::vector<std::vector<int>> on_face(mesh.triangles.size());
  std::map<std::pair<uint32_t, uint32_t>, int> first_on_edge;
  for (size_t face = 0; face < on_face.size(); ++face) {
    for (int i = 0; i < 3; ++i) {
      const auto [a, b] = std::minmax(mesh.triangles[face][i],
                                      mesh.triangles[face][(i + 1) % 3]);
      const auto [entry, added] =
          first_on_edge.emplace(std::pair(a, b), points.size());
      on_face[face].push_back(static_cast<int>(mesh.triangles[face][i]));
      for (int k = 1; k < parts; ++k) {
        if (added) {
          points.push_back(
              Lerp(points[a], points[b], static_cast<float>(k) / parts));
        }
        on_face[face].push_back(entry->second + k - 1);
      }
    }
  }
  std::vector<std::vector<size_t>> faces_of(points.size());
  for (size_t face = 0; face < on_face.size(); ++face) {
    for (const int point : on_face[face]) faces_of[point].push_back(face);
  }
  std::vector<double> distances(points.size(), kInfinity);
  std::priority_queue<std::pair<double, int>> queue;
  distances[from] = 0;
  for (queue.emplace(0, from); !queue.empty();) {
    const auto [negated, at] = queue.top();
    queue.pop();
    if (-negated > distances[at]) continue;
    for (const size_t face : faces_of[at]) {
      for (const int next : on_face[face]) {
        const double distance = Distance(points[at], points[next]) - negated;
        if (distance >= distances[next]) continue;
        distances[next] = distance;
        queue.emplace(-distance, next);
      }
    }
  }
  return distances;
}

void ExpectRoutesMatchTheirTwins(const Surface& surface, size_t targets) {
  const Mesh& mesh = *surface.mesh();
  const std::vector<double> fine = SteinerDistances(mesh, 0, 10);
  const std::vector<double> by_edges = SteinerDistances(mesh, 0, 1);
  for (size_t i = 1; i <= targets; ++i) {
    const size_t vertex = i * (mesh.positions.size() - 1) / targets;
    SCOPED_TRACE(vertex);
    const Vec3 a = mesh.positions[0], b = mesh.positions[vertex];
    const double shortest = CheckedLength(surface, a, b, kShortest);
    EXPECT_LE(shortest, fine[vertex] * (1 + 1e-6));
    EXPECT_GT(shortest, fine[vertex] * 0.99);
    EXPECT_NEAR(CheckedLength(surface, b, a, kShortest), shortest, 1e-7);
    EXPECT_NEAR(CheckedLength(surface, a, b, kEdges), by_edges[vertex], 1e-5);
  }
}

TEST(Routes, OnASphereTheShortestIsAGreatCircle) {
  for (const char* route : {"shortest", "cutting_plane"}) {
    TestWorld world =
        Ride(Over("sphere: {radius: 2}", "[9, 0, 0], [-1, 1, 1]", route),
             "duration: 1");
    EXPECT_NEAR(PathOf(world)->length(), 2 * std::acos(-1 / std::sqrt(3)),
                2e-5);
    world.Step(23);
    const Affine pose = world.Pose("cart");
    EXPECT_TRUE(Near(pose.y * 2, pose.origin, 3e-5));
    EXPECT_TRUE(Near(pose.x, Normalized(Vec3{0, -1, 1}), 1e-5));
  }
  EXPECT_NEAR(LengthOver("sphere: {radius: 1}", "[0, 1, 0], [0, -1, 0]"),
              kTurn / 2, 2e-5);
}

TEST(Routes, TheSpiderTakesFiveFacesToTheFly) {
  // Dudeney's room, in which the straight way over the ceiling is 42 long.
  const char* room = "box: {size: [30, 12, 12]}";
  const char* ends = "[-15, 5, 0], [15, -5, 0]";
  EXPECT_NEAR(LengthOver(room, ends), 40, 1e-9);
  EXPECT_NEAR(LengthOver(room, ends, "cutting_plane"), 42, 1e-9);
  EXPECT_NEAR(LengthOver(room, "[-20, -9, -9], [20, 9, 9]", "edges"), 54, 1e-9);
  EXPECT_NEAR(LengthOver(room, "[-15, 3, 2], [15, 2, 3]", "edges"), 40, 1e-9);
}

TEST(Routes, OverABoxUpIsEachFacesNormal) {
  TestWorld world =
      Ride(Over("box: {size: 2}", "[0, 5, 0], [5, 0, 0]"), "progress: 0.49");
  EXPECT_TRUE(Near(world.Pose("cart").y, {0, 1, 0}, 1e-6));
  Must(world.Set("cart.follow.progress", "0.51"));
  EXPECT_TRUE(Near(world.Pose("cart").y, {1, 0, 0}, 1e-6));
  EXPECT_TRUE(Near(world.Pose("cart").z, {0, -1, 0}, 1e-6));
}

TEST(Routes, OnACylinderAndACapsuleTheyUnroll) {
  for (const char* shape : {"cylinder: {radius: 1, length: 6}",
                            "capsule: {radius: 1, length: 6}"}) {
    TestWorld world =
        Ride(Over(shape, "[3, -1, 0], [-1, 1, 1]"), "progress: 0.4");
    EXPECT_NEAR(PathOf(world)->length() / std::hypot(3 * kTurn / 8, 2), 1,
                2e-4);
    const Affine pose = world.Pose("cart");
    EXPECT_NEAR(pose.origin.y, -0.2, 1e-3);
    EXPECT_TRUE(Near(pose.y, {pose.origin.x, 0, pose.origin.z}, 1e-3));
  }
  // Over the rim, and over the round end.
  EXPECT_NEAR(
      LengthOver("cylinder: {radius: 1, length: 2}", "[0, 5, 0], [3, 0, 1]"), 2,
      2e-4);
  EXPECT_NEAR(
      LengthOver("capsule: {radius: 1, length: 2}", "[1, 2, 0], [-1, 2, 1]") /
          (kTurn / 4),
      1, 5e-4);
}

TEST(Routes, OnAFlatGridTheyAreStraightOrAlongItsLines) {
  const char* grid = "grid: {size: 8, resolution: 9}";
  for (const char* route : {"shortest", "cutting_plane"}) {
    EXPECT_NEAR(LengthOver(grid, "[-4, 1, 4], [4, 1, -4]", route),
                std::hypot(8, 8), 1e-9);
    EXPECT_NEAR(LengthOver(grid, "[-3.25, 1, 0.5], [2.5, -1, 3.75]", route),
                std::hypot(5.75, 3.25), 1e-9);
    EXPECT_NEAR(LengthOver(grid, "[-9, 0, 1], [9, 0, 1]", route), 8, 1e-9);
  }
  EXPECT_NEAR(LengthOver(grid, "[-4, 0, 4], [4, 0, -4]", "edges"), 16, 1e-9);
  EXPECT_NEAR(LengthOver(grid, "[0.25, 0, 0], [0.75, 0, 0]", "edges"), 0.5,
              1e-9);
  const auto triangle = MakePath(
      Over("plane: {}", "[0, 1, 0], [3, 2, 0], [0, 3, 4]") + ", closed: true");
  EXPECT_NEAR(triangle->length(), 12, 1e-9);
}

TEST(Routes, TheyBendRoundACornerAndCrossSeamsOfSplitVertices) {
  // An L of three squares that share no vertex.
  const char* ell =
      "mesh: {vertices: [[0, 0, 0], [0, 0, 1], [1, 0, 1], [1, 0, 0], "
      "[1, 0, 0], [1, 0, 1], [2, 0, 1], [2, 0, 0], [0, 0, 1], [0, 0, 2], "
      "[1, 0, 2], [1, 0, 1]], triangles: [0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7, "
      "8, 9, 10, 8, 10, 11]}";
  const char* ends = "[2, 0, 0.5], [0.5, 0, 2]";
  EXPECT_NEAR(LengthOver(ell, ends), 2 * std::hypot(1, 0.5), 1e-9);
  EXPECT_TRUE(Fails(LoadRide(Over(ell, ends, "cutting_plane"), ""),
                    {"curve.route", "from point 0 to point 1"}));
}

TEST(Routes, PointsOnSeparatePiecesAreAnError) {
  const char* islands =
      "mesh: {vertices: [[0, 0, 0], [0, 0, 1], [1, 0, 0], [5, 0, 0], "
      "[5, 0, 1], [6, 0, 0]], triangles: [0, 1, 2, 3, 4, 5]}";
  for (const char* route : {"shortest", "edges", "cutting_plane"}) {
    EXPECT_TRUE(Fails(
        LoadRide(Over(islands, "[0, 0, 0], [1, 0, 0], [6, 0, 0]", route), ""),
        {"curve.points[2]", "not connected", "point 1"}));
  }
}

TEST(Routes, OnRoughGroundTheyMatchTheirSlowTwins) {
  Mesh ground = MakeGrid({6, 6}, 9, 9);
  for (Vec3& p : ground.positions) {
    p.y = std::sin(2.1F * p.x) * std::cos(1.7F * p.z + p.x);
  }
  ExpectRoutesMatchTheirTwins(Surface(std::make_shared<Mesh>(ground)), 20);
}

TEST(Routes, TheSearchForFineMeshesNearsTheExactOneForLessWork) {
  Mesh hills = MakeGrid({10, 10}, 40, 40);
  for (Vec3& p : hills.positions) {
    p.y = std::sin(1.3F * p.x) * std::cos(p.z + 0.3F * p.x);
  }
  const ConnectedMesh mesh(hills);
  const auto length_of = [](const std::vector<MeshPoint>& route) {
    double length = 0;
    for (size_t i = 1; i < route.size(); ++i) {
      length += Distance(route[i - 1].position, route[i].position);
    }
    return length;
  };
  for (const double z : {-4.7, -2.1, 0.4, 3.3, 4.9}) {
    const MeshPoint from = mesh.Nearest({-4.8, 0, z});
    const MeshPoint to = mesh.Nearest({4.6, 0, -z});
    int64_t exact_left = 1'000'000, left = exact_left;
    const double exact = length_of(ShortestRoute(mesh, from, to, exact_left));
    std::vector<MeshPoint> route = NearlyShortestRoute(mesh, from, to, left);
    EXPECT_GT(left, exact_left);
    const double rough = length_of(route);
    EXPECT_GT(rough, exact * (1 + 1e-7));
    EXPECT_LT(rough, exact * 1.005);

    int64_t one_step = 1;
    Shorten(mesh, route, one_step);
    EXPECT_EQ(length_of(route), rough);
    Shorten(mesh, route, left);
    EXPECT_NEAR(length_of(route), exact, 1e-6);
  }

  int64_t too_little = 100;
  EXPECT_TRUE(ShortestRoute(mesh, mesh.Vertex(0), mesh.Vertex(1599), too_little)
                  .empty());
}

TEST(Routes, OnRealMeshesTheyMatchTheirSlowTwins) {
  KINEMA_REFERENCE_FOLDER_OR_SKIP(folder);
  for (const char* name :
       {"spot_control_mesh.obj", "spot_triangulated.obj", "torus.obj"}) {
    SCOPED_TRACE(name);
    TestWorld world = Must(TestWorld::FromText(
        "nodes: [{name: a, shape: {mesh: {file: a.obj}}}]",
        {{"a.obj", *ReadFile(folder / "data/obj" / name)}}));
    ExpectRoutesMatchTheirTwins(*world.world().model().node(1).shape->surface,
                                8);
  }
}

TEST(Routes, AFollowerOnAFileKeepsItsSpeedAndTurnsSmoothly) {
  KINEMA_REFERENCE_FOLDER_OR_SKIP(folder);
  double shortest = 0;
  for (const char* route : {"shortest", "cutting_plane"}) {
    TestWorld world = Must(TestWorld::FromText(
        fmt::format(
            "nodes: [{{name: rail, shape: {{curve: {{{}}}}}}}, {{name: "
            "cart, follow: {{curve: rail, duration: 4}}}}]",
            Over("mesh: {file: a.obj}", "[1, 0, 0.3], [-1, 0.2, 0.6]", route)),
        {{"a.obj", *ReadFile(folder / "data/obj/spot_triangulated.obj")}}));
    const double length = PathOf(world)->length();
    EXPECT_GE(length, shortest);
    shortest = length;
    for (int i = 0; i < 240; ++i) {
      const Affine last = world.Pose("cart");
      world.Step();
      const Affine pose = world.Pose("cart");
      ASSERT_NEAR(Distance(pose.origin, last.origin) * 240 / length, 1, 0.02);
      ASSERT_GT(Dot(pose.y, last.y), std::cos(0.1));
      ASSERT_GT(Dot(pose.z, last.z), std::cos(0.2));
    }
  }
}

}  // namespace
}  // namespace kinema::test
