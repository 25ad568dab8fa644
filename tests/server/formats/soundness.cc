#include "tests/server/formats/soundness.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <set>
#include <stdexcept>
#include <utility>
#include <vector>

#include "core/base/utf8.h"

#define KINEMA_PROMISE(condition) \
  if (!(condition)) throw std::logic_error(#condition)

namespace kinema::formats {
namespace {

// `T` is made of floats alone.
template <typename T>
bool Finite(const T& value) {
  constexpr size_t kBytes = sizeof(T);
  const auto numbers = std::bit_cast<std::array<float, kBytes / 4>>(value);
  return std::ranges::all_of(numbers, [](float v) { return std::isfinite(v); });
}

template <typename T>
bool Finite(const std::vector<T>& values) {
  return std::ranges::all_of(values, [](const T& v) { return Finite(v); });
}

bool IsOne(float value) { return std::abs(value - 1) < 1e-4F; }

bool InRange(int index, size_t size) {
  return index >= 0 && static_cast<size_t>(index) < size;
}

void CheckIndices(const std::vector<Triangle>& triangles, size_t size) {
  for (const auto [a, b, c] : triangles) {
    KINEMA_PROMISE(a < size && b < size && c < size);
  }
}

template <typename T>
void CheckAttribute(const Mesh& mesh, const std::vector<T>& values,
                    const std::vector<Triangle>& indices = {}) {
  KINEMA_PROMISE(Finite(values));
  CheckIndices(indices, values.size());
  KINEMA_PROMISE(indices.empty()
                     ? values.empty() || values.size() == mesh.positions.size()
                     : indices.size() == mesh.triangles.size());
}

void CheckMesh(const Mesh& mesh) {
  KINEMA_PROMISE(!mesh.positions.empty() && Finite(mesh.positions));
  CheckIndices(mesh.triangles, mesh.positions.size());
  CheckAttribute(mesh, mesh.normals, mesh.normal_indices);
  CheckAttribute(mesh, mesh.uvs, mesh.uv_indices);
  CheckAttribute(mesh, mesh.second_uvs);
  CheckAttribute(mesh, mesh.colors);
  for (const MorphTarget& target : mesh.morph_targets) {
    CheckAttribute(mesh, target.positions);
    CheckAttribute(mesh, target.normals);
  }
  const size_t slots = mesh.positions.size() * mesh.influences;
  KINEMA_PROMISE(mesh.skin_joints.size() == slots);
  KINEMA_PROMISE(mesh.skin_weights.size() == slots);
  for (size_t first = 0; first < slots; first += mesh.influences) {
    float sum = 0;
    float heavier = 1;
    for (int i = 0; i < mesh.influences; ++i) {
      const float weight = mesh.skin_weights[first + i];
      KINEMA_PROMISE(weight >= 0 && weight <= heavier);
      heavier = weight;
      sum += weight;
    }
    KINEMA_PROMISE(IsOne(sum));
  }
}

void CheckMaterial(const Material& material) {
  KINEMA_PROMISE(Finite(material.color) && Finite(material.emissive));
  KINEMA_PROMISE(material.metallic >= 0 && material.metallic <= 1);
  KINEMA_PROMISE(material.roughness >= 0 && material.roughness <= 1);
  KINEMA_PROMISE(Finite(material.alpha_cutoff));
  for (const Texture* texture :
       {&material.color_texture, &material.metallic_roughness_texture,
        &material.normal_texture, &material.occlusion_texture,
        &material.emissive_texture}) {
    KINEMA_PROMISE(Finite(texture->strength));
    KINEMA_PROMISE(!texture->transform || Finite(*texture->transform));
  }
}

void CheckSkeleton(const Skeleton& skeleton) {
  const size_t size = skeleton.size();
  KINEMA_PROMISE(size > 0 && skeleton.parents.size() == size);
  KINEMA_PROMISE(skeleton.rest.size() == size && skeleton.tips.size() == size);
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    const std::string& name = skeleton.names[joint];
    const int parent = skeleton.parents[joint];
    const Transform& rest = skeleton.rest[joint];
    KINEMA_PROMISE(!name.empty() && IsUtf8(name));
    KINEMA_PROMISE(parent >= kNoJoint && parent < joint);
    KINEMA_PROMISE(Finite(rest) && IsOne(Dot(rest.rotation, rest.rotation)));
    KINEMA_PROMISE(Finite(skeleton.tips[joint].value_or(Vec3{})));
  }
}

void CheckPart(const RigPart& part, const Rig& rig) {
  const Mesh& mesh = *part.mesh;
  KINEMA_PROMISE(InRange(part.joint, rig.skeleton.size()));
  KINEMA_PROMISE(part.first_morph >= 0 &&
                 part.first_morph + mesh.morph_targets.size() <=
                     rig.rest_morphs.size());
  if (part.skin) {
    KINEMA_PROMISE(InRange(*part.skin, rig.skins.size()));
    KINEMA_PROMISE(mesh.influences > 0);
    KINEMA_PROMISE(std::ranges::max(mesh.skin_joints) <
                   rig.skins[*part.skin].joints.size());
  }
  size_t covered = 0;
  for (const TriangleRun& run : part.runs) {
    covered += run.count;
    CheckMaterial(run.material);
  }
  KINEMA_PROMISE(covered == mesh.triangles.size());
}

void CheckRig(const Rig& rig) {
  CheckSkeleton(rig.skeleton);
  KINEMA_PROMISE(rig.morph_names.size() == rig.rest_morphs.size());
  KINEMA_PROMISE(std::ranges::all_of(rig.morph_names, IsUtf8));
  KINEMA_PROMISE(Finite(rig.rest_morphs));
  for (const Skin& skin : rig.skins) {
    KINEMA_PROMISE(skin.joints.size() == skin.inverse_binds.size());
    KINEMA_PROMISE(Finite(skin.inverse_binds));
    for (const int joint : skin.joints) {
      KINEMA_PROMISE(InRange(joint, rig.skeleton.size()));
    }
  }
  std::set<const Mesh*> checked;
  for (const RigPart& part : rig.parts) {
    if (checked.insert(part.mesh.get()).second) CheckMesh(*part.mesh);
    CheckPart(part, rig);
  }
}

void CheckClip(const ClipKeys& clip, const Rig& rig) {
  KINEMA_PROMISE(IsUtf8(clip.name));
  KINEMA_PROMISE(Finite(clip.duration) && clip.duration >= 0);
  std::set<std::pair<Channel::Path, int>> targets;
  for (const Channel& channel : clip.channels) {
    const std::vector<float>& times = *channel.times;
    const size_t rows =
        channel.interpolation == Channel::Interpolation::kCubic ? 3 : 1;
    KINEMA_PROMISE(targets.emplace(channel.path, channel.target).second);
    KINEMA_PROMISE(InRange(channel.target, channel.path == Channel::Path::kMorph
                                               ? rig.rest_morphs.size()
                                               : rig.skeleton.rest.size()));
    KINEMA_PROMISE(!times.empty() && Finite(times));
    KINEMA_PROMISE(std::ranges::is_sorted(times));
    KINEMA_PROMISE(times.back() <= clip.duration);
    KINEMA_PROMISE(channel.values.size() ==
                   times.size() * rows * channel.width());
    KINEMA_PROMISE(Finite(channel.values));
  }
}

void CheckLink(const RobotLink& link, const Robot& robot) {
  const JointFreedom& freedom = link.freedom;
  KINEMA_PROMISE(IsUtf8(link.joint_name));
  KINEMA_PROMISE(Finite(freedom.position) && Finite(freedom.ranges));
  KINEMA_PROMISE(IsOne(Dot(freedom.rotation, freedom.rotation)));
  KINEMA_PROMISE(IsOne(Length(freedom.axes[0])));
  KINEMA_PROMISE(freedom.ranges[0].min <= freedom.ranges[0].max);
  KINEMA_PROMISE(Finite(link.mass) && link.mass.mass >= 0);
  KINEMA_PROMISE(link.damping >= 0 && link.friction >= 0);
  KINEMA_PROMISE(link.effort.value_or(1) > 0 && link.speed.value_or(1) > 0);
  for (const ShapePart& solid : link.solids) {
    KINEMA_PROMISE(Finite(solid.placement) && Finite(solid.shape.size));
    if (solid.surface) CheckMesh(*solid.surface->mesh());
  }
  if (!link.mimic) return;
  KINEMA_PROMISE(InRange(link.mimic->leader, robot.links.size()));
  KINEMA_PROMISE(!robot.links[link.mimic->leader].mimic);
  KINEMA_PROMISE(Finite(link.mimic->multiplier) && Finite(link.mimic->offset));
}

void CheckRobot(const Robot& robot, const Skeleton& skeleton) {
  KINEMA_PROMISE(robot.links.size() == skeleton.parents.size());
  KINEMA_PROMISE(std::ranges::count(skeleton.parents, kNoJoint) == 1);
  for (const RobotLink& link : robot.links) CheckLink(link, robot);
}

void CheckTake(const MarkerTake& take) {
  KINEMA_PROMISE(!take.points.empty() && take.rate > 0);
  KINEMA_PROMISE(take.points.size() % take.labels.all().size() == 0);
  for (const Vec3& point : take.points) {
    KINEMA_PROMISE(Finite(point) || std::isnan(point.x));
  }
}

}  // namespace

std::string FirstUnsoundness(const ModelFile& model) {
  try {
    CheckRig(model.rig);
    for (const ClipKeys& clip : model.clips) CheckClip(clip, model.rig);
    if (model.robot) CheckRobot(*model.robot, model.rig.skeleton);
    if (model.markers) CheckTake(*model.markers);
    KINEMA_PROMISE(std::ranges::all_of(model.warnings, IsUtf8));
  } catch (const std::logic_error& broken) {
    return broken.what();
  }
  return "";
}

}  // namespace kinema::formats
