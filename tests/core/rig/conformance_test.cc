// Real glTF and BVH files, played through the scene loader, against the poses
// that another evaluator found for them.

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/base/status.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"
#include "tests/support/files.h"
#include "tests/support/matchers.h"
#include "tests/support/scenes.h"

namespace kinema::test {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr float kShareOfSize = 1e-3F;

Vec3 ToVec3(const Json& numbers) {
  return {numbers[0], numbers[1], numbers[2]};
}

// The longest side of the box round all that a sample lists.
float SizeOf(const Json& sample) {
  Bounds bounds;
  for (const Json& joint : sample["joints"]) bounds.Grow(ToVec3(joint));
  if (sample.contains("mesh")) {
    bounds.Grow({ToVec3(sample["mesh"]["min"]), ToVec3(sample["mesh"]["max"])});
  }
  return bounds.size()[LargestAxis(bounds.size())];
}

// The model after a few steps that end at `time`.
TestWorld PlayTo(const fs::path& model, const Json& clip, double time,
                 std::vector<std::string> overrides = {}) {
  constexpr int kSteps = 7;
  if (!clip.is_null()) overrides.push_back("nodes[0].play.clip=" + clip.dump());
  if (time > 0) overrides.push_back(fmt::format("rate={}", kSteps / time));
  TestWorld world = Must(TestWorld::FromFile(model, overrides));
  if (time > 0) world.Step(kSteps);
  return world;
}

SkeletonDrawable LookAtModel(TestWorld& world) {
  const NodeFrame frame =
      world.Look(world.world().model().node(1).name, {.vertices = true});
  EXPECT_EQ(frame.world, Affine());
  return std::get<SkeletonDrawable>(frame.drawables.at(0).kind);
}

void ExpectJoints(const SkeletonDrawable& posed, const Json& expected,
                  bool from_root, float tolerance) {
  const NameList& names = posed.rig->skeleton.names;
  ASSERT_EQ(names.size(), expected.size());
  const Vec3 shift =
      from_root ? ToVec3(expected.at(names[0])) - posed.joints[0].origin
                : Vec3();
  for (int joint = 0; joint < names.size(); ++joint) {
    ASSERT_TRUE(expected.contains(names[joint])) << names[joint];
    ASSERT_TRUE(Near(posed.joints[joint].origin + shift,
                     ToVec3(expected[names[joint]]), tolerance))
        << names[joint];
  }
}

void ExpectMesh(const SkeletonDrawable& posed, const Json& expected,
                bool all_parts, float tolerance) {
  std::vector<Vec3> points;
  std::span<const Vec3> left = posed.vertices.positions;
  for (const RigPart& part : posed.rig->parts) {
    const std::span<const Vec3> own = left.first(part.mesh->positions.size());
    left = left.subspan(own.size());
    if (all_parts || part.skin || !part.mesh->morph_targets.empty()) {
      points.insert(points.end(), own.begin(), own.end());
    }
  }
  ASSERT_EQ(points.size(), expected["vertices"].get<size_t>());
  Vec3 centroid;
  for (const Vec3 p : points) centroid += p / static_cast<float>(points.size());
  const Bounds bounds = BoundsOf(points);
  EXPECT_TRUE(Near(bounds.min, ToVec3(expected["min"]), tolerance));
  EXPECT_TRUE(Near(bounds.max, ToVec3(expected["max"]), tolerance));
  EXPECT_TRUE(Near(centroid, ToVec3(expected["centroid"]), tolerance));
}

void ExpectSample(const fs::path& model, const Json& expected,
                  const Json& sample) {
  SCOPED_TRACE("at " + sample["time"].dump());
  const float tolerance = kShareOfSize * SizeOf(sample);
  // Where position channels add to OFFSET, the root's meaning is in doubt.
  const bool adds = expected.value("position_channels", "") == "relative";
  TestWorld world = PlayTo(model, expected["clip"], sample["time"]);
  const SkeletonDrawable posed = LookAtModel(world);
  ExpectJoints(posed, sample["joints"], adds, tolerance);
  if (sample.contains("mesh")) {
    ExpectMesh(posed, sample["mesh"], expected["mesh_scope"] == "all",
               tolerance);
  }
  if (!sample.contains("joints_other_convention")) return;
  SCOPED_TRACE("with the other meaning of position channels");
  TestWorld other = PlayTo(model, expected["clip"], sample["time"],
                           {fmt::format("nodes[0].model.position_channels={}",
                                        adds ? "replace" : "add")});
  ExpectJoints(LookAtModel(other), sample["joints_other_convention"], adds,
               tolerance);
}

void ExpectModel(const fs::path& model) {
  for (int clip = 0;; ++clip) {
    const std::string path =
        fmt::format("{}{}.expected.json", model.string(),
                    clip == 0 ? "" : fmt::format(".clip{}", clip));
    SCOPED_TRACE(path);
    const std::optional<std::string> text = ReadFile(path);
    if (!text) {
      EXPECT_GT(clip, 0) << "the model has no expected values";
      return;
    }
    const Json expected = Json::parse(*text);
    EXPECT_FALSE(expected["samples"].empty());
    for (const Json& sample : expected["samples"]) {
      EXPECT_NO_THROW(ExpectSample(model, expected, sample));
    }
  }
}

void ExpectModelsUnder(const fs::path& folder) {
  int models = 0;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    const fs::path& path = entry.path();
    const fs::path suffix = path.extension();
    if (suffix != ".gltf" && suffix != ".glb" && suffix != ".bvh") continue;
    ExpectModel(path);
    ++models;
  }
  EXPECT_GT(models, 0);
  testing::Test::RecordProperty("models", models);
}

TEST(Conformance, EveryGltfFileMatchesItsExpectedValues) {
  KINEMA_REFERENCE_FOLDER_OR_SKIP(folder);
  ExpectModelsUnder(folder / "data/gltf");
}

TEST(Conformance, EveryBvhFileMatchesItsExpectedValues) {
  KINEMA_REFERENCE_FOLDER_OR_SKIP(folder);
  ExpectModelsUnder(folder / "data/bvh");
}

}  // namespace
}  // namespace kinema::test
