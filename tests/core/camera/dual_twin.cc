#include "tests/core/camera/dual_twin.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "Eigen/Geometry"

namespace kinema::test {
namespace {

using Eigen::Affine3d;
using Eigen::Quaterniond;
using Eigen::Vector3d;

Vector3d Precise(Vec3 v) { return {v.x, v.y, v.z}; }

Affine3d Precise(const Affine& a) {
  Affine3d matrix = Affine3d::Identity();
  matrix.affine() << Precise(a.x), Precise(a.y), Precise(a.z),
      Precise(a.origin);
  return matrix;
}

Vec3 Rounded(const Vector3d& v) {
  return {static_cast<float>(v.x()), static_cast<float>(v.y()),
          static_cast<float>(v.z())};
}

struct Phases {
  Affine3d stretch = Affine3d::Identity();
  Quaterniond real, dual;
};

std::vector<Phases> Split(const Rig& rig, std::span<const Affine> joints) {
  std::vector<Phases> split(joints.size());
  for (size_t i = 0; i < joints.size(); ++i) {
    const Affine3d unbind = Precise(rig.skins[0].inverse_binds[i]);
    const Affine3d matrix = Precise(joints[i]) * unbind;
    // By the singular value decomposition.
    Eigen::Matrix3d turn, scaling;
    matrix.computeRotationScaling(&turn, &scaling);
    Phases& own = split[i];
    own.stretch.linear() = scaling;
    if (const int parent = rig.skeleton.parents[i]; parent != kNoJoint) {
      const Vector3d center = unbind.inverse().translation();
      own.stretch.translation() =
          split[parent].stretch * center - scaling * center;
    }
    const Vector3d half = (matrix * own.stretch.inverse()).translation() / 2;
    own.real = turn;
    own.dual = Quaterniond(0, half.x(), half.y(), half.z()) * own.real;
  }
  return split;
}

}  // namespace

TwinVertices SkinDuallyAndSlowly(const Rig& rig, std::span<const Affine> joints,
                                 const Affine& placement) {
  const std::vector<Phases> split = Split(rig, joints);
  const Mesh& mesh = *rig.parts[0].mesh;
  const size_t count = mesh.influences;
  TwinVertices skinned;
  for (size_t v = 0; v < mesh.positions.size(); ++v) {
    const auto indices = std::span(mesh.skin_joints).subspan(v * count, count);
    const auto weights = std::span(mesh.skin_weights).subspan(v * count, count);
    const Quaterniond pivot =
        split[indices[std::ranges::max_element(weights) - weights.begin()]]
            .real;
    Vector3d stretched = Vector3d::Zero();
    Quaterniond real(0, 0, 0, 0), dual(0, 0, 0, 0);
    for (size_t k = 0; k < count; ++k) {
      const Phases& joint = split[indices[k]];
      const double weight = weights[k];
      const double sign = joint.real.dot(pivot) < 0 ? -1 : 1;
      stretched += weight * (joint.stretch * Precise(mesh.positions[v]));
      real.coeffs() += sign * weight * joint.real.coeffs();
      dual.coeffs() += sign * weight * joint.dual.coeffs();
    }
    dual.coeffs() /= real.norm();
    real.normalize();
    const Vector3d moved =
        real * stretched + 2 * (dual * real.conjugate()).vec();
    skinned.positions.push_back(placement.Point(Rounded(moved)));
    skinned.normals.push_back(Normalized(NormalMatrix(placement).Vector(
        Rounded(real * Precise(mesh.normals[v])))));
  }
  return skinned;
}

}  // namespace kinema::test
