// What docs/formats.md says of the files that scripts/make_humanoid.py writes.

#include <algorithm>
#include <string>
#include <vector>

#include "tests/server/formats/models.h"

namespace kinema::formats {
namespace {

ModelFile Asset(const std::string& name) {
  ModelFile model = Must(ReadFromDisk("examples/assets/" + name));
  EXPECT_THAT(model.warnings, IsEmpty());
  return model;
}

Vec3 PlaceOf(const ModelFile& model, const ClipKeys& clip, const char* joint,
             size_t key) {
  const int index = model.rig.skeleton.names.Find(joint).value();
  return JointsAtKey(model, clip, key)[index].origin;
}

TEST(ExampleAssets, TheHumanoidStandsOnTheGround) {
  const ModelFile model = Asset("humanoid.glb");
  const Bounds bounds = BoundsOf(FirstMesh(model).positions);
  EXPECT_NEAR(bounds.min.y, 0, 0.001);
  EXPECT_NEAR(bounds.max.y, 1.76, 0.005);
  EXPECT_THAT(model.rig.morph_names, ElementsAre("smile", "blink"));
  EXPECT_NE(model.rig.parts[0].runs[0].material.color_texture.image, nullptr);
}

TEST(ExampleAssets, TheClipsEndAsTheyStart) {
  std::vector<std::string> names;
  for (const ClipKeys& clip : Asset("humanoid.glb").clips) {
    names.push_back(clip.name);
    for (const Channel& channel : clip.channels) {
      const std::vector<float>& values = channel.values;
      EXPECT_TRUE(std::equal(values.end() - channel.width(), values.end(),
                             values.begin()));
    }
  }
  EXPECT_THAT(names, ElementsAre("idle", "walk", "run"));
}

TEST(ExampleAssets, APlantedFootMovesBackAtTheGroundSpeed) {
  const ModelFile model = Asset("humanoid.glb");
  for (const auto& [index, speed] :
       {std::pair(0, 0.0F), {1, 1.25F}, {2, 3.0F}}) {
    const ClipKeys& clip = model.clips.at(index);
    const std::vector<float>& times = *clip.channels[0].times;
    const Vec3 planted = PlaceOf(model, clip, "LeftToes", 4);
    EXPECT_NEAR(planted.y, 0.02, 0.001) << clip.name;
    for (size_t key = 5; key <= 14; ++key) {
      const Vec3 travel = {0, 0, -speed * (times[key] - times[4])};
      EXPECT_TRUE(
          Near(PlaceOf(model, clip, "LeftToes", key), planted + travel, 1e-3F))
          << clip.name << " " << key;
    }
  }
}

TEST(ExampleAssets, TheWaveFitsTheHumanoid) {
  const Skeleton body = Asset("humanoid.glb").rig.skeleton;
  const ModelFile wave = Asset("wave.bvh");
  const Skeleton& take = wave.rig.skeleton;
  for (int joint = 0; joint < take.size(); ++joint) {
    const Transform& rest =
        body.rest[body.names.Find(take.names[joint]).value()];
    EXPECT_TRUE(Near(take.rest[joint].position, rest.position, 1e-6F));
    EXPECT_EQ(rest.rotation, Quat{});
  }
  const ClipKeys& clip = wave.clips.at(0);
  EXPECT_LT(PlaceOf(wave, clip, "RightHand", 0).y, 1);
  EXPECT_GT(PlaceOf(wave, clip, "RightHand", 45).y, 1.5);
  EXPECT_NEAR(PlaceOf(wave, clip, "LeftFoot", 45).y, 0.08, 0.001);
}

TEST(ExampleAssets, TheBowlIsASolidThatFacesOutward) {
  const ModelFile model = Asset("bowl.obj");
  const Mesh& mesh = FirstMesh(model);
  EXPECT_TRUE(Near(BoundsOf(mesh.positions).size(), {2, 0.624F, 2}, 1e-3F));
  EXPECT_TRUE(IsClosed(mesh));
  float volume = 0;
  for (size_t i = 0; i < mesh.triangles.size(); ++i) {
    const auto [a, b, c] = mesh.Corners(i);
    volume += Dot(a, Cross(b, c)) / 6;
  }
  EXPECT_GT(volume, 0);
  EXPECT_EQ(model.rig.parts[0].runs.size(), 2);
}

}  // namespace
}  // namespace kinema::formats
