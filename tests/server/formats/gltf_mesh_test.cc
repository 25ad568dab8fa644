// Accessors, primitives, skins and morph targets.

#include <cmath>
#include <string>

#include "fmt/core.h"
#include "tests/server/formats/gltf_builder.h"
#include "tests/server/formats/models.h"

namespace kinema::formats {
namespace {

constexpr const char* kIndexed =
    R"("attributes": {"POSITION": 0}, "indices": 1)";

constexpr const char* kSkinned = R"(
    "nodes": [{"mesh": 0, "skin": 0}, {"children": [2]}, {}],
    "skins": [{"joints": [2, 1]}],
    "meshes": [{"primitives": [{"attributes":
        {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}]}])";

GltfBuilder Weighted(const std::vector<double>& weights) {
  return GltfBuilder()
      .Corners()
      .Add("VEC4", kUint8, {0, 1, 9, 9, 1, 0, 9, 9, 1, 0, 9, 9})
      .Floats("VEC4", weights);
}

GltfBuilder Weighted() {
  return Weighted({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
}

TEST(GltfAccessors, TakeTheirStrideFromTheView) {
  const ModelFile model = Must(
      GltfBuilder()
          .View("skip")
          .View(Pack(kFloat, {1, 2, 3, 0, 0, 2, 4, 5, 6, 0, 2, 0,  //
                              7, 8, 9, 2, 0, 0}),
                R"(, "byteStride": 24)")
          .Accessor(R"("bufferView": 1, "type": "VEC3", "componentType": 5126,
                       "count": 3)")
          .Accessor(R"("bufferView": 1, "type": "VEC3", "componentType": 5126,
                       "count": 3, "byteOffset": 12)")
          .Read(Showing(R"("attributes": {"POSITION": 0, "NORMAL": 1})")));
  EXPECT_THAT(FirstMesh(model).positions,
              ElementsAre(Vec3{1, 2, 3}, Vec3{4, 5, 6}, Vec3{7, 8, 9}));
  EXPECT_THAT(FirstMesh(model).normals,
              ElementsAre(Vec3{0, 0, 1}, Vec3{0, 1, 0}, Vec3{1, 0, 0}));
}

TEST(GltfAccessors, ScaleIntegersOnlyIfNormalised) {
  const auto point = [](Component component, const std::vector<double>& stored,
                        bool normalized) {
    return FirstMesh(Must(GltfBuilder()
                              .Add("VEC3", component, stored, normalized)
                              .Read(Showing())))
        .positions.at(0);
  };
  EXPECT_EQ(point(kInt8, {127, -127, -128}, true), (Vec3{1, -1, -1}));
  EXPECT_EQ(point(kUint8, {255, 51, 0}, true), (Vec3{1, 0.2F, 0}));
  EXPECT_EQ(point(kInt16, {32767, -32767, -32768}, true), (Vec3{1, -1, -1}));
  EXPECT_EQ(point(kUint16, {65535, 13107, 0}, true), (Vec3{1, 0.2F, 0}));
  EXPECT_EQ(point(kInt8, {127, -128, 3}, false), (Vec3{127, -128, 3}));
  EXPECT_EQ(point(kUint16, {65535, 0, 3}, false), (Vec3{65535, 0, 3}));
}

absl::StatusOr<ModelFile> ReadSparse(std::string_view base, double index) {
  return GltfBuilder()
      .View(Pack(kInt16, {1, 1, 1, 2, 2, 2, 3, 3, 3}))
      .View(Pack(kUint8, {9, 0, index}))
      .View(Pack(kInt16, {9, 9, -4, 5, 6, 7, 8, 9}))
      .Accessor(std::string(base) + R"(
          "type": "VEC3", "componentType": 5122, "count": 3,
          "sparse": {"count": 2, "values": {"bufferView": 2, "byteOffset": 4},
            "indices": {"bufferView": 1, "byteOffset": 1, "componentType": 5121}})")
      .Read(Showing());
}

TEST(GltfAccessors, ReplaceSparseElementsOfAViewOrOfZeros) {
  EXPECT_THAT(FirstMesh(Must(ReadSparse(R"("bufferView": 0,)", 2))).positions,
              ElementsAre(Vec3{-4, 5, 6}, Vec3{2, 2, 2}, Vec3{7, 8, 9}));
  EXPECT_THAT(FirstMesh(Must(ReadSparse("", 2))).positions,
              ElementsAre(Vec3{-4, 5, 6}, Vec3{}, Vec3{7, 8, 9}));
  EXPECT_TRUE(
      Fails(ReadSparse("", 3), {"accessors[0].sparse", "element 3 of 3"}));
}

TEST(GltfAccessors, MayHoldIndicesThatAreOnlySparse) {
  const ModelFile model =
      Must(GltfBuilder()
               .Corners()
               .View(Pack(kUint8, {1, 2}))
               .Accessor(R"("type": "SCALAR", "componentType": 5121, "count": 3,
              "sparse": {"count": 2, "values": {"bufferView": 1},
                         "indices": {"bufferView": 1, "componentType": 5121}})")
               .Read(Showing(kIndexed)));
  EXPECT_THAT(FirstMesh(model).triangles, ElementsAre(Triangle{0, 1, 2}));
}

TEST(GltfAccessors, MustFitTheirViewAndTheirUse) {
  const GltfBuilder file = GltfBuilder().Corners();
  const std::string json = file.Json(Showing(), DataUri(file.buffer()));
  const auto with = [&](std::string_view from, std::string_view to) {
    return Read("a.gltf", Replaced(json, from, to));
  };
  EXPECT_TRUE(Fails(with(R"("count": 3)", R"("count": 4)"),
                    {"meshes[0].primitives[0].attributes.POSITION",
                     "accessors[0]", "byte 48", "has 36"}));
  EXPECT_TRUE(Fails(with(R"("byteOffset": 0)", R"("byteOffset": 4)"),
                    {"bufferViews[0]", "byte 40"}));
  EXPECT_TRUE(Fails(with(R"("byteOffset": 0)", R"("byteStride": 8)"),
                    {"accessors[0]", "byteStride is 8"}));
  EXPECT_TRUE(Fails(with("VEC3", "VEC2"), {"2 numbers where 3"}));
  EXPECT_TRUE(Fails(with("VEC3", "VEC5"), {"accessors[0]", "VEC5"}));
  EXPECT_TRUE(Fails(with("5126", "5130"), {"accessors[0]", "5130"}));
}

TEST(GltfPrimitives, RefuseBadPositionsButRepairBadNormals) {
  const GltfBuilder file =
      GltfBuilder().Corners().Floats("VEC3", {0, 0, 1, NAN, 0, 1, 0, 0, 0});
  EXPECT_TRUE(Fails(file.Read(Showing(R"("attributes": {"POSITION": 1})")),
                    {"accessors[1]", "element 1 is not finite"}));
  const ModelFile model =
      Must(file.Read(Showing(R"("attributes": {"POSITION": 0, "NORMAL": 1})")));
  EXPECT_EQ(FirstMesh(model).normals[1], (Vec3{0, 0, 1}));
  EXPECT_TRUE(Warns(model, {"accessors[1]", "not finite"}));
}

TEST(GltfPrimitives, TakeIndicesOfEachSize) {
  const auto indexed = [](Component component, double last) {
    return GltfBuilder()
        .Corners()
        .Add("SCALAR", component, {1, 0, last})
        .Read(Showing(kIndexed));
  };
  for (const Component component : {kUint8, kUint16, kUint32}) {
    EXPECT_THAT(FirstMesh(Must(indexed(component, 2))).triangles,
                ElementsAre(Triangle{1, 0, 2}));
    EXPECT_TRUE(Fails(indexed(component, 3), {"indices", "no vertex 3"}));
  }
  EXPECT_TRUE(Fails(indexed(kFloat, 2), {"indices", "unsigned integers"}));
}

TEST(GltfPrimitives, CutStripsAndFansIntoTrianglesThatFaceOneWay) {
  const GltfBuilder file = GltfBuilder()
                               .Floats("VEC3", std::vector<double>(18))
                               .Add("SCALAR", kUint8, {0, 1, 2, 2, 3, 3, 4, 5});
  const auto in_mode = [&](int mode, const char* more = "") {
    return file.Read(Showing(fmt::format(
        R"("attributes": {{"POSITION": 0}}, "mode": {}{})", mode, more)));
  };
  using T = Triangle;
  EXPECT_THAT(FirstMesh(Must(in_mode(4))).triangles,
              ElementsAre(T{0, 1, 2}, T{3, 4, 5}));
  EXPECT_THAT(FirstMesh(Must(in_mode(5))).triangles,
              ElementsAre(T{0, 1, 2}, T{1, 3, 2}, T{2, 3, 4}, T{3, 5, 4}));
  EXPECT_THAT(FirstMesh(Must(in_mode(6))).triangles,
              ElementsAre(T{1, 2, 0}, T{2, 3, 0}, T{3, 4, 0}, T{4, 5, 0}));
  EXPECT_THAT(FirstMesh(Must(in_mode(5, R"(, "indices": 1)"))).triangles,
              ElementsAre(T{0, 1, 2}, T{3, 5, 4}));
  const ModelFile lines = Must(in_mode(1));
  EXPECT_EQ(FirstMesh(lines).positions.size(), 6);
  EXPECT_THAT(FirstMesh(lines).triangles, IsEmpty());
  EXPECT_TRUE(Warns(lines, {"lines and points"}));
  EXPECT_TRUE(Fails(in_mode(7), {"primitives[0].mode", "7"}));
}

TEST(GltfPrimitives, KeepTwoUvSetsAndColours) {
  const GltfBuilder file =
      GltfBuilder()
          .Corners()
          .Floats("VEC2", {0, 0, 1, 0, 0.25, 2})
          .Add("VEC2", kUint8, {0, 0, 0, 0, 255, 51}, true)
          .Floats("VEC3", {0, 0, 0, 0, 0, 0, 1, 0.5, 0})
          .Add("VEC4", kUint8, {0, 0, 0, 0, 0, 0, 0, 0, 255, 0, 0, 51}, true)
          .Floats("VEC2", {0, 0});
  const std::string members = Showing(R"("attributes":
      {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2, "COLOR_0": 3})");
  const Mesh mesh = FirstMesh(Must(file.Read(members)));
  EXPECT_EQ(mesh.uvs.at(2), (Vec2{0.25F, 2}));
  EXPECT_EQ(mesh.second_uvs.at(2), (Vec2{1, 0.2F}));
  EXPECT_THAT(mesh.colors.at(2), ElementsAre(1, 0.5F, 0, 1));
  EXPECT_THAT(
      FirstMesh(Must(file.Read(Replaced(members, ": 3", ": 4")))).colors.at(2),
      ElementsAre(1, 0, 0, 0.2F));
  EXPECT_TRUE(Fails(file.Read(Replaced(members, ": 2", ": 5")),
                    {"TEXCOORD_1", "1 elements for 3 vertices"}));
}

TEST(GltfPrimitives, AreSharedByTheirNodesInTheFilesOrder) {
  const ModelFile model = Must(GltfBuilder().Corners().Read(R"(
      "nodes": [{"mesh": 0}, {"mesh": 0, "children": [0]}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}},
                                 {"attributes": {}}]}])"));
  ASSERT_EQ(model.rig.parts.size(), 2);
  EXPECT_EQ(model.rig.parts[0].mesh, model.rig.parts[1].mesh);
  EXPECT_EQ(JointNames(model)[model.rig.parts[0].joint], "#0");
  EXPECT_TRUE(Warns(model, {"no positions"}));
}

TEST(GltfSkins, HaveIdentityBindsUnlessTheFileGivesThem) {
  const ModelFile plain = Must(Weighted().Read(kSkinned));
  EXPECT_EQ(plain.rig.parts[0].skin, 0);
  EXPECT_THAT(plain.rig.skins.at(0).joints, ElementsAre(2, 1));
  EXPECT_THAT(plain.rig.skins[0].inverse_binds,
              ElementsAre(Affine{}, Affine{}));

  const std::string bound =
      Replaced(kSkinned, "[2, 1]", R"([2, 1], "inverseBindMatrices": 3)");
  std::vector<double> columns = {1, 2, 3, 0, 4, 5, 6, 0,
                                 7, 8, 9, 0, 3, 2, 1, 1};
  EXPECT_TRUE(Fails(Weighted().Floats("MAT4", columns).Read(bound),
                    {"skins[0]", "1 inverse bind matrices for 2 joints"}));
  columns.resize(48);
  EXPECT_EQ(Must(Weighted().Floats("MAT4", columns).Read(bound))
                .rig.skins[0]
                .inverse_binds[0],
            (Affine{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {3, 2, 1}}));
}

TEST(GltfSkins, NormaliseWeightsWithAWarning) {
  const ModelFile model =
      Must(Weighted({1, 3, 0, 0, 0, 0, 0, 0, 0.5, -1, 0, 0}).Read(kSkinned));
  const Mesh& mesh = FirstMesh(model);
  EXPECT_EQ(mesh.influences, 2);
  EXPECT_THAT(mesh.skin_weights, ElementsAre(0.75F, 0.25F, 1, 0, 1, 0));
  EXPECT_THAT(mesh.skin_joints, ElementsAre(1, 0, 1, 1, 1, 1));
  EXPECT_TRUE(Warns(model, {"a.glb", "do not sum to 1"}));
  EXPECT_TRUE(Warns(model, {"a.glb", "no skin weight"}));
}

TEST(GltfSkins, UseEverySetOfInfluences) {
  const ModelFile model =
      Must(GltfBuilder()
               .Floats("VEC3", {0, 0, 0})
               .Add("VEC4", kUint8, {0, 1, 2, 3})
               .Add("VEC4", kUint8, {10, 20, 30, 40}, true)
               .Add("VEC4", kUint16, {4, 5, 0, 0})
               .Add("VEC4", kUint16, {50 * 257, 105 * 257, 0, 0}, true)
               .Read(R"("nodes": [{"mesh": 0, "skin": 0}, {}, {}, {}, {}, {}],
          "skins": [{"joints": [0, 1, 2, 3, 4, 5]}],
          "meshes": [{"primitives": [{"attributes": {"POSITION": 0,
            "JOINTS_0": 1, "WEIGHTS_0": 2, "JOINTS_1": 3, "WEIGHTS_1": 4}}]}])"));
  EXPECT_THAT(FirstMesh(model).skin_joints, ElementsAre(5, 4, 3, 2, 1, 0));
  EXPECT_NEAR(FirstMesh(model).skin_weights[0], 105.0 / 255, 1e-6);
  EXPECT_FALSE(Warns(model, {"weights"}));
}

TEST(GltfSkins, BringJointsThatTheSceneLeavesOut) {
  const ModelFile model = Must(Weighted().Read(
      kSkinned + std::string(R"(, "scenes": [{"nodes": [0]}])")));
  EXPECT_THAT(JointNames(model), ElementsAre("#0", "#1", "#2"));
}

TEST(GltfSkins, MustHaveTheJointsThatTheirMeshUses) {
  EXPECT_TRUE(Fails(Weighted().Read(Replaced(kSkinned, "[2, 1]", "[2]")),
                    {"nodes[0]", "uses joint 1", "skins[0] has 1"}));
  EXPECT_TRUE(Fails(Weighted().Read(Replaced(kSkinned, "WEIGHTS_0", "_X")),
                    {"JOINTS_0 but no WEIGHTS_0"}));
  const ModelFile rigid =
      Must(Weighted().Read(Replaced(kSkinned, "JOINTS_0", "_X")));
  EXPECT_FALSE(rigid.rig.parts[0].skin.has_value());
  EXPECT_TRUE(Warns(rigid, {"meshes[0]", "rigid"}));
}

TEST(GltfMorphs, HaveNamesAndWeightsForEachNode) {
  const ModelFile model =
      Must(GltfBuilder()
               .Corners()
               .Floats("VEC3", {0, 0, 1, 0, 0, 2, 0, 0, 3})
               .Read(R"("nodes": [{"mesh": 0}, {"mesh": 0, "weights": [1, 2]}],
          "meshes": [{"weights": [0.5, 0], "extras": {"targetNames": ["up"]},
            "primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1},
                            "targets": [{"POSITION": 1}, {"NORMAL": 1}]}]}])"));
  EXPECT_THAT(model.rig.morph_names, ElementsAre("up", "1", "up", "1"));
  EXPECT_THAT(model.rig.rest_morphs, ElementsAre(0.5F, 0, 1, 2));
  EXPECT_EQ(model.rig.parts.at(1).first_morph, 2);
  const std::vector<MorphTarget>& targets = FirstMesh(model).morph_targets;
  EXPECT_EQ(targets.at(0).positions.at(2), (Vec3{0, 0, 3}));
  EXPECT_THAT(targets.at(1).positions, IsEmpty());
  EXPECT_EQ(targets[1].normals.at(1), (Vec3{0, 0, 2}));
}

}  // namespace
}  // namespace kinema::formats
