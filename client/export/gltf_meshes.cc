#include "client/export/gltf_meshes.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "client/export/soup.h"

namespace kinema::exporting {
namespace {

void AddInfluences(GltfDocument& document, const footage::Mesh& mesh,
                   Json& attributes) {
  const auto width = static_cast<size_t>(mesh.influences);
  const size_t sets = (width + 3) / 4;
  std::vector<std::vector<uint16_t>> joints(
      sets, std::vector<uint16_t>(4 * mesh.size()));
  std::vector<std::vector<float>> weights(sets,
                                          std::vector<float>(4 * mesh.size()));
  for (size_t vertex = 0; vertex < mesh.size(); ++vertex) {
    const auto bearers =
        std::span(mesh.skin_joints).subspan(vertex * width, width);
    for (size_t k = 0; k < width; ++k) {
      const float weight = mesh.skin_weights[vertex * width + k];
      if (weight <= 0) continue;
      // The format lets a joint bear on a vertex only once.
      const size_t slot =
          std::ranges::find(bearers, bearers[k]) - bearers.begin();
      joints[slot / 4][4 * vertex + slot % 4] =
          static_cast<uint16_t>(bearers[k]);
      weights[slot / 4][4 * vertex + slot % 4] += weight;
    }
  }
  for (size_t set = 0; set < sets; ++set) {
    attributes[fmt::format("JOINTS_{}", set)] = document.AddJoints(joints[set]);
    attributes[fmt::format("WEIGHTS_{}", set)] = document.AddFloats(
        footage::BytesOf(weights[set]), 4, GltfTarget::kVertices);
  }
}

}  // namespace

Json AddPrimitive(GltfDocument& document, const footage::Mesh* mesh,
                  const footage::Vertices& vertices, bool skinned) {
  constexpr int kPoints = 0, kLines = 1;
  Json primitive;
  Json& attributes = primitive["attributes"];
  const auto add = [&](const char* name, const auto& values) {
    if (!values.empty())
      attributes[name] = document.AddFloats(footage::BytesOf(values),
                                            sizeof values[0] / sizeof(float),
                                            GltfTarget::kVertices);
  };
  attributes["POSITION"] = document.AddBounded(
      footage::BytesOf(vertices.positions), 3, GltfTarget::kVertices);
  add("NORMAL", vertices.normals);
  std::vector<Vec4> colors = vertices.colors.empty() && mesh != nullptr
                                 ? mesh->rest.colors
                                 : vertices.colors;
  for (Vec4& color : colors) color = clamp(color, 0.0F, 1.0F);
  add("COLOR_0", colors);
  const std::vector<uint32_t> segments =
      mesh == nullptr ? std::vector<uint32_t>() : SegmentsOf(*mesh);
  if (mesh == nullptr || mesh->indices.empty()) {
    primitive["mode"] = segments.empty() ? kPoints : kLines;
    if (!segments.empty()) primitive["indices"] = document.AddIndices(segments);
    return primitive;
  }
  add("TEXCOORD_0", mesh->uvs);
  if (!mesh->uvs.empty()) add("TEXCOORD_1", mesh->second_uvs);
  if (skinned) AddInfluences(document, *mesh, attributes);
  primitive["indices"] = document.AddIndices(mesh->indices);
  return primitive;
}

Json AddMorphTarget(GltfDocument& document, const footage::Vertices& moves,
                    size_t count) {
  std::vector<Vec3> positions = moves.positions;
  positions.resize(count, Vec3(0));
  Json target = {{"POSITION", document.AddBounded(footage::BytesOf(positions),
                                                  3, GltfTarget::kVertices)}};
  if (!moves.normals.empty())
    target["NORMAL"] = document.AddFloats(footage::BytesOf(moves.normals), 3,
                                          GltfTarget::kVertices);
  return target;
}

footage::Vertices Transformed(footage::Vertices vertices,
                              const Matrix& matrix) {
  const glm::mat3 turn = footage::NormalMatrix(matrix);
  for (Vec3& position : vertices.positions)
    position = footage::Point(matrix, position);
  for (Vec3& normal : vertices.normals) normal = footage::Unit(turn * normal);
  return vertices;
}

Json GltfMeshes::PrimitiveOf(const std::shared_ptr<const footage::Mesh>& mesh,
                             size_t material, Vec3 stretch, bool skinned) {
  Json& known = primitives_[mesh][{stretch.x, stretch.y, stretch.z, skinned}];
  if (known.is_null()) {
    known = AddPrimitive(
        document_, mesh.get(),
        Transformed(mesh->rest, Pose{.scale = stretch}.ToMatrix()), skinned);
    for (footage::Vertices morph : mesh->morphs) {
      if (mesh->rest.normals.empty()) morph.normals.clear();
      known["targets"].push_back(
          AddMorphTarget(document_, morph, mesh->size()));
    }
  }
  Json primitive = known;
  primitive["material"] = material;
  return primitive;
}

size_t GltfMeshes::MeshOf(Json primitives, const std::string& name) {
  const auto [entry, is_new] = meshes_.emplace(primitives.dump(), 0);
  if (is_new)
    entry->second = document_.Add(
        "meshes", {{"name", name}, {"primitives", std::move(primitives)}});
  return entry->second;
}

}  // namespace kinema::exporting
