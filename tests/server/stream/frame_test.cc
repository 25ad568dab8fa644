#include <algorithm>
#include <map>
#include <string>

#include "gmock/gmock.h"
#include "tests/server/session/test_host.h"
#include "tests/support/files.h"

namespace kinema::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::IsEmpty;
using testing::Pointwise;

constexpr const char* kTriangle = R"(
nodes:
  - name: sail
    position: [0, 0, 5]
    shape: {mesh: {vertices: [[0, 0, 0], [1, 0, 0], [0, 1, 0]], triangles: [0, 1, 2]}}
)";

auto Floats(const std::vector<float>& expected) {
  return Pointwise(FloatNear(1e-5F), expected);
}

v1::Frame FrameOf(const std::string& yaml, const std::string& options = "") {
  TestHost test;
  test.Create(yaml);
  return test.Get("frame {" + options + "}").response().frame();
}

TEST(Frame, PlacesNodesInWorldSpace) {
  const v1::Frame frame = FrameOf(R"(
nodes:
  - {name: arm, position: [1, 0, 0], rotation: {euler_degrees: [0, 0, 90]}}
  - {name: hand, parent: arm, position: [2, 0, 0], scale: 3, visible: false}
  - {name: squash, scale: [1, 2, 1]}
  - {name: sheared, parent: squash, rotation: {euler_degrees: [0, 0, 45]}}
)");
  const v1::NodeFrame& hand = frame.nodes().at(1);
  EXPECT_EQ(hand.parent(), frame.nodes(0).id());
  EXPECT_THAT(hand.position(), Floats({1, 2, 0}));
  EXPECT_THAT(hand.rotation(), Floats({0, 0, 0.707107, 0.707107}));
  EXPECT_THAT(hand.scale(), Floats({3, 3, 3}));
  EXPECT_TRUE(hand.hidden());
  EXPECT_THAT(hand.matrix(), IsEmpty());
  EXPECT_THAT(frame.nodes(0).scale(), IsEmpty());
  EXPECT_THAT(frame.nodes().at(3).matrix(),
              Floats({0.707107, 1.414214, 0, -0.707107, 1.414214, 0, 0, 0, 1, 0,
                      0, 0}));
}

TEST(Frame, DrawsShapesWithTheirMaterialAndCopies) {
  const v1::Frame frame = FrameOf(R"(
nodes:
  - name: crates
    shape: {box: {size: [1, 2, 3]}}
    material: {color: [1, 0.5, 0], roughness: 0.25}
    copies: {count: [2, 1, 1], spacing: 4}
)");
  const v1::Drawable& drawable = frame.nodes().at(0).drawables().at(0);
  EXPECT_EQ(drawable.shape().kind(), v1::SHAPE_KIND_BOX);
  EXPECT_THAT(drawable.shape().size(), ElementsAre(1, 2, 3));
  EXPECT_THAT(drawable.appearance().color(), Floats({1, 0.5, 0, 1}));
  EXPECT_EQ(drawable.appearance().roughness(), 0.25);
  EXPECT_THAT(drawable.instances().positions(), ElementsAre(0, 0, 0, 4, 0, 0));
  EXPECT_THAT(drawable.instances().rotations(),
              ElementsAre(0, 0, 0, 1, 0, 0, 0, 1));
}

TEST(Frame, DrawsPointsWithTheirSignals) {
  const v1::Frame frame = FrameOf(R"(
nodes:
  - name: sparks
    position: [1, 2, 3]
    particles: {count: 2, radius: 0.5, color_over_life: ["#ff8000", "#000000"], lifetime: 1}
)");
  const v1::NodeFrame& node = frame.nodes().at(0);
  const v1::PointsDrawable& points = node.drawables().at(0).points();
  EXPECT_THAT(points.positions(), ElementsAre(1, 2, 3, 1, 2, 3));
  EXPECT_EQ(points.radii().at(0), 0.5);
  EXPECT_THAT(points.colors(), ElementsAre('\xff', '\x80', 0, '\xff', '\xff',
                                           '\x80', 0, '\xff'));
  EXPECT_NE(points.ids().at(0), points.ids().at(1));
  EXPECT_EQ(node.signals().at("count"), 2);
}

TEST(Frame, HasVerticesAndTheHashOnlyWhenAsked) {
  const v1::Frame plain = FrameOf(kTriangle);
  const v1::MeshDrawable& mesh = plain.nodes().at(0).drawables().at(0).mesh();
  EXPECT_FALSE(mesh.has_vertices());
  EXPECT_EQ(plain.hash(), "");
  const v1::Resource& resource = plain.resources().at(0);
  EXPECT_EQ(resource.id(), mesh.geometry());
  EXPECT_THAT(resource.geometry().positions(),
              ElementsAre(0, 0, 0, 1, 0, 0, 0, 1, 0));
  EXPECT_THAT(resource.geometry().triangles(), ElementsAre(0, 1, 2));

  const v1::Frame full = FrameOf(kTriangle, "vertices: true hash: true");
  EXPECT_THAT(
      full.nodes().at(0).drawables().at(0).mesh().vertices().positions(),
      ElementsAre(0, 0, 5, 1, 0, 5, 0, 1, 5));
  EXPECT_THAT(full.hash(), testing::MatchesRegex("[0-9a-f]{16}"));
}

TEST(Frame, DrawsAVolumeWithItsVelocitiesOnlyWhenAsked) {
  constexpr const char* kFire = R"(
nodes:
  - name: air
    shape: {box: {size: [1, 0.75, 0.5]}}
    gas: {spacing: 0.25, fire: {colors: [[0, 0, 0], [1, 0.5, 0]]}}
)";
  const v1::VolumeDrawable volume =
      FrameOf(kFire).nodes().at(0).drawables().at(0).volume();
  EXPECT_THAT(volume.resolution(), ElementsAre(4, 3, 2));
  EXPECT_THAT(volume.size(), Floats({1, 0.75, 0.5}));
  EXPECT_EQ(volume.density_size(), 24);
  EXPECT_EQ(volume.heat_size(), 24);
  EXPECT_THAT(volume.heat_colors(), Floats({0, 0, 0, 1, 0.5, 0}));
  EXPECT_THAT(volume.velocities(), IsEmpty());
  EXPECT_EQ(FrameOf(kFire, "vertices: true")
                .nodes()
                .at(0)
                .drawables()
                .at(0)
                .volume()
                .velocities_size(),
            72);
}

TEST(Frame, DrawsALiquidAsItsSurfaceOnlyWhenAsked) {
  constexpr const char* kDrop =
      "nodes: [{name: drop, shape: {box: {size: 0.1}}, liquid: {}}]";
  EXPECT_EQ(FrameOf(kDrop).nodes().at(0).drawables().at(0).points().ids_size(),
            8);
  const v1::Frame frame = FrameOf(kDrop, "surfaces: true");
  EXPECT_EQ(frame.nodes().at(0).drawables().at(0).mesh().geometry(),
            frame.resources().at(0).id());
  // Euler's formula for a closed surface without holes.
  const v1::Geometry& mesh = frame.resources(0).geometry();
  EXPECT_EQ(mesh.positions_size() / 3, 2 + mesh.triangles_size() / 6);
}

TEST(Frame, AStreamSendsAResourceOnceAndReleasesIt) {
  TestHost test;
  test.Create(kTriangle);
  const auto watcher = test.Watch();
  const uint64_t id = watcher->LastFrame().resources().at(0).id();
  test.Edit("edits {add {nodes {name: 'other'}}}").response();
  EXPECT_THAT(watcher->LastFrame().resources(), IsEmpty());
  EXPECT_EQ(test.Watch()->LastFrame().resources().at(0).id(), id);
  EXPECT_EQ(test.Get("frame {}").response().frame().resources().at(0).id(), id);

  // A watcher that misses the frames between still hears of both changes.
  watcher->Stall();
  test.Step().response();
  test.Edit("edits {remove {name: 'sail'}}").response();
  test.Edit("edits {add {nodes {name: 'sail' shape {grid {}}}}}").response();
  test.Step().response();
  watcher->Resume();
  test.executor.RunUntilIdle();
  EXPECT_THAT(watcher->LastFrame().released_resources(), ElementsAre(id));
  EXPECT_GT(watcher->LastFrame().resources().at(0).id(), id);
}

TEST(Frame, WatchersShareTheBytesOfANode) {
  TestHost test;
  test.Create("nodes: [{name: dust, particles: {count: 5000}}, {name: other}]");
  const auto all = test.Watch();
  const auto chosen =
      test.Watch("delivery: DELIVERY_EVERY frame {nodes: 'dust' hash: true}");
  test.Step().response();
  const auto longest_piece = [](const absl::Cord& message) {
    absl::string_view longest;
    for (const absl::string_view piece : message.Chunks()) {
      if (piece.size() > longest.size()) longest = piece;
    }
    EXPECT_GT(longest.size(), 5000 * 12);
    return static_cast<const void*>(longest.data());
  };
  EXPECT_EQ(longest_piece(all->bytes.back()),
            longest_piece(chosen->bytes.back()));
}

// Skins each vertex as a client would, from the pose and the resources alone.
std::vector<float> Skinned(const v1::Geometry& mesh, const v1::Skin& skin,
                           const v1::SkeletonDrawable& pose) {
  const auto apply = [](const auto& matrices, int index, Vec3 p) {
    const auto column = [&](int c) {
      const int at = 12 * index + 3 * c;
      return Vec3{matrices.at(at), matrices.at(at + 1), matrices.at(at + 2)};
    };
    return column(0) * p.x + column(1) * p.y + column(2) * p.z + column(3);
  };
  std::vector<float> positions;
  const int influences = static_cast<int>(mesh.influences());
  for (int v = 0; v < mesh.positions_size() / 3; ++v) {
    const Vec3 rest = {mesh.positions(3 * v), mesh.positions(3 * v + 1),
                       mesh.positions(3 * v + 2)};
    Vec3 sum = {0, 0, 0};
    for (int i = v * influences; i < (v + 1) * influences; ++i) {
      const int joint = static_cast<int>(mesh.skin_joints().at(i));
      sum = sum + apply(pose.joint_matrices(), skin.joints().at(joint),
                        apply(skin.inverse_bind_matrices(), joint, rest)) *
                      mesh.skin_weights().at(i);
    }
    positions.insert(positions.end(), {sum.x, sum.y, sum.z});
  }
  return positions;
}

TEST(Frame, APoseAndItsRigAreEnoughToSkinACharacter) {
  TestHost test;
  v1::UploadAssetRequest upload;
  upload.set_data(ReadFile("examples/assets/humanoid.glb").value());
  const std::string hash = Must(test.assets->Upload(upload)).sha256();
  Must(test.Create(FromText<v1::CreateSessionRequest>(
      "source {file: 'a.glb' assets {key: 'a.glb' value: '" + hash + "'}}")));
  const v1::Frame frame =
      test.Step("steps: 20 frame {vertices: true}").response().frame();
  std::map<uint64_t, v1::Resource> resources;
  for (const v1::Resource& one : frame.resources()) resources[one.id()] = one;

  const v1::SkeletonDrawable& pose =
      frame.nodes().at(0).drawables().at(0).skeleton();
  const v1::Rig& rig = resources.at(pose.rig()).rig();
  EXPECT_EQ(pose.joint_matrices_size(), 12 * rig.joints_size());
  std::vector<float> positions;
  for (const v1::RigPart& part : rig.parts()) {
    std::ranges::copy(
        Skinned(resources.at(part.geometry()).geometry(),
                rig.skins().at(static_cast<int>(part.skin())), pose),
        std::back_inserter(positions));
  }
  ASSERT_THAT(positions, testing::Not(IsEmpty()));
  EXPECT_THAT(pose.vertices().positions(),
              Pointwise(FloatNear(1e-4F), positions));
}

}  // namespace
}  // namespace kinema::test
