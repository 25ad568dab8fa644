#include "core/figure/rest_skin.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/geometry/iso_surface.h"
#include "core/geometry/weld.h"
#include "core/rig/kinematics.h"
#include "core/rig/posed_vertices.h"

namespace kinema::figure {
namespace {

template <typename T>
std::vector<T> Slice(const std::vector<T>& all, size_t first, size_t end) {
  return {all.begin() + static_cast<ptrdiff_t>(first),
          all.begin() + static_cast<ptrdiff_t>(end)};
}

// Takes a mesh from its own space to the model's.
void PlaceMesh(const std::vector<Affine>& matrices, Mesh& mesh) {
  for (size_t i = 0; i < matrices.size(); ++i) {
    mesh.positions[i] = matrices[i].Point(mesh.positions[i]);
    for (MorphTarget& target : mesh.morph_targets) {
      if (!target.positions.empty())
        target.positions[i] = matrices[i].Vector(target.positions[i]);
      target.normals.clear();
    }
  }
  for (size_t i = 0; i < mesh.normals.size() && !matrices.empty(); ++i)
    mesh.normals[i] =
        Normalized(NormalMatrix(matrices[mesh.has_vertex_normals() ? i : 0])
                       .Vector(mesh.normals[i]));
}

Affine MatrixIn(const Rig& rig, std::span<const Affine> joints,
                const RigPart& part, size_t vertex) {
  if (!part.skin) return joints[part.joint];
  const Skin& skin = rig.skins[*part.skin];
  const uint16_t heaviest =
      part.mesh->skin_joints[vertex * part.mesh->influences];
  return joints[skin.joints[heaviest]] * skin.inverse_binds[heaviest];
}

}  // namespace

RestSkin::RestSkin(const Rig& rig)
    : rig_(rig), joints_(RestJoints(rig.skeleton)) {
  Arena arena;
  const std::span<const Vec3> points =
      PoseVertices(rig, joints_, rig.rest_morphs, {}, arena).positions;
  mesh_.positions.assign(points.begin(), points.end());
  for (const RigPart& part : rig.parts) {
    const auto first = static_cast<uint32_t>(firsts_.back());
    for (const auto [a, b, c] : part.mesh->triangles)
      mesh_.triangles.push_back({first + a, first + b, first + c});
    firsts_.push_back(first + part.mesh->positions.size());
  }
}

std::pair<const RigPart*, size_t> RestSkin::Locate(size_t vertex) const {
  const size_t part =
      std::ranges::upper_bound(firsts_, vertex) - firsts_.begin() - 1;
  return {&rig_.parts[part], vertex - firsts_[part]};
}

Affine RestSkin::MatrixOf(size_t vertex) const {
  const auto [part, index] = Locate(vertex);
  return MatrixIn(rig_, joints_, *part, index);
}

Influences RestSkin::InfluencesOf(size_t vertex) const {
  const auto [part, index] = Locate(vertex);
  if (!part->skin) return {{part->joint, 1}};
  const Mesh& mesh = *part->mesh;
  Influences influences;
  for (size_t i = index * mesh.influences; i < (index + 1) * mesh.influences;
       ++i) {
    if (mesh.skin_weights[i] > 0)
      influences.emplace_back(
          rig_.skins[*part->skin].joints[mesh.skin_joints[i]],
          mesh.skin_weights[i]);
  }
  return influences;
}

std::vector<std::pair<int, Vec3>> RestSkin::MorphsOf(size_t vertex) const {
  const auto [part, index] = Locate(vertex);
  std::vector<std::pair<int, Vec3>> morphs;
  for (int i = 0; i < std::ssize(part->mesh->morph_targets); ++i) {
    const std::vector<Vec3>& moves = part->mesh->morph_targets[i].positions;
    if (!moves.empty() && moves[index] != Vec3())
      morphs.emplace_back(part->first_morph + i,
                          MatrixOf(vertex).Vector(moves[index]));
  }
  return morphs;
}

MorphTarget RestSkin::AsTarget(std::span<const Vec3> moves) const {
  const std::vector<uint32_t> welded = Weld(points());
  std::vector<Triangle> triangles = mesh_.triangles;
  for (Triangle& triangle : triangles)
    triangle = {welded[triangle[0]], welded[triangle[1]], welded[triangle[2]]};
  std::vector<Vec3> moved(moves.size()), before(moves.size()),
      after(moves.size());
  std::ranges::transform(points(), moves, moved.begin(), std::plus());
  FindVertexNormals(triangles, points(), before);
  FindVertexNormals(triangles, moved, after);
  MorphTarget target = {moved, moved};
  for (size_t i = 0; i < moves.size(); ++i) {
    const Affine inward = Inverse(MatrixOf(i)).value_or(Affine());
    target.positions[i] = inward.Vector(moves[i]);
    target.normals[i] =
        Normalized(NormalMatrix(inward).Vector(after[welded[i]])) -
        Normalized(NormalMatrix(inward).Vector(before[welded[i]]));
  }
  return target;
}

Rig RestSkin::WithMorphs(std::span<const NewMorph> morphs) const {
  std::vector<MorphTarget> targets(morphs.size());
  std::ranges::transform(morphs, targets.begin(), [&](const NewMorph& morph) {
    return AsTarget(morph.moves);
  });
  Rig rig = rig_;
  rig.morph_names.clear();
  rig.rest_morphs.clear();
  for (size_t index = 0; index < rig.parts.size(); ++index) {
    RigPart& part = rig.parts[index];
    Mesh mesh = *part.mesh;
    const int old = std::exchange(part.first_morph,
                                  static_cast<int>(rig.morph_names.size()));
    for (size_t i = 0; i < mesh.morph_targets.size(); ++i) {
      rig.morph_names.push_back(rig_.morph_names[old + i]);
      rig.rest_morphs.push_back(rig_.rest_morphs[old + i]);
    }
    for (size_t i = 0; i < morphs.size(); ++i) {
      MorphTarget own = {
          Slice(targets[i].positions, firsts_[index], firsts_[index + 1])};
      if (std::ranges::count(own.positions, Vec3()) ==
          std::ssize(own.positions))
        continue;
      if (mesh.has_vertex_normals())
        own.normals =
            Slice(targets[i].normals, firsts_[index], firsts_[index + 1]);
      mesh.morph_targets.push_back(std::move(own));
      rig.morph_names.push_back(morphs[i].name);
      rig.rest_morphs.push_back(0);
    }
    part.mesh = std::make_shared<const Mesh>(std::move(mesh));
  }
  return rig;
}

Rig RestSkin::Moved(std::span<const Vec3> vertex_moves,
                    std::span<const Vec3> joint_moves) const {
  Rig rig = rig_;
  std::vector<Affine> joints = joints_;
  for (int joint = 0; joint < rig.skeleton.size(); ++joint) {
    joints[joint].origin += joint_moves[joint];
    const int parent = rig.skeleton.parents[joint];
    rig.skeleton.rest[joint].position =
        Inverse(parent == kNoJoint ? Affine() : joints[parent])
            .value_or(Affine())
            .Point(joints[joint].origin);
  }
  // So that each skin is at rest where it was.
  for (Skin& skin : rig.skins) {
    for (size_t i = 0; i < skin.joints.size(); ++i)
      skin.inverse_binds[i] =
          Inverse(joints[skin.joints[i]]).value_or(Affine()) *
          joints_[skin.joints[i]] * skin.inverse_binds[i];
  }
  const MorphTarget target = AsTarget(vertex_moves);
  for (size_t index = 0; index < rig.parts.size(); ++index) {
    RigPart& part = rig.parts[index];
    Mesh mesh = *part.mesh;
    const Vec3 carried = part.skin ? Vec3()
                                   : Inverse(joints[part.joint])
                                         .value_or(Affine())
                                         .Vector(joint_moves[part.joint]);
    for (size_t i = 0; i < mesh.positions.size(); ++i) {
      mesh.positions[i] += target.positions[firsts_[index] + i] - carried;
      if (mesh.has_vertex_normals())
        mesh.normals[i] =
            Normalized(mesh.normals[i] + target.normals[firsts_[index] + i]);
    }
    part.mesh = std::make_shared<const Mesh>(std::move(mesh));
  }
  return rig;
}

Rig Skinned(const Rig& model, Skeleton skeleton,
            std::span<const Influences> influences) {
  constexpr int kInfluences = 4;
  Rig rig = model;
  rig.skeleton = std::move(skeleton);
  Skin skin;
  for (const Affine& joint : RestJoints(rig.skeleton)) {
    skin.joints.push_back(static_cast<int>(skin.joints.size()));
    skin.inverse_binds.push_back(Inverse(joint).value_or(Affine()));
  }
  rig.skins = {std::move(skin)};
  const std::vector<Affine> old_joints = RestJoints(model.skeleton);
  size_t vertex = 0;
  for (RigPart& part : rig.parts) {
    Mesh mesh = *part.mesh;
    std::vector<Affine> matrices(mesh.positions.size());
    for (size_t i = 0; i < matrices.size(); ++i)
      matrices[i] = MatrixIn(model, old_joints, part, i);
    PlaceMesh(matrices, mesh);
    mesh.influences = kInfluences;
    mesh.skin_joints.clear();
    mesh.skin_weights.clear();
    for (size_t i = 0; i < matrices.size(); ++i) {
      Influences heaviest = influences[vertex++];
      std::ranges::stable_sort(heaviest, std::greater(),
                               &Influences::value_type::second);
      heaviest.resize(kInfluences);
      const float sum = std::accumulate(
          heaviest.begin(), heaviest.end(), 0.0F,
          [](float total, const auto& one) { return total + one.second; });
      for (const auto& [joint, weight] : heaviest) {
        mesh.skin_joints.push_back(static_cast<uint16_t>(joint));
        mesh.skin_weights.push_back(weight / sum);
      }
    }
    part = {std::make_shared<const Mesh>(std::move(mesh)), 0, 0,
            part.first_morph, part.runs};
  }
  return rig;
}

}  // namespace kinema::figure
