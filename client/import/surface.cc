#include "client/import/surface.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <functional>
#include <numeric>
#include <span>
#include <utility>

#include "assimp/vector3.h"

namespace kinema::importing {
namespace {

void Append(Attribute& attribute, const aiVector3D& v) {
  attribute.numbers.insert(attribute.numbers.end(), {v.x, v.y, v.z});
}

std::span<const float> ValueAt(const Attribute& attribute, size_t vertex) {
  return std::span(attribute.numbers)
      .subspan(vertex * attribute.width, attribute.width);
}

float FiniteOrZero(float value) { return std::isfinite(value) ? value : 0; }

// Empty if there are none, or one has no direction.
Attribute NormalsOf(const aiVector3D* normals, size_t count,
                    const aiMatrix4x4& placement) {
  Attribute result{3};
  if (normals == nullptr) return result;
  const aiMatrix3x3 turn = aiMatrix3x3(placement).Inverse().Transpose();
  for (const aiVector3D& normal : std::span(normals, count)) {
    aiVector3D turned = turn * normal;
    if (!std::isnormal(turned.Length())) return {3};
    Append(result, turned.Normalize());
  }
  return result;
}

void ReadInfluences(const aiMesh& mesh, Surface& surface) {
  using Influence = std::pair<float, unsigned>;
  std::vector<std::vector<Influence>> all(mesh.mNumVertices);
  size_t most = 0;
  for (unsigned index = 0; index < mesh.mNumBones; ++index) {
    const aiBone& bone = *mesh.mBones[index];
    if (bone.mWeights == nullptr) continue;
    for (const aiVertexWeight& one :
         std::span(bone.mWeights, bone.mNumWeights)) {
      if (one.mVertexId >= all.size() || !(one.mWeight > 0)) continue;
      all[one.mVertexId].emplace_back(one.mWeight, index);
      most = std::max(most, all[one.mVertexId].size());
    }
  }
  if (most == 0) return;
  const size_t width = (most + 3) / 4 * 4;
  surface.bones.width = surface.weights.width = width;
  for (std::vector<Influence>& own : all) {
    if (own.empty()) own.emplace_back(1, mesh.mNumBones);
    std::ranges::sort(own, std::greater());
    float sum = 0;
    for (const Influence& influence : own) sum += influence.first;
    own.resize(width);
    for (const auto& [weight, bone] : own) {
      surface.bones.numbers.push_back(static_cast<float>(bone));
      surface.weights.numbers.push_back(weight / sum);
    }
  }
}

Surface::Target TargetOf(const aiMesh& mesh, const aiAnimMesh* shape,
                         const aiMatrix4x4& placement,
                         const Attribute& normals) {
  Surface::Target target;
  if (shape == nullptr) {
    target.positions.numbers.resize(size_t{3} * mesh.mNumVertices);
    return target;
  }
  const bool is_offset = mesh.mMethod == aiMorphingMethod_MORPH_RELATIVE;
  const aiMatrix3x3 linear(placement);
  for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
    const aiVector3D base = is_offset ? aiVector3D() : mesh.mVertices[i];
    Append(target.positions, linear * (shape->mVertices[i] - base));
  }
  if (is_offset || normals.numbers.empty()) return target;
  target.normals = NormalsOf(shape->mNormals, mesh.mNumVertices, placement);
  for (size_t i = 0; i < target.normals.numbers.size(); ++i) {
    float& offset = target.normals.numbers[i];
    offset -= normals.numbers[i];
    // Mere rounding would keep the offsets from being sparse.
    if (std::abs(offset) < 1e-5F) offset = 0;
  }
  return target;
}

std::vector<Attribute*> AttributesOf(Surface& surface) {
  std::vector<Attribute*> all = {&surface.positions, &surface.normals,
                                 &surface.uvs,       &surface.colors,
                                 &surface.bones,     &surface.weights};
  for (Surface::Target& target : surface.targets) {
    all.insert(all.end(), {&target.positions, &target.normals});
  }
  std::erase_if(all, [](const Attribute* one) { return one->numbers.empty(); });
  return all;
}

// About the gap between points that cover a surface. Strays do not count.
float SpacingOf(const Surface& points, size_t count) {
  aiVector3D extent;
  for (unsigned axis = 0; axis < 3; ++axis) {
    std::vector<float> along;
    along.reserve(points.size());
    for (size_t i = 0; i < points.size(); ++i) {
      along.push_back(FiniteOrZero(ValueAt(points.positions, i)[axis]));
    }
    std::ranges::sort(along);
    const size_t strays = along.size() / 100;
    extent[axis] = along[along.size() - 1 - strays] - along[strays];
  }
  constexpr float kLonePoint = 0.01F, kFewest = 400;
  const float size = extent.Length();
  return size > 0
             ? size / std::sqrt(std::max(static_cast<float>(count), kFewest))
             : kLonePoint;
}

}  // namespace

float LinearFromSrgb(float value) {
  value = std::clamp(FiniteOrZero(value), 0.0F, 1.0F);
  return value <= 0.04045F ? value / 12.92F
                           : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

Surface SurfaceOf(const aiMesh& mesh, const aiMatrix4x4& placement,
                  const std::vector<const aiAnimMesh*>& shapes) {
  Surface surface;
  surface.normals = NormalsOf(mesh.mNormals, mesh.mNumVertices, placement);
  for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
    Append(surface.positions, placement * mesh.mVertices[i]);
    if (mesh.HasTextureCoords(0)) {
      const aiVector3D& uv = mesh.mTextureCoords[0][i];
      // glTF counts rows from the top.
      surface.uvs.numbers.insert(surface.uvs.numbers.end(),
                                 {FiniteOrZero(uv.x), 1 - FiniteOrZero(uv.y)});
    }
    if (mesh.HasVertexColors(0)) {
      const aiColor4D& color = mesh.mColors[0][i];
      surface.colors.numbers.insert(
          surface.colors.numbers.end(),
          {LinearFromSrgb(color.r), LinearFromSrgb(color.g),
           LinearFromSrgb(color.b), 1});
    }
  }
  ReadInfluences(mesh, surface);
  for (const aiAnimMesh* shape : shapes) {
    surface.targets.push_back(
        TargetOf(mesh, shape, placement, surface.normals));
  }
  if (!mesh.HasFaces()) return surface;
  const int mirrored = placement.Determinant() < 0 ? 1 : 0;
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    surface.corners.insert(surface.corners.end(),
                           {face.mIndices[0], face.mIndices[1 + mirrored],
                            face.mIndices[2 - mirrored]});
  }
  return surface;
}

// Assimp's own step for this overlooks bones and morph targets.
void Weld(Surface& surface) {
  const std::vector<Attribute*> attributes = AttributesOf(surface);
  const auto is_before = [&](uint32_t a, uint32_t b) {
    for (const Attribute* one : attributes) {
      const int order =
          std::memcmp(ValueAt(*one, a).data(), ValueAt(*one, b).data(),
                      one->width * sizeof(float));
      if (order != 0) return order < 0;
    }
    return false;
  };
  std::vector<uint32_t> sorted(surface.size()), first_alike(surface.size());
  std::iota(sorted.begin(), sorted.end(), 0);
  std::ranges::stable_sort(sorted, is_before);
  for (size_t i = 0; i < sorted.size(); ++i) {
    const bool is_first = i == 0 || is_before(sorted[i - 1], sorted[i]);
    first_alike[sorted[i]] = is_first ? sorted[i] : first_alike[sorted[i - 1]];
  }

  std::vector<uint32_t> kept, new_index(surface.size());
  for (uint32_t i = 0; i < first_alike.size(); ++i) {
    if (first_alike[i] != i) continue;
    new_index[i] = static_cast<uint32_t>(kept.size());
    kept.push_back(i);
  }
  for (uint32_t& corner : surface.corners) {
    corner = new_index[first_alike[corner]];
  }
  for (Attribute* attribute : attributes) {
    std::vector<float> numbers;
    for (const uint32_t vertex : kept) {
      const std::span<const float> value = ValueAt(*attribute, vertex);
      numbers.insert(numbers.end(), value.begin(), value.end());
    }
    attribute->numbers = std::move(numbers);
  }
}

Surface SpecksAt(const Surface& points, size_t stride) {
  const std::array<aiVector3D, 4> tips = {
      {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}};
  const float reach = SpacingOf(points, points.size() / stride) / 2;
  Surface specks;
  for (size_t i = 0; i < points.size(); i += stride) {
    const std::span<const float> at = ValueAt(points.positions, i);
    const aiVector3D centre(at[0], at[1], at[2]);
    // Scanners write NaN where a ray met nothing.
    if (!std::isfinite(centre.SquareLength())) continue;
    for (const uint32_t tip : {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2}) {
      specks.corners.push_back(static_cast<uint32_t>(specks.size()) + tip);
    }
    for (const aiVector3D& tip : tips) {
      Append(specks.positions, centre + tip * reach);
      if (points.colors.numbers.empty()) continue;
      const std::span<const float> color = ValueAt(points.colors, i);
      specks.colors.numbers.insert(specks.colors.numbers.end(), color.begin(),
                                   color.end());
    }
  }
  return specks;
}

}  // namespace kinema::importing
