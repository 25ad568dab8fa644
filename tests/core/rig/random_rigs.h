// Rigs, meshes and clips to test with.

#ifndef KINEMA_TESTS_CORE_RIG_RANDOM_RIGS_H_
#define KINEMA_TESTS_CORE_RIG_RANDOM_RIGS_H_

#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "core/base/math.h"
#include "core/base/transform.h"
#include "core/geometry/mesh.h"
#include "core/rig/clip_keys.h"
#include "core/rig/rig.h"

namespace kinema::test {

// Returns the joint's index.
int AddJoint(Rig& rig, const std::string& name, int parent,
             const Transform& rest = {});

// Adds a part that all the joints may deform, bound in the rest pose.
void AddSkinnedPart(Rig& rig, Mesh mesh);

Channel MakeChannel(
    Channel::Path path, int target, std::vector<float> times,
    std::vector<float> values,
    Channel::Interpolation interpolation = Channel::Interpolation::kLinear);

class RandomRigs {
 public:
  explicit RandomRigs(uint32_t seed) : engine_(seed) {}

  float Between(float low, float high);
  int Below(int count);
  Vec3 Vector(float reach);
  Quat Rotation();

  // Joints that neither scale nor mirror. Each hangs from an earlier one, but
  // for a `root_share` of them.
  Rig Joints(int count, float root_share);

  // Points with normals, and no triangles.
  Mesh Vertices(size_t count, int influences, int joints, int morph_targets);

  // Increasing, between 0 and 2.
  std::vector<float> Times(int count);

  // Rotations are unrelated from key to key, so they turn far, to either side.
  Channel Keys(Channel::Path path, int target, const std::vector<float>& times,
               Channel::Interpolation interpolation);

 private:
  std::mt19937 engine_;
};

}  // namespace kinema::test

#endif  // KINEMA_TESTS_CORE_RIG_RANDOM_RIGS_H_
