#include <cmath>
#include <string>

#include "fmt/core.h"
#include "tests/server/formats/gltf_builder.h"
#include "tests/server/formats/models.h"

namespace kinema::formats {
namespace {

using Interpolation = Channel::Interpolation;
using Path = Channel::Path;

// Accessor 1 has the times, and 2 is to have the values. Node 1 is joint 0, and
// its two morph weights follow those of node 0.
GltfBuilder Keyed(const std::vector<double>& times = {0.5, 2}) {
  return GltfBuilder().Corners().Floats("SCALAR", times);
}

std::string Moving(std::string_view path,
                   std::string_view interpolation = "LINEAR") {
  return fmt::format(R"(
      "nodes": [{{"mesh": 0}}, {{"mesh": 0, "children": [0]}}],
      "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}},
                   "targets": [{{"POSITION": 0}}, {{"POSITION": 0}}]}}]}}],
      "animations": [{{"name": "go",
        "samplers": [{{"input": 1, "output": 2, "interpolation": "{}"}}],
        "channels": [{{"sampler": 0, "target": {{"node": 1, "path": "{}"}}}}]}}])",
                     interpolation, path);
}

GltfBuilder TwoVectors() { return Keyed().Floats("VEC3", {1, 2, 3, 4, 5, 6}); }

TEST(GltfClips, KeepTheirKeys) {
  const ClipKeys clip =
      Must(TwoVectors().Read(Moving("translation"))).clips.at(0);
  EXPECT_EQ(clip.name, "go");
  EXPECT_EQ(clip.duration, 2);
  const Channel& channel = clip.channels.at(0);
  EXPECT_EQ(channel.path, Path::kPosition);
  EXPECT_EQ(channel.target, 0);
  EXPECT_EQ(channel.interpolation, Interpolation::kLinear);
  EXPECT_THAT(*channel.times, ElementsAre(0.5F, 2));
  EXPECT_THAT(channel.values, ElementsAre(1, 2, 3, 4, 5, 6));
}

TEST(GltfClips, AreLinearUnlessTheySayOtherwise) {
  const auto channel = [](const std::string& members) {
    return Must(TwoVectors().Read(members)).clips.at(0).channels.at(0);
  };
  const std::string stepped = Moving("scale", "STEP");
  EXPECT_EQ(channel(stepped).path, Path::kScale);
  EXPECT_EQ(channel(stepped).interpolation, Interpolation::kStep);
  EXPECT_EQ(channel(Replaced(stepped, "interpolation", "extras")).interpolation,
            Interpolation::kLinear);
}

TEST(GltfClips, NormaliseQuantisedRotations) {
  const Channel channel =
      Must(Keyed()
               .Add("VEC4", kInt8, {0, 90, 0, 90, 0, 0, 0, -128}, true)
               .Read(Moving("rotation")))
          .clips[0]
          .channels.at(0);
  EXPECT_NEAR(channel.values[1], std::sqrt(0.5), 1e-6);
  EXPECT_NEAR(channel.values[3], std::sqrt(0.5), 1e-6);
  EXPECT_EQ(RotationKey(channel, 1), (Quat{0, 0, 0, -1}));
}

TEST(GltfClips, LeaveCubicRotationsAndTheirTangentsAsWritten) {
  const Channel channel =
      Must(Keyed({1})
               .Floats("VEC4", {0, 0, 0, 0, 0, 0, 0, 2, 5, 0, 0, 0})
               .Read(Moving("rotation", "CUBICSPLINE")))
          .clips[0]
          .channels.at(0);
  EXPECT_EQ(channel.interpolation, Interpolation::kCubic);
  EXPECT_THAT(channel.values, ElementsAre(0, 0, 0, 0, 0, 0, 0, 2, 5, 0, 0, 0));
}

TEST(GltfClips, GiveEachMorphWeightAChannel) {
  const ClipKeys linear = Must(Keyed()
                                   .Add("SCALAR", kUint8, {0, 255, 51, 0}, true)
                                   .Read(Moving("weights")))
                              .clips[0];
  ASSERT_EQ(linear.channels.size(), 2);
  EXPECT_EQ(linear.channels[0].path, Path::kMorph);
  EXPECT_EQ(linear.channels[0].target, 2);
  EXPECT_EQ(linear.channels[1].target, 3);
  EXPECT_THAT(linear.channels[0].values, ElementsAre(0, 0.2F));
  EXPECT_THAT(linear.channels[1].values, ElementsAre(1, 0));

  // A key has all the in-tangents, then all the values, then the out-tangents.
  const ClipKeys cubic =
      Must(Keyed()
               .Floats("SCALAR", {1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6})
               .Read(Moving("weights", "CUBICSPLINE")))
          .clips[0];
  EXPECT_THAT(cubic.channels.at(1).values, ElementsAre(-1, -2, -3, -4, -5, -6));
}

TEST(GltfClips, LeaveOutChannelsWithNothingToMove) {
  const std::string members = Moving("translation");
  for (const std::string& idle :
       {Replaced(members, R"("node": 1, )", ""), Moving("pointer")}) {
    const ModelFile model = Must(TwoVectors().Read(idle));
    EXPECT_THAT(model.clips.at(0).channels, IsEmpty());
    EXPECT_TRUE(Warns(model, {"animations[0]", "move no node"}));
  }
  EXPECT_TRUE(Warns(
      Must(TwoVectors().Read(Replaced(Moving("weights"), "targets", "extras"))),
      {"morph targets that do not exist"}));
  EXPECT_TRUE(Warns(Must(TwoVectors().Read(
                        Replaced(members, R"("channels": [)", R"("channels": [
          {"sampler": 0, "target": {"node": 1, "path": "translation"}}, )"))),
                    {"repeat"}));
}

TEST(GltfClips, NameTheSamplerThatIsWrong) {
  const auto at_times = [](const std::vector<double>& times) {
    return Keyed(times)
        .Floats("VEC3", {1, 2, 3, 4, 5, 6})
        .Read(Moving("scale"));
  };
  const char* const input = "animations[0].samplers[0].input";
  EXPECT_TRUE(at_times({1, 1}).ok());
  EXPECT_TRUE(Fails(at_times({2, 1}), {input, "goes back at key 1"}));
  EXPECT_TRUE(Fails(at_times({0, INFINITY}), {input, "not finite"}));
  EXPECT_TRUE(Fails(at_times({}), {input, "no keys"}));
  EXPECT_TRUE(Fails(TwoVectors().Read(Moving("scale", "CUBICSPLINE")),
                    {"samplers[0].output", "2 elements where 2 keys need 6"}));
  EXPECT_TRUE(Fails(TwoVectors().Read(Moving("scale", "SMOOTH")),
                    {"samplers[0].interpolation", "SMOOTH"}));
  EXPECT_TRUE(Fails(TwoVectors().Read(Replaced(
                        Moving("scale"), R"("sampler": 0)", R"("sampler": 1)")),
                    {"animations[0].channels[0]", "no samplers[1]"}));
}

}  // namespace
}  // namespace kinema::formats
