#include "tests/core/rig/random_rigs.h"

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <numeric>
#include <utility>

#include "core/rig/kinematics.h"

namespace kinema::test {

int AddJoint(Rig& rig, const std::string& name, int parent,
             const Transform& rest) {
  rig.skeleton.names.Add(name);
  rig.skeleton.parents.push_back(parent);
  rig.skeleton.rest.push_back(rest);
  rig.skeleton.tips.emplace_back();
  return rig.skeleton.size() - 1;
}

void AddSkinnedPart(Rig& rig, Mesh mesh) {
  Skin& skin = rig.skins.emplace_back();
  for (const Affine& joint : RestJoints(rig.skeleton)) {
    skin.joints.push_back(static_cast<int>(skin.joints.size()));
    skin.inverse_binds.push_back(Inverse(joint).value_or(Affine()));
  }
  const auto first_morph = static_cast<int>(rig.rest_morphs.size());
  for (size_t i = 0; i < mesh.morph_targets.size(); ++i) {
    rig.morph_names.push_back(std::to_string(i));
    rig.rest_morphs.push_back(0);
  }
  rig.parts.push_back({.mesh = std::make_shared<Mesh>(std::move(mesh)),
                       .skin = static_cast<int>(rig.skins.size()) - 1,
                       .first_morph = first_morph});
}

Channel MakeChannel(Channel::Path path, int target, std::vector<float> times,
                    std::vector<float> values,
                    Channel::Interpolation interpolation) {
  return {path, target, interpolation,
          std::make_shared<std::vector<float>>(std::move(times)),
          std::move(values)};
}

// The standard's distributions differ from one library to the next.
float RandomRigs::Between(float low, float high) {
  return Lerp(low, high, static_cast<float>(engine_() >> 8U) * 0x1p-24F);
}

int RandomRigs::Below(int count) { return static_cast<int>(engine_() % count); }

Vec3 RandomRigs::Vector(float reach) {
  return Vec3{Between(-1, 1), Between(-1, 1), Between(-1, 1)} * reach;
}

Quat RandomRigs::Rotation() {
  const Vec3 v = Vector(1);
  return Normalized(Quat{v.x, v.y, v.z, Between(-1, 1)});
}

Rig RandomRigs::Joints(int count, float root_share) {
  Rig rig;
  for (int i = 0; i < count; ++i) {
    const int parent =
        i == 0 || Between(0, 1) < root_share ? kNoJoint : Below(i);
    AddJoint(rig, "j" + std::to_string(i), parent, {Vector(0.3F), Rotation()});
  }
  return rig;
}

Mesh RandomRigs::Vertices(size_t count, int influences, int joints,
                          int morph_targets) {
  Mesh mesh = {.influences = influences};
  mesh.morph_targets.resize(morph_targets);
  std::vector<float> weights(influences);
  for (size_t v = 0; v < count; ++v) {
    mesh.positions.push_back(Vector(1));
    mesh.normals.push_back(Normalized(Vector(1)));
    for (MorphTarget& target : mesh.morph_targets) {
      target.positions.push_back(Vector(0.2F));
      target.normals.push_back(Vector(0.2F));
    }
    std::ranges::generate(weights, [&] { return Between(0.05F, 1); });
    std::ranges::sort(weights, std::greater());
    const float sum = std::accumulate(weights.begin(), weights.end(), 0.0F);
    int joint = Below(joints);
    for (const float weight : weights) {
      // Steps so short that a vertex gets no joint twice.
      joint = (joint + 1 + Below(std::max(1, joints / influences))) % joints;
      mesh.skin_joints.push_back(static_cast<uint16_t>(joint));
      mesh.skin_weights.push_back(weight / sum);
    }
  }
  return mesh;
}

std::vector<float> RandomRigs::Times(int count) {
  std::vector<float> times(count);
  for (int i = 0; i < count; ++i) {
    times[i] = (static_cast<float>(i) + Between(0.1F, 0.9F)) * 2 /
               static_cast<float>(count);
  }
  return times;
}

Channel RandomRigs::Keys(Channel::Path path, int target,
                         const std::vector<float>& times,
                         Channel::Interpolation interpolation) {
  Channel channel = MakeChannel(path, target, times, {}, interpolation);
  const auto append = [&](Quat q) {
    const std::array numbers = {q.x, q.y, q.z, q.w};
    channel.values.insert(channel.values.end(), numbers.begin(),
                          numbers.begin() + channel.width());
  };
  const bool cubic = interpolation == Channel::Interpolation::kCubic;
  for (size_t key = 0; key < times.size(); ++key) {
    if (cubic) append(Rotation());
    // A cubic between opposite quaternions would pass near zero.
    append(cubic ? Normalized(Rotation() + Quat() * 1.5F) : Rotation());
    if (cubic) append(Rotation());
  }
  return channel;
}

}  // namespace kinema::test
