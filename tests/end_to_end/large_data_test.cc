// Scenes, assets and frames beyond gRPC's default limit for a message.

#include <algorithm>
#include <string>

#include "fmt/core.h"
#include "tests/end_to_end/kinema_fixture.h"

namespace kinema::test {
namespace {

constexpr size_t kDefaultLimit = 4 << 20;

using LargeData = KinemaTest;

TEST_F(LargeData, AScene) {
  // `check` gets the scene back, so the reply is as large.
  Write("large.yaml", "description: " + std::string(kDefaultLimit + 1, 'a') +
                          "\nnodes: [{name: last, position: [1, 2, 3]}]");
  EXPECT_EQ(Output({"check", "large.yaml"}), "large.yaml: ok, 1 node\n");
  EXPECT_TRUE(
      Near(Frame({"run", "large.yaml"}).at("nodes").at("last").at("position"),
           {1, 2, 3}));
}

TEST_F(LargeData, AnAssetArrivesWholeAndInOrder) {
  constexpr int kTriangles = 20000;
  std::string mesh;
  for (int i = 0; i < kTriangles; ++i) {
    mesh += fmt::format(
        "v {0} 0 0\nv {0} 1 0\nv {0} 0 1\nf -3 -2 -1\n#{1:300}\n", i, "");
  }
  ASSERT_GT(mesh.size(), kDefaultLimit);
  Write("large.obj", mesh);
  const Json points =
      Frame({"run", "large.obj"}).at("nodes").at("large").at("points");
  ASSERT_EQ(points.size(), 3 * kTriangles);
  for (size_t i = 0; i < points.size(); ++i) ASSERT_EQ(points[i][0], i / 3);
}

TEST_F(LargeData, AFrameInAReplyAndOnAStream) {
  constexpr size_t kCount = 400000;
  static_assert(kCount * 3 * sizeof(float) > kDefaultLimit);
  Write("cloud.yaml", fmt::format(R"(nodes:
  - {{name: cloud, shape: {{box: {{}}}}, particles: {{count: {}}}}})",
                                  kCount));
  StartServer();
  Output({"create", "cloud.yaml"});
  const std::string stepped = Output({"step", "cloud", "--json"});
  // One for each point, their list, the position and the rotation.
  EXPECT_EQ(std::ranges::count(stepped, '['), kCount + 3);
  EXPECT_TRUE(Output({"watch", "cloud", "--json", "--frames=1"}) == stepped);
}

TEST_F(LargeData, AModelMayLackMoreFilesThanADefaultTrailerHolds) {
  constexpr int kLibraries = 300;
  std::string mesh = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
  for (int i = 0; i < kLibraries; ++i) {
    const std::string name = fmt::format("materials/library_{:040}.mtl", i);
    Write(name, fmt::format("newmtl m{}\nKd 1 0 0\n", i));
    mesh += "mtllib " + name + "\n";
  }
  Write("many.obj", mesh);
  EXPECT_EQ(Output({"check", "many.obj"}), "many.obj: ok, 1 node\n");
}

}  // namespace
}  // namespace kinema::test
