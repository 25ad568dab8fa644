#include "client/footage/skinning.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kinema::footage {
namespace {

// A skinning matrix as a stretch and then a dual quaternion. Kavan et al.,
// "Geometric Skinning with Approximate Dual Quaternion Blending", 2008.
struct Screw {
  Matrix stretch = kIdentity;
  Quat real = {1, 0, 0, 0}, dual = {0, 0, 0, 0};
};

// Newton's iteration for the polar decomposition (Higham, 1986).
Quat NearestRotation(glm::mat3 axes, Quat fallback) {
  axes /= std::max(ScaleOf(Matrix(axes)), 1e-18F);
  if (!(std::abs(determinant(axes)) > 1e-7F)) return fallback;
  for (int i = 0; i < 12; ++i) {
    axes /= std::cbrt(determinant(axes));
    axes = (axes + transpose(inverse(axes))) / 2.0F;
  }
  return normalize(glm::quat_cast(axes));
}

std::vector<Screw> ScrewsOf(const Rig& rig, const v1::Skin& skin,
                            std::span<const Matrix> matrices) {
  std::vector<int> in_skin(rig.size(), -1);
  for (int i = 0; i < skin.joints_size(); ++i) in_skin[skin.joints(i)] = i;
  std::vector<int> parents_first(matrices.size());
  std::iota(parents_first.begin(), parents_first.end(), 0);
  std::ranges::sort(parents_first, {}, [&](int i) { return skin.joints(i); });
  std::vector<Screw> screws(matrices.size());
  for (const int i : parents_first) {
    int above = rig.parent(static_cast<int>(skin.joints(i)));
    while (above >= 0 && in_skin[above] < 0) above = rig.parent(above);
    const Screw parent = above < 0 ? Screw() : screws[in_skin[above]];
    const Quat turn = NearestRotation(matrices[i], parent.real);
    Matrix stretch = glm::mat3_cast(conjugate(turn)) * glm::mat3(matrices[i]);
    // A joint and its parent stretch its centre to one point.
    if (above >= 0) {
      const Vec3 center =
          InverseOf(MatrixAt(skin.inverse_bind_matrices(), i))[3];
      stretch[3] =
          Vec4(Point(parent.stretch, center) - Direction(stretch, center), 1);
    }
    const Vec3 move = Vec3(matrices[i][3]) - turn * Vec3(stretch[3]);
    screws[i] = {stretch, turn, Quat(0, move) * turn * 0.5F};
  }
  return screws;
}

Matrix BlendScrews(std::span<const Screw> screws,
                   std::span<const uint32_t> joints,
                   std::span<const float> weights) {
  Screw sum = {Matrix(0), Quat(0, 0, 0, 0)};
  for (size_t k = 0; k < joints.size(); ++k) {
    const Screw& screw = screws[joints[k]];
    const float weight =
        std::copysign(weights[k], dot(screw.real, screws[joints[0]].real));
    sum.stretch += screw.stretch * weights[k];
    sum.real += screw.real * weight;
    sum.dual += screw.dual * weight;
  }
  const Quat move =
      sum.dual * conjugate(sum.real) * (2 / dot(sum.real, sum.real));
  return Pose{{move.x, move.y, move.z}, normalize(sum.real)}.ToMatrix() *
         sum.stretch;
}

void AddWeighted(std::span<const Vec3> moves, float weight,
                 std::vector<Vec3>& values) {
  if (weight == 0 || moves.size() != values.size()) return;
  for (size_t i = 0; i < moves.size(); ++i) values[i] += moves[i] * weight;
}

}  // namespace

std::vector<Matrix> JointsOf(const v1::SkeletonDrawable& skeleton,
                             const Rig& rig, size_t pose) {
  std::vector<Matrix> joints(rig.size());
  for (size_t i = 0; i < joints.size(); ++i)
    joints[i] = MatrixAt(skeleton.joint_matrices(), pose * joints.size() + i);
  return joints;
}

std::vector<float> MorphWeightsOf(const v1::SkeletonDrawable& skeleton,
                                  const Rig::Part& part) {
  std::vector<float> weights(part.mesh->morphs.size());
  for (size_t i = 0; i < weights.size(); ++i) {
    const size_t index = part.first_morph + i;
    if (std::cmp_less(index, skeleton.morph_weights_size()))
      weights[i] = skeleton.morph_weights(static_cast<int>(index));
  }
  return weights;
}

Vertices Deform(const v1::SkeletonDrawable& skeleton, const Rig& rig,
                const Rig::Part& part, std::span<const Matrix> joints) {
  const Mesh& mesh = *part.mesh;
  Vertices out = {mesh.rest.positions, mesh.rest.normals};
  const std::vector<float> morphs = MorphWeightsOf(skeleton, part);
  for (size_t i = 0; i < morphs.size(); ++i) {
    AddWeighted(mesh.morphs[i].positions, morphs[i], out.positions);
    AddWeighted(mesh.morphs[i].normals, morphs[i], out.normals);
  }
  if (part.skin) {
    const v1::Skin& skin = rig.message.skins(static_cast<int>(*part.skin));
    std::vector<Matrix> matrices(skin.joints_size());
    for (int i = 0; i < skin.joints_size(); ++i)
      matrices[i] =
          joints[skin.joints(i)] * MatrixAt(skin.inverse_bind_matrices(), i);
    const std::vector<Screw> screws = skeleton.dual_quaternion()
                                          ? ScrewsOf(rig, skin, matrices)
                                          : std::vector<Screw>();
    const auto width = static_cast<size_t>(mesh.influences);
    for (size_t i = 0; i < mesh.size(); ++i) {
      const auto bearers =
          std::span(mesh.skin_joints).subspan(i * width, width);
      const auto weights =
          std::span(mesh.skin_weights).subspan(i * width, width);
      Matrix blend =
          screws.empty() ? Matrix(0) : BlendScrews(screws, bearers, weights);
      for (size_t k = 0; screws.empty() && k < width; ++k)
        blend += matrices[bearers[k]] * weights[k];
      out.positions[i] = Point(blend, out.positions[i]);
      if (!out.normals.empty())
        out.normals[i] = NormalMatrix(blend) * out.normals[i];
    }
  }
  for (Vec3& normal : out.normals) normal = Unit(normal);
  return out;
}

}  // namespace kinema::footage
