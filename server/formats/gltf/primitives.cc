#include "server/formats/gltf/primitives.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <numeric>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "server/formats/gltf/accessors.h"

namespace kinema::formats::gltf {
namespace {

// The attributes of a primitive or a morph target. One that is absent comes out
// empty, and any other has an element for each vertex.
class Attributes {
 public:
  Attributes(const Document& document,
             const std::map<std::string, int>& accessors, size_t vertices,
             Reading& reading)
      : document_(document),
        accessors_(accessors),
        vertices_(vertices),
        reading_(reading) {}

  bool Has(const std::string& name) const { return accessors_.contains(name); }

  absl::StatusOr<std::vector<float>> Floats(const std::string& name,
                                            size_t width) const {
    if (!Has(name)) return std::vector<float>();
    KINEMA_RETURN_IF_ERROR(CheckCount(name));
    return InField(
        name,
        ReadFloats(document_, accessors_.at(name), width, reading_,
                   name == "POSITION" ? NonFinite::kRefuse : NonFinite::kZero));
  }

  absl::StatusOr<std::vector<uint32_t>> Joints(const std::string& name) const {
    KINEMA_RETURN_IF_ERROR(CheckCount(name));
    return InField(name,
                   ReadIndices(document_, accessors_.at(name), 4, reading_));
  }

  absl::StatusOr<std::vector<Vec3>> Vectors(const std::string& name) const {
    KINEMA_ASSIGN_OR_RETURN(const std::vector<float> v, Floats(name, 3));
    std::vector<Vec3> vectors(v.size() / 3);
    for (size_t i = 0; i < vectors.size(); ++i) {
      vectors[i] = {v[3 * i], v[3 * i + 1], v[3 * i + 2]};
    }
    return vectors;
  }

  absl::StatusOr<std::vector<Vec2>> Uvs(const std::string& name) const {
    KINEMA_ASSIGN_OR_RETURN(const std::vector<float> v, Floats(name, 2));
    std::vector<Vec2> uvs(v.size() / 2);
    for (size_t i = 0; i < uvs.size(); ++i) uvs[i] = {v[2 * i], v[2 * i + 1]};
    return uvs;
  }

  absl::StatusOr<std::vector<std::array<float, 4>>> Colors(
      const std::string& name) const {
    const size_t width =
        Has(name) && Accessor(name).type == TINYGLTF_TYPE_VEC3 ? 3 : 4;
    KINEMA_ASSIGN_OR_RETURN(const std::vector<float> v, Floats(name, width));
    std::vector<std::array<float, 4>> colors(v.size() / width, {1, 1, 1, 1});
    for (size_t i = 0; i < v.size(); ++i) {
      colors[i / width][i % width] = std::clamp(v[i], 0.0F, 1.0F);
    }
    return colors;
  }

 private:
  const tinygltf::Accessor& Accessor(const std::string& name) const {
    return document_.model.accessors[accessors_.at(name)];
  }

  absl::Status CheckCount(const std::string& name) const {
    if (Accessor(name).count == vertices_) return absl::OkStatus();
    return InField(name, Invalid("it has {} elements for {} vertices",
                                 Accessor(name).count, vertices_));
  }

  const Document& document_;
  const std::map<std::string, int>& accessors_;
  size_t vertices_;
  Reading& reading_;
};

struct Influence {
  uint32_t joint = 0;
  float weight = 0;
};

// Sorts one vertex's influences and makes their weights sum to 1. Returns the
// sum that they had.
double Normalize(std::span<Influence> influences) {
  double sum = 0;
  for (Influence& influence : influences) {
    influence.weight = std::max(influence.weight, 0.0F);
    sum += influence.weight;
  }
  if (sum == 0) {
    influences[0].weight = 1;
    return sum;
  }
  for (Influence& influence : influences) {
    influence.weight = static_cast<float>(influence.weight / sum);
  }
  std::ranges::sort(influences, {}, [](const Influence& influence) {
    return std::pair(-influence.weight, influence.joint);
  });
  return sum;
}

// All sets of four, side by side for each vertex.
absl::StatusOr<std::vector<Influence>> ReadInfluenceSets(
    const Attributes& attributes, size_t vertices, Reading& reading) {
  size_t sets = 0;
  while (attributes.Has(fmt::format("JOINTS_{}", sets))) ++sets;
  KINEMA_RETURN_IF_ERROR(
      reading.Reserve(vertices, 4 * sets * sizeof(Influence)));
  std::vector<Influence> influences(vertices * 4 * sets);
  for (size_t set = 0; set < sets; ++set) {
    const std::string weights_name = fmt::format("WEIGHTS_{}", set);
    if (!attributes.Has(weights_name)) {
      return Invalid("there is JOINTS_{} but no {}", set, weights_name);
    }
    KINEMA_ASSIGN_OR_RETURN(const std::vector<uint32_t> joints,
                            attributes.Joints(fmt::format("JOINTS_{}", set)));
    KINEMA_ASSIGN_OR_RETURN(const std::vector<float> weights,
                            attributes.Floats(weights_name, 4));
    for (size_t i = 0; i < joints.size(); ++i) {
      influences[(i / 4 * sets + set) * 4 + i % 4] = {joints[i], weights[i]};
    }
  }
  return influences;
}

// Keeps as many influences as the busiest vertex uses, so that skinning does no
// work for padding.
absl::Status ReadInfluences(const Attributes& attributes, Reading& reading,
                            Mesh& mesh) {
  const size_t vertices = mesh.positions.size();
  KINEMA_ASSIGN_OR_RETURN(std::vector<Influence> all,
                          ReadInfluenceSets(attributes, vertices, reading));
  if (all.empty()) return absl::OkStatus();
  const size_t written = all.size() / vertices;
  // Weights rounded to bytes are off by this much in the best of files.
  constexpr double kTolerance = 0.01;
  size_t used = 1;
  bool any_unweighted = false;
  bool any_off = false;
  for (size_t vertex = 0; vertex < vertices; ++vertex) {
    const std::span<Influence> own(&all[vertex * written], written);
    const double sum = Normalize(own);
    any_unweighted = any_unweighted || sum == 0;
    any_off = any_off || (sum > 0 && std::abs(sum - 1) > kTolerance);
    while (used < written && own[used].weight > 0) ++used;
  }
  if (any_off) reading.Warn("skin weights that do not sum to 1 are normalised");
  if (any_unweighted) {
    reading.Warn("vertices with no skin weight follow their first joint");
  }
  mesh.influences = static_cast<int>(used);
  for (size_t vertex = 0; vertex < vertices; ++vertex) {
    const std::span<const Influence> own(&all[vertex * written], used);
    for (const Influence& influence : own) {
      // Exporters pad with any joint at all.
      const uint32_t joint = (influence.weight > 0 ? influence : own[0]).joint;
      if (joint >= kMaxJoints) {
        return Invalid("vertex {} uses joint {}", vertex, joint);
      }
      mesh.skin_joints.push_back(static_cast<uint16_t>(joint));
      mesh.skin_weights.push_back(influence.weight);
    }
  }
  return absl::OkStatus();
}

absl::Status ReadVertices(const Attributes& attributes, Reading& reading,
                          Mesh& mesh) {
  KINEMA_ASSIGN_OR_RETURN(mesh.positions, attributes.Vectors("POSITION"));
  KINEMA_ASSIGN_OR_RETURN(mesh.normals, attributes.Vectors("NORMAL"));
  for (Vec3& normal : mesh.normals) normal = Normalized(normal);
  KINEMA_ASSIGN_OR_RETURN(mesh.uvs, attributes.Uvs("TEXCOORD_0"));
  KINEMA_ASSIGN_OR_RETURN(mesh.second_uvs, attributes.Uvs("TEXCOORD_1"));
  KINEMA_ASSIGN_OR_RETURN(mesh.colors, attributes.Colors("COLOR_0"));
  return ReadInfluences(attributes, reading, mesh);
}

absl::StatusOr<MorphTarget> ReadMorphTarget(const Attributes& attributes,
                                            bool with_normals) {
  MorphTarget target;
  KINEMA_ASSIGN_OR_RETURN(target.positions, attributes.Vectors("POSITION"));
  if (with_normals) {
    KINEMA_ASSIGN_OR_RETURN(target.normals, attributes.Vectors("NORMAL"));
  }
  return target;
}

absl::StatusOr<std::vector<uint32_t>> ReadCorners(
    const Document& document, const tinygltf::Primitive& primitive,
    size_t vertices, Reading& reading) {
  const auto found = primitive.attributes.find(kIndicesAttribute);
  if (found == primitive.attributes.end()) {
    std::vector<uint32_t> in_order(vertices);
    std::iota(in_order.begin(), in_order.end(), 0);
    return in_order;
  }
  KINEMA_ASSIGN_OR_RETURN(std::vector<uint32_t> corners,
                          ReadIndices(document, found->second, 1, reading));
  for (const uint32_t corner : corners) {
    if (corner >= vertices) {
      return Invalid("there is no vertex {}; the primitive has {}", corner,
                     vertices);
    }
  }
  return corners;
}

// In the order of the specification's section on topology.
absl::StatusOr<std::vector<Triangle>> MakeTriangles(
    const std::vector<uint32_t>& corners, int mode, Reading& reading) {
  std::vector<Triangle> triangles;
  if (mode == TINYGLTF_MODE_TRIANGLES) {
    if (corners.size() % 3 != 0) {
      reading.Warn("corners that make no whole triangle are left out");
    }
    triangles.reserve(corners.size() / 3);
    for (size_t i = 0; i + 2 < corners.size(); i += 3) {
      triangles.push_back({corners[i], corners[i + 1], corners[i + 2]});
    }
    return triangles;
  }
  KINEMA_RETURN_IF_ERROR(reading.Reserve(corners.size(), sizeof(Triangle)));
  for (size_t i = 0; i + 2 < corners.size(); ++i) {
    const auto [a, b, c] =
        mode == TINYGLTF_MODE_TRIANGLE_FAN
            ? Triangle{corners[i + 1], corners[i + 2], corners[0]}
            : Triangle{corners[i], corners[i + 1 + i % 2],
                       corners[i + 2 - i % 2]};
    // Strips are joined by repeating a corner.
    if (a != b && b != c && c != a) triangles.push_back({a, b, c});
  }
  return triangles;
}

}  // namespace

absl::StatusOr<Mesh> ReadPrimitive(const Document& document,
                                   const tinygltf::Primitive& primitive,
                                   size_t morph_targets, Reading& reading) {
  const size_t vertices =
      document.model.accessors[primitive.attributes.at("POSITION")].count;
  Mesh mesh;
  KINEMA_RETURN_IF_ERROR(
      InField("attributes",
              ReadVertices({document, primitive.attributes, vertices, reading},
                           reading, mesh)));

  KINEMA_RETURN_IF_ERROR(reading.Reserve(morph_targets, sizeof(MorphTarget)));
  mesh.morph_targets.resize(morph_targets);
  for (size_t i = 0; i < primitive.targets.size(); ++i) {
    KINEMA_ASSIGN_OR_RETURN(
        mesh.morph_targets[i],
        InField(
            Element("targets", i),
            ReadMorphTarget({document, primitive.targets[i], vertices, reading},
                            !mesh.normals.empty())));
  }

  if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
    return InField("mode", Invalid("{} is not a mode", primitive.mode));
  }
  if (primitive.mode < TINYGLTF_MODE_TRIANGLES) {
    reading.Warn("lines and points are kept only as vertices");
    return mesh;
  }
  KINEMA_ASSIGN_OR_RETURN(
      const std::vector<uint32_t> corners,
      InField("indices", ReadCorners(document, primitive, vertices, reading)));
  KINEMA_ASSIGN_OR_RETURN(mesh.triangles,
                          MakeTriangles(corners, primitive.mode, reading));
  return mesh;
}

}  // namespace kinema::formats::gltf
