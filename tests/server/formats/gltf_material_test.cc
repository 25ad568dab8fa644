#include <string>

#include "server/formats/image.h"
#include "tests/server/formats/gltf_builder.h"
#include "tests/server/formats/models.h"

namespace kinema::formats {
namespace {

// Textures 0 to 3 show a PNG in the buffer, a JPEG in a data URI, a side file
// and the PNG again.
ModelFile ReadWithMaterial(const std::string& members, MemoryFiles side = {}) {
  const std::string glb = GltfBuilder().Corners().View(Png()).Glb(
      Showing(R"("attributes": {"POSITION": 0}, "material": 0)") +
      R"(, "materials": [{)" + members + R"(}],
      "samplers": [{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}],
      "textures": [{"source": 0}, {"source": 1}, {"source": 2},
                   {"source": 0, "sampler": 0}],
      "images": [{"bufferView": 1}, {"uri": ")" +
      DataUri(Jpeg()) + R"("}, {"uri": "side.png"}])");
  return Must(Read("a.glb", glb, side));
}

Material MaterialOf(const ModelFile& model) {
  return model.rig.parts.at(0).runs.at(0).material;
}

TEST(GltfMaterials, HaveTheSpecificationsDefaults) {
  const Material material = MaterialOf(ReadWithMaterial(""));
  EXPECT_NEAR(material.color.g, 1, 1e-6);
  EXPECT_EQ(material.metallic, 1);
  EXPECT_EQ(material.roughness, 1);
  EXPECT_EQ(material.emissive, Color{});
  EXPECT_EQ(material.alpha_mode, AlphaMode::kOpaque);
  EXPECT_FALSE(material.double_sided || material.unlit);
}

TEST(GltfMaterials, TurnLinearFactorsIntoSrgb) {
  const Material material = MaterialOf(ReadWithMaterial(R"(
      "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0, 1, 0.5],
                               "metallicFactor": 0, "roughnessFactor": 0.25},
      "emissiveFactor": [0, 0.214041, 0], "alphaMode": "MASK",
      "alphaCutoff": 0.75, "doubleSided": true,
      "extensions": {"KHR_materials_unlit": {}})"));
  EXPECT_NEAR(material.color.r, 0.735357, 1e-5);
  EXPECT_EQ(material.color.a, 0.5F);
  EXPECT_NEAR(material.emissive.g, 0.5, 1e-5);
  EXPECT_EQ(material.metallic, 0);
  EXPECT_EQ(material.roughness, 0.25F);
  EXPECT_EQ(material.alpha_mode, AlphaMode::kMask);
  EXPECT_EQ(material.alpha_cutoff, 0.75F);
  EXPECT_TRUE(material.double_sided && material.unlit);
}

TEST(GltfMaterials, TakeImagesFromBuffersDataUrisAndSideFiles) {
  MemoryFiles side;
  side.files["side.png"] = Png(8, 8);
  const ModelFile model = ReadWithMaterial(R"(
      "pbrMetallicRoughness": {"baseColorTexture": {"index": 0},
                               "metallicRoughnessTexture": {"index": 1}},
      "normalTexture": {"index": 2, "scale": 2},
      "occlusionTexture": {"index": 3, "strength": 0.5, "texCoord": 1})",
                                           side);
  ASSERT_THAT(model.warnings, IsEmpty());
  const Material material = MaterialOf(model);
  EXPECT_EQ(material.color_texture.image->data, Png());
  EXPECT_EQ(material.color_texture.wrap_u, Wrap::kRepeat);
  EXPECT_EQ(material.metallic_roughness_texture.image->media_type,
            "image/jpeg");
  EXPECT_EQ(material.normal_texture.image->data, Png(8, 8));
  EXPECT_EQ(material.normal_texture.strength, 2);
  const Texture& occlusion = material.occlusion_texture;
  EXPECT_EQ(occlusion.image, material.color_texture.image);
  EXPECT_EQ(occlusion.strength, 0.5F);
  EXPECT_EQ(occlusion.wrap_u, Wrap::kClamp);
  EXPECT_EQ(occlusion.wrap_v, Wrap::kMirror);
  EXPECT_TRUE(occlusion.nearest && occlusion.second_uvs);
}

TEST(GltfMaterials, TransformTextures) {
  const Texture texture = MaterialOf(ReadWithMaterial(R"(
      "emissiveTexture": {"index": 0, "extensions": {"KHR_texture_transform":
        {"offset": [0, 1], "rotation": 1.5707963, "scale": [2, 3],
         "texCoord": 1}}})"))
                              .emissive_texture;
  const auto [u, v, origin] = texture.transform.value();
  EXPECT_TRUE(Near(Vec3{u.x, u.y, 0}, {0, -2, 0}, 1e-5F));
  EXPECT_TRUE(Near(Vec3{v.x, v.y, 0}, {3, 0, 0}, 1e-5F));
  EXPECT_EQ(origin, (Vec2{0, 1}));
  EXPECT_TRUE(texture.second_uvs);
}

TEST(GltfMaterials, KeepTheDiffuseOfSpecularGlossiness) {
  const Material material = MaterialOf(ReadWithMaterial(R"("extensions":
      {"KHR_materials_pbrSpecularGlossiness":
        {"diffuseTexture": {"index": 0}, "glossinessFactor": 0.75}})"));
  EXPECT_NE(material.color_texture.image, nullptr);
  EXPECT_NEAR(material.color.r, 1, 1e-6);
  EXPECT_EQ(material.metallic, 0);
  EXPECT_EQ(material.roughness, 0.25F);
}

TEST(GltfMaterials, DoWithoutAMissingImage) {
  const ModelFile model = ReadWithMaterial(
      R"("emissiveTexture": {"index": 2}, "emissiveFactor": [1, 1, 1])");
  EXPECT_TRUE(Warns(model, {"textures[2]", "side.png", "no such file"}));
  EXPECT_EQ(MaterialOf(model).emissive, Color{});
}

TEST(Images, MustBeWholePngsOrJpegsOfASaneSize) {
  EXPECT_EQ(Must(ReadImage(Png(16384, 1)))->media_type, "image/png");
  EXPECT_TRUE(Fails(ReadImage("GIF89a"), {"neither PNG nor JPEG"}));
  EXPECT_TRUE(Fails(ReadImage(Png(1, 16385)), {"1 by 16385"}));
  EXPECT_TRUE(Fails(ReadImage(Png().substr(0, 44)), {"cut off"}));
  EXPECT_TRUE(Fails(ReadImage(Jpeg().substr(0, 15)), {"cut off"}));
}

}  // namespace
}  // namespace kinema::formats
