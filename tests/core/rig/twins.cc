#include "tests/core/rig/twins.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "Eigen/Geometry"

namespace kinema::test {
namespace {

using Eigen::Affine3d;
using Eigen::Quaterniond;
using Eigen::Vector3d;
using Eigen::Vector4d;
using Path = Channel::Path;

Vector3d Widen(Vec3 v) { return {v.x, v.y, v.z}; }
Affine3d Widen(const Affine& a) {
  Affine3d wide = Affine3d::Identity();
  wide.affine() << Widen(a.x), Widen(a.y), Widen(a.z), Widen(a.origin);
  return wide;
}
Vec3 Narrow(const Vector3d& v) {
  return {static_cast<float>(v.x()), static_cast<float>(v.y()),
          static_cast<float>(v.z())};
}

Vector4d Mix(Path path, const Vector4d& from, const Vector4d& to, double t) {
  if (path != Path::kRotation) return from + (to - from) * t;
  return Quaterniond(from.normalized())
      .slerp(t, Quaterniond(to.normalized()))
      .coeffs();
}

// The glTF 2.0 specification, appendix C.
Vector4d Sample(const Channel& channel, double seconds) {
  const bool cubic = channel.interpolation == Channel::Interpolation::kCubic;
  const auto element = [&](size_t index) {
    Vector4d numbers = Vector4d::Zero();
    for (int i = 0; i < channel.width(); ++i) {
      numbers[i] = channel.values[index * channel.width() + i];
    }
    return numbers;
  };
  const auto value = [&](size_t key) {
    return element(cubic ? 3 * key + 1 : key);
  };
  const std::vector<float>& times = *channel.times;
  size_t next = 0;
  while (next < times.size() && times[next] <= seconds) ++next;
  if (next == 0) return value(0);
  const size_t key = next - 1;
  if (next == times.size() ||
      channel.interpolation == Channel::Interpolation::kStep) {
    return value(key);
  }
  const double interval = double{times[next]} - times[key];
  const double t = (seconds - times[key]) / interval;
  if (!cubic) return Mix(channel.path, value(key), value(next), t);
  const double t2 = t * t;
  const double t3 = t2 * t;
  return (2 * t3 - 3 * t2 + 1) * value(key) +
         interval * (t3 - 2 * t2 + t) * element(3 * key + 2) +
         (3 * t2 - 2 * t3) * value(next) +
         interval * (t3 - t2) * element(3 * next);
}

// The value of one property after every layer has had its say.
Vector4d Blend(Path path, int target, Vector4d value,
               const std::vector<TwinLayer>& layers) {
  for (const TwinLayer& layer : layers) {
    for (const Channel& channel : layer.keys->channels) {
      if (channel.path != path || channel.target != target) continue;
      value = Mix(path, value, Sample(channel, layer.seconds), layer.weight);
    }
  }
  return value;
}

Vector3d Morphed(const RigPart& part, const TwinPose& pose, Vec3 rest,
                 std::vector<Vec3> MorphTarget::* attribute, size_t vertex) {
  Vector3d sum = Widen(rest);
  for (size_t i = 0; i < part.mesh->morph_targets.size(); ++i) {
    const std::vector<Vec3>& offsets = part.mesh->morph_targets[i].*attribute;
    if (offsets.empty()) continue;
    sum += Widen(offsets[vertex]) * pose.morph_weights[part.first_morph + i];
  }
  return sum;
}

std::vector<std::pair<Affine3d, double>> Influences(const Rig& rig,
                                                    const RigPart& part,
                                                    const TwinPose& pose,
                                                    size_t vertex) {
  if (!part.skin) return {{Widen(pose.joints[part.joint]), 1}};
  const Skin& skin = rig.skins[*part.skin];
  const Mesh& mesh = *part.mesh;
  std::vector<std::pair<Affine3d, double>> influences;
  influences.reserve(mesh.influences);
  for (int k = 0; k < mesh.influences; ++k) {
    const size_t at = vertex * mesh.influences + k;
    const int slot = mesh.skin_joints[at];
    influences.emplace_back(
        Widen(pose.joints[skin.joints[slot]]) * Widen(skin.inverse_binds[slot]),
        mesh.skin_weights[at]);
  }
  return influences;
}

template <typename T, typename Error>
float Worst(std::span<const T> a, std::span<const T> b, const Error& error) {
  if (a.size() != b.size()) return kInfinity;
  float worst = 0;
  for (size_t i = 0; i < a.size(); ++i) {
    const float one = error(a[i], b[i]);
    worst = std::isnan(one) ? kInfinity : std::max(worst, one);
  }
  return worst;
}

}  // namespace

TwinPose PoseSlowly(const Rig& rig, const std::vector<TwinLayer>& layers) {
  TwinPose pose;
  std::vector<Affine3d> placed;
  for (int joint = 0; joint < rig.skeleton.size(); ++joint) {
    const auto [p, q, s] = rig.skeleton.rest[joint];
    const Vector4d position =
        Blend(Path::kPosition, joint, {p.x, p.y, p.z, 0}, layers);
    const Vector4d rotation =
        Blend(Path::kRotation, joint, {q.x, q.y, q.z, q.w}, layers);
    const Vector4d scale =
        Blend(Path::kScale, joint, {s.x, s.y, s.z, 0}, layers);
    const int parent = rig.skeleton.parents[joint];
    Affine3d matrix =
        parent == kNoJoint ? Affine3d::Identity() : placed[parent];
    matrix.translate(Vector3d(position.head<3>()))
        .rotate(Quaterniond(rotation.normalized()))
        .scale(Vector3d(scale.head<3>()));
    placed.push_back(matrix);
    const auto column = [&](int i) { return Narrow(matrix.affine().col(i)); };
    pose.joints.push_back({column(0), column(1), column(2), column(3)});
  }
  for (const float rest : rig.rest_morphs) {
    const auto target = static_cast<int>(pose.morph_weights.size());
    pose.morph_weights.push_back(static_cast<float>(
        Blend(Path::kMorph, target, {rest, 0, 0, 0}, layers)[0]));
  }
  return pose;
}

TwinVertices SkinSlowly(const Rig& rig, const TwinPose& pose,
                        const Affine& placement) {
  const Affine3d place = Widen(placement);
  TwinVertices vertices;
  for (const RigPart& part : rig.parts) {
    const Mesh& mesh = *part.mesh;
    for (size_t v = 0; v < mesh.positions.size(); ++v) {
      const Vector3d rest_position =
          Morphed(part, pose, mesh.positions[v], &MorphTarget::positions, v);
      const Vector3d rest_normal =
          Morphed(part, pose, mesh.normals.empty() ? Vec3() : mesh.normals[v],
                  &MorphTarget::normals, v);
      Vector3d position = Vector3d::Zero();
      Vector3d normal = Vector3d::Zero();
      for (const auto& [matrix, weight] : Influences(rig, part, pose, v)) {
        position += weight * (matrix * rest_position);
        normal += weight * (matrix.linear() * rest_normal);
      }
      vertices.positions.push_back(Narrow(place * position));
      if (mesh.normals.empty()) continue;
      vertices.normals.push_back(Narrow(place.linear() * normal));
    }
  }
  return vertices;
}

float WorstError(std::span<const Vec3> a, std::span<const Vec3> b) {
  return Worst(a, b, Distance);
}

float WorstError(std::span<const Affine> a, std::span<const Affine> b) {
  return Worst(a, b, [](const Affine& m, const Affine& n) {
    return std::sqrt(SquaredLength(m.x - n.x) + SquaredLength(m.y - n.y) +
                     SquaredLength(m.z - n.z) +
                     SquaredLength(m.origin - n.origin));
  });
}

float WorstError(std::span<const float> a, std::span<const float> b) {
  return Worst(a, b, [](float x, float y) { return std::abs(x - y); });
}

}  // namespace kinema::test
