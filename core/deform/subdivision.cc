#include "core/deform/subdivision.h"

#include <algorithm>
#include <map>
#include <memory>
#include <tuple>

#include "core/base/status.h"
#include "core/geometry/iso_surface.h"
#include "core/geometry/weld.h"
#include "opensubdiv/far/primvarRefiner.h"
#include "opensubdiv/far/stencilTableFactory.h"
#include "opensubdiv/far/topologyDescriptor.h"

namespace kinema::deform {
namespace {

namespace far = OpenSubdiv::Far;
namespace sdc = OpenSubdiv::Sdc;

// The faces that a mesh's triangles were cut from, between welded vertices.
struct ControlMesh {
  // For each vertex here one of the mesh's, and the reverse.
  std::vector<uint32_t> sources;
  std::vector<int> vertex_of;
  std::vector<int> face_sizes, corners, uv_corners;
  std::vector<Vec2> uvs;
  std::vector<uint32_t> looks;
  // The normals of the faces at each edge.
  std::map<std::array<int, 2>, Points> edges;
};

// The triangles of each face. Where the mesh does not say, two that share the
// longest edge of both are the halves of a quad.
std::vector<std::vector<size_t>> FacesOf(const Rest& rest,
                                         std::span<const int> vertex_of,
                                         bool keeps_triangles) {
  const Mesh& mesh = rest.mesh;
  std::vector<std::vector<size_t>> faces;
  std::map<std::tuple<int, int, uint32_t>, size_t> halves;
  for (size_t i = 0; i < mesh.triangles.size(); ++i) {
    if (keeps_triangles) {
      faces.push_back({i});
    } else if (!mesh.face_sizes.empty()) {
      if (faces.empty() ||
          faces.back().size() == mesh.face_sizes[faces.size() - 1])
        faces.emplace_back();
      faces.back().push_back(i);
    } else {
      const auto [p, q, r] = mesh.Corners(i);
      const int longest =
          LargestAxis({Distance(p, q), Distance(q, r), Distance(r, p)});
      const int a = vertex_of[mesh.triangles[i][longest]],
                b = vertex_of[mesh.triangles[i][(longest + 1) % 3]];
      const uint32_t look = rest.looks.empty() ? 0 : rest.looks[i];
      if (const auto other = halves.extract({b, a, look})) {
        faces[other.mapped()].push_back(i);
      } else {
        halves[{a, b, look}] = faces.size();
        faces.push_back({i});
      }
    }
  }
  return faces;
}

// The corners round some triangles, each as three times a triangle plus its
// place there.
std::vector<size_t> OutlineOf(const Mesh& mesh, std::span<const int> vertex_of,
                              std::span<const size_t> triangles) {
  const auto vertex = [&](size_t corner) {
    return vertex_of[mesh.triangles[corner / 3][corner % 3]];
  };
  const auto next = [](size_t corner) {
    return corner - corner % 3 + (corner + 1) % 3;
  };
  std::map<std::pair<int, int>, size_t> edges;
  for (size_t i = 0; i < 3 * triangles.size(); ++i) {
    const size_t corner = 3 * triangles[i / 3] + i % 3;
    const int a = vertex(corner), b = vertex(next(corner));
    if (a != b && edges.erase({b, a}) == 0) edges[{a, b}] = corner;
  }
  std::vector<size_t> outline;
  for (auto edge = edges.begin(); edge != edges.end();) {
    const int end = edge->first.second;
    outline.push_back(edge->second);
    edges.erase(edge);
    edge = edges.lower_bound({end, 0});
    if (edge != edges.end() && edge->first.first != end) break;
  }
  return outline;
}

ControlMesh ControlMeshOf(const Rest& rest, bool keeps_triangles) {
  const Mesh& mesh = rest.mesh;
  ControlMesh control = {.vertex_of = std::vector<int>(mesh.positions.size())};
  const std::vector<uint32_t> welded = Weld(mesh.positions);
  std::vector<int> numbers(welded.size(), -1);
  std::vector<uint8_t> used(welded.size());
  for (const Triangle& triangle : mesh.triangles) {
    for (const uint32_t vertex : triangle) used[welded[vertex]] = 1;
  }
  for (uint32_t i = 0; i < welded.size(); ++i) {
    if (numbers[welded[i]] < 0 && used[welded[i]] != 0) {
      numbers[welded[i]] = static_cast<int>(control.sources.size());
      control.sources.push_back(i);
    }
    control.vertex_of[i] = numbers[welded[i]];
  }
  std::map<std::tuple<int, float, float>, int> uv_numbers;
  for (const std::vector<size_t>& face :
       FacesOf(rest, control.vertex_of, keeps_triangles)) {
    const std::vector<size_t> outline =
        OutlineOf(mesh, control.vertex_of, face);
    if (outline.size() < 3) continue;
    control.face_sizes.push_back(static_cast<int>(outline.size()));
    if (!rest.looks.empty()) control.looks.push_back(rest.looks[face[0]]);
    Vec3 normal;
    for (const size_t i : face) {
      const auto [a, b, c] = mesh.Corners(i);
      normal += Cross(b - a, c - a);
    }
    const auto vertex = [&](size_t corner) {
      return control.vertex_of[mesh.triangles[corner / 3][corner % 3]];
    };
    for (size_t i = 0; i < outline.size(); ++i) {
      const int a = vertex(outline[i]),
                b = vertex(outline[(i + 1) % outline.size()]);
      control.corners.push_back(a);
      control.edges[{std::min(a, b), std::max(a, b)}].push_back(
          Normalized(normal));
      if (mesh.uvs.empty()) continue;
      const Vec2 uv =
          mesh.uvs[(mesh.uv_indices.empty()
                        ? mesh.triangles
                        : mesh.uv_indices)[outline[i] / 3][outline[i] % 3]];
      const auto [entry, is_new] =
          uv_numbers.emplace(std::tuple(a, uv.x, uv.y), control.uvs.size());
      if (is_new) control.uvs.push_back(uv);
      control.uv_corners.push_back(entry->second);
    }
  }
  return control;
}

absl::StatusOr<std::unique_ptr<far::TopologyRefiner>> Refine(
    const ControlMesh& control, const SubdivisionRules& rules) {
  std::vector<int> crease_ends, corners;
  std::vector<float> crease_sharpness, corner_sharpness;
  for (const auto& [ends, normals] : control.edges) {
    if (!rules.crease_radians || normals.size() != 2 ||
        Dot(normals[0], normals[1]) >= std::cos(*rules.crease_radians))
      continue;
    crease_ends.insert(crease_ends.end(), ends.begin(), ends.end());
    crease_sharpness.push_back(kInfinitelySharp);
  }
  for (const auto& [ends, sharpness] : rules.creases) {
    const int a = control.vertex_of[ends[0]], b = control.vertex_of[ends[1]];
    if (a == b && a >= 0) {
      corners.push_back(a);
      corner_sharpness.push_back(sharpness);
      continue;
    }
    if (!control.edges.contains({std::min(a, b), std::max(a, b)}))
      return InField("creases", Invalid("no edge joins vertices {} and {}",
                                        ends[0], ends[1]));
    crease_ends.insert(crease_ends.end(), {a, b});
    crease_sharpness.push_back(sharpness);
  }
  far::TopologyDescriptor::FVarChannel uvs;
  uvs.numValues = static_cast<int>(control.uvs.size());
  uvs.valueIndices = control.uv_corners.data();
  far::TopologyDescriptor layout;
  layout.numVertices = static_cast<int>(control.sources.size());
  layout.numFaces = static_cast<int>(control.face_sizes.size());
  layout.numVertsPerFace = control.face_sizes.data();
  layout.vertIndicesPerFace = control.corners.data();
  layout.numCreases = static_cast<int>(crease_sharpness.size());
  layout.creaseVertexIndexPairs = crease_ends.data();
  layout.creaseWeights = crease_sharpness.data();
  layout.numCorners = static_cast<int>(corners.size());
  layout.cornerVertexIndices = corners.data();
  layout.cornerWeights = corner_sharpness.data();
  layout.numFVarChannels = control.uvs.empty() ? 0 : 1;
  layout.fvarChannels = &uvs;
  sdc::Options options;
  options.SetVtxBoundaryInterpolation(
      rules.keeps_corners ? sdc::Options::VTX_BOUNDARY_EDGE_AND_CORNER
                          : sdc::Options::VTX_BOUNDARY_EDGE_ONLY);
  options.SetFVarLinearInterpolation(sdc::Options::FVAR_LINEAR_CORNERS_PLUS1);
  using Factory = far::TopologyRefinerFactory<far::TopologyDescriptor>;
  std::unique_ptr<far::TopologyRefiner> refiner(Factory::Create(
      layout,
      Factory::Options(rules.is_loop ? sdc::SCHEME_LOOP : sdc::SCHEME_CATMARK,
                       options)));
  if (!refiner) return Invalid("the mesh's faces cannot be subdivided");
  far::TopologyRefiner::UniformOptions uniform(rules.levels);
  uniform.fullTopologyInLastLevel = true;
  refiner->RefineUniform(uniform);
  return refiner;
}

// As OpenSubdiv wants a value to be.
struct RefinedUv {
  void Clear() { uv = {}; }
  void AddWithWeight(const RefinedUv& other, float weight) {
    uv = {uv.x + other.uv.x * weight, uv.y + other.uv.y * weight};
  }
  Vec2 uv;
};

std::vector<Vec2> RefineUvs(const far::TopologyRefiner& refiner,
                            std::span<const Vec2> coarse) {
  std::vector<RefinedUv> values(coarse.size());
  std::ranges::transform(coarse, values.begin(),
                         [](Vec2 uv) { return RefinedUv{uv}; });
  for (int level = 1; level <= refiner.GetMaxLevel(); ++level) {
    std::vector<RefinedUv> finer(refiner.GetLevel(level).GetNumFVarValues());
    far::PrimvarRefiner(refiner).InterpolateFaceVarying(level, values, finer);
    values = std::move(finer);
  }
  std::vector<Vec2> uvs(values.size());
  std::ranges::transform(values, uvs.begin(), &RefinedUv::uv);
  return uvs;
}

class Stencils final : public Deformer {
 public:
  Stencils(const far::TopologyRefiner& refiner,
           std::span<const uint32_t> sources) {
    // The plain factory casts its table to a type that it does not have.
    using Factory = far::StencilTableFactoryReal<float>;
    Factory::Options options;
    options.generateIntermediateLevels = false;
    options.generateOffsets = true;
    const std::unique_ptr<const far::StencilTableReal<float>> table(
        Factory::Create(refiner, options));
    for (int i = 0; i < table->GetNumStencils(); ++i) {
      const far::Stencil stencil = table->GetStencil(i);
      for (int k = 0; k < stencil.GetSize(); ++k)
        terms_.push_back(
            {sources[stencil.GetVertexIndices()[k]], stencil.GetWeights()[k]});
      starts_.push_back(terms_.size());
    }
  }

  void Apply(const Inputs& /*inputs*/, Points& points) const override {
    points = Refined(points);
  }

  Points Refined(const Points& coarse) const {
    Points fine(starts_.size() - 1);
    ForEachIndex(fine.size(), kPointsInChunk, [&](size_t i) {
      Vec3 sum;
      for (size_t k = starts_[i]; k < starts_[i + 1]; ++k)
        sum += coarse[terms_[k].first] * terms_[k].second;
      fine[i] = sum;
    });
    return fine;
  }

 private:
  std::vector<std::pair<uint32_t, float>> terms_;
  std::vector<size_t> starts_ = {0};
};

void AddFan(far::ConstIndexArray corners, std::vector<Triangle>& triangles) {
  for (int i = 2; i < corners.size(); ++i)
    triangles.push_back({static_cast<uint32_t>(corners[0]),
                         static_cast<uint32_t>(corners[i - 1]),
                         static_cast<uint32_t>(corners[i])});
}

}  // namespace

DeformerOr BindSubdivision(const SubdivisionRules& rules, Rest& rest,
                           const Claim& claim) {
  constexpr uint64_t kBytesPerFace = 1200;
  constexpr int kMostNeighbors = 1000;
  const ControlMesh control = ControlMeshOf(rest, rules.is_loop);
  if (control.face_sizes.empty()) return Invalid("needs a mesh with faces");
  std::vector<int> valences(control.sources.size());
  for (const int corner : control.corners) ++valences[corner];
  const int crowd = std::max(std::ranges::max(valences),
                             std::ranges::max(control.face_sizes));
  if (crowd > kMostNeighbors)
    return TooLarge("a vertex or a face has {} neighbours, and the most is {}",
                    crowd, kMostNeighbors);
  const double faces =
      static_cast<double>(rules.is_loop ? 4 * control.face_sizes.size()
                                        : control.corners.size()) *
      std::pow(4, rules.levels - 1);
  KINEMA_RETURN_IF_ERROR(InField(
      "levels", claim(faces, kBytesPerFace + uint64_t{24} * crowd, "faces")));
  KINEMA_ASSIGN_OR_RETURN(const std::unique_ptr<far::TopologyRefiner> refiner,
                          Refine(control, rules));
  auto stencils = std::make_shared<const Stencils>(*refiner, control.sources);

  Rest fine = {{.positions = stencils->Refined(rest.mesh.positions)}};
  if (!control.uvs.empty()) fine.mesh.uvs = RefineUvs(*refiner, control.uvs);
  if (!rest.mesh.colors.empty()) {
    Points colors;
    for (const auto [r, g, b, a] : rest.mesh.colors)
      colors.push_back({r, g, b});
    for (const Vec3 color : stencils->Refined(colors))
      fine.mesh.colors.push_back({color.x, color.y, color.z, 1});
  }
  const far::TopologyLevel& last = refiner->GetLevel(rules.levels);
  for (int face = 0; face < last.GetNumFaces(); ++face) {
    AddFan(last.GetFaceVertices(face), fine.mesh.triangles);
    fine.mesh.face_sizes.push_back(last.GetFaceVertices(face).size() - 2);
    if (!control.uvs.empty())
      AddFan(last.GetFaceFVarValues(face), fine.mesh.uv_indices);
    if (control.looks.empty()) continue;
    int ancestor = face;
    for (int level = rules.levels; level > 0; --level)
      ancestor = refiner->GetLevel(level).GetFaceParentFace(ancestor);
    fine.looks.resize(fine.mesh.triangles.size(), control.looks[ancestor]);
  }
  // Only a crease may show as an edge.
  if (!rules.crease_radians && rules.creases.empty()) {
    fine.mesh.normals.resize(fine.mesh.positions.size());
    FindVertexNormals(fine.mesh.triangles, fine.mesh.positions,
                      fine.mesh.normals);
  }
  rest = std::move(fine);
  return stencils;
}

}  // namespace kinema::deform
