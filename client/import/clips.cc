#include "client/import/clips.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kinema::importing {
namespace {

struct Curve {
  size_t joint = 0;
  const char* path = "";
  std::vector<float> seconds;
  // The same number for each key.
  std::vector<float> values;

  size_t width() const { return values.size() / seconds.size(); }
  bool StaysAt(std::span<const float> value) const {
    for (size_t i = 0; i < values.size(); ++i) {
      if (!(std::abs(values[i] - value[i % value.size()]) <= 1e-6F)) {
        return false;
      }
    }
    return true;
  }
  bool Moves() const { return !StaysAt(std::span(values).first(width())); }
};

struct WeightKey {
  double mTime = 0;  // NOLINT(readability-identifier-naming): as in Assimp.
  float mValue = 0;  // NOLINT(readability-identifier-naming)
};

template <typename Value>
Value Between(const Value& a, const Value& b, float share) {
  return a + (b - a) * share;
}

aiQuaternion Between(const aiQuaternion& a, const aiQuaternion& b,
                     float share) {
  aiQuaternion result;
  aiQuaternion::Interpolate(result, a, b, share);
  return result.Normalize();
}

// Leaves `value` alone if there are no keys.
template <typename Key, typename Value>
void Sample(const Key* first, size_t count, double tick, Value& value) {
  if (count == 0) return;
  const Key* next =
      std::ranges::upper_bound(first, first + count, tick, {}, &Key::mTime);
  if (next == first || next == first + count) {
    value = (next == first ? next : next - 1)->mValue;
    return;
  }
  const Key& last = next[-1];
  value = Between(
      last.mValue, next->mValue,
      static_cast<float>((tick - last.mTime) / (next->mTime - last.mTime)));
}

template <typename Key>
void AddTimes(const Key* first, size_t count, const Take& take,
              std::vector<float>& seconds) {
  for (const Key& key : std::span(first, count)) {
    const auto time = static_cast<float>(key.mTime / take.ticks_per_second);
    if (std::isfinite(time)) seconds.push_back(std::max(time, 0.0F));
  }
}

void SortTimes(std::vector<float>& seconds) {
  std::ranges::sort(seconds);
  seconds.erase(std::unique(seconds.begin(), seconds.end()), seconds.end());
}

// A turn about a pivot is an arc, which straight keys follow only if close.
std::vector<float> Subdivided(const std::vector<float>& seconds) {
  constexpr float kKeysInASecond = 60, kMostBetweenTwo = 256;
  std::vector<float> closer = seconds;
  for (size_t i = 1; i < seconds.size(); ++i) {
    const float gap = seconds[i] - seconds[i - 1];
    const float parts =
        std::min(std::round(gap * kKeysInASecond), kMostBetweenTwo);
    for (int part = 1; part < static_cast<int>(parts); ++part) {
      closer.push_back(seconds[i - 1] + gap * static_cast<float>(part) / parts);
    }
  }
  SortTimes(closer);
  return closer;
}

// One joint in one take.
class JointMotion {
 public:
  JointMotion(const Joint& joint, const Take& take) : take_(take) {
    // Keys on the node itself hold its whole transform, in place of its parts.
    const bool is_whole = take.nodes.contains(joint.node->mName.C_Str());
    for (const aiNode* node : joint.chain) {
      const std::string_view part = PartOfTransform(*node);
      const Pose rest = PoseOf(node->mTransformation);
      if (is_whole && node != joint.node) {
        // Assimp applies it to those keys where FBX wants its inverse.
        if (part == "PostRotation") mend_ = rest.rotation * rest.rotation;
        continue;
      }
      const auto keys = take.nodes.find(node->mName.C_Str());
      links_.push_back(
          {rest, keys == take.nodes.end() ? nullptr : keys->second});
      has_pivot_ = has_pivot_ || part == "RotationPivot" ||
                   part == "ScalingPivot" || part == "ScalingOffset";
    }
  }

  std::vector<float> Times() const {
    std::vector<float> seconds;
    for (const auto& [rest, keys] : links_) {
      if (keys == nullptr) continue;
      AddTimes(keys->mPositionKeys, keys->mNumPositionKeys, take_, seconds);
      AddTimes(keys->mRotationKeys, keys->mNumRotationKeys, take_, seconds);
      AddTimes(keys->mScalingKeys, keys->mNumScalingKeys, take_, seconds);
    }
    SortTimes(seconds);
    return has_pivot_ ? Subdivided(seconds) : seconds;
  }

  Pose At(float seconds) const {
    const double tick = seconds * take_.ticks_per_second;
    Pose whole;
    for (auto [pose, keys] : links_) {
      if (keys != nullptr) {
        Sample(keys->mPositionKeys, keys->mNumPositionKeys, tick,
               pose.position);
        Sample(keys->mRotationKeys, keys->mNumRotationKeys, tick,
               pose.rotation);
        Sample(keys->mScalingKeys, keys->mNumScalingKeys, tick, pose.scale);
      }
      whole = whole * pose;
    }
    whole.rotation = whole.rotation * mend_;
    return whole;
  }

 private:
  const Take& take_;
  std::vector<std::pair<Pose, const aiNodeAnim*>> links_;
  aiQuaternion mend_;
  bool has_pivot_ = false;
};

// Which joints hang from a fork in the skeleton, as all do from the hips.
std::vector<bool> FindLimbs(const Tree& tree) {
  const std::vector<Joint>& joints = tree.joints();
  std::vector<int> branches(joints.size());
  std::vector<bool> has_children(joints.size());
  for (size_t i = joints.size(); i-- > 0;) {
    if (const auto parent = joints[i].parent) {
      has_children[*parent] = true;
      if (has_children[i]) ++branches[*parent];
    }
  }
  std::vector<bool> is_limb(joints.size());
  for (size_t i = 0; i < joints.size(); ++i) {
    const auto parent = joints[i].parent;
    is_limb[i] = parent && (is_limb[*parent] || branches[*parent] > 1);
  }
  return is_limb;
}

// Keys that only repeat a limb's length or a rest scale are left out, so that
// the clip does not force them on another character.
void AddJointCurves(size_t index, bool is_limb, const Tree& tree,
                    const Take& take, std::vector<Curve>& curves) {
  const Joint& joint = tree.joints()[index];
  const JointMotion motion(joint, take);
  const std::vector<float> seconds = motion.Times();
  if (seconds.empty()) return;
  Curve position = {index, "translation", seconds};
  Curve rotation = {index, "rotation", seconds};
  Curve scale = {index, "scale", seconds};
  for (const float time : seconds) {
    const auto [p, q, s] = tree.Converted(joint, motion.At(time));
    position.values.insert(position.values.end(), {p.x, p.y, p.z});
    rotation.values.insert(rotation.values.end(), {q.x, q.y, q.z, q.w});
    scale.values.insert(scale.values.end(), {s.x, s.y, s.z});
  }
  const auto [p, q, s] = tree.Converted(joint, joint.WrittenRest());
  curves.push_back(std::move(rotation));
  if (!is_limb || !position.StaysAt(std::array{p.x, p.y, p.z})) {
    curves.push_back(std::move(position));
  }
  if (!scale.StaysAt(std::array{s.x, s.y, s.z})) {
    curves.push_back(std::move(scale));
  }
}

// Assimp's keys hold only the targets that are keyed at their moment.
Curve WeightCurve(size_t joint, const TargetIndices& targets,
                  const aiMeshMorphAnim& keys, const Take& take) {
  std::vector<std::vector<WeightKey>> tracks(targets.size());
  for (const aiMeshMorphKey& key : std::span(keys.mKeys, keys.mNumKeys)) {
    for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
      if (key.mValues[i] >= targets.size()) continue;
      tracks[targets[key.mValues[i]]].push_back(
          {key.mTime, static_cast<float>(key.mWeights[i])});
    }
  }
  Curve curve = {joint, "weights"};
  AddTimes(keys.mKeys, keys.mNumKeys, take, curve.seconds);
  SortTimes(curve.seconds);
  for (const float time : curve.seconds) {
    for (const std::vector<WeightKey>& track : tracks) {
      Sample(track.data(), track.size(), time * take.ticks_per_second,
             curve.values.emplace_back());
    }
  }
  return curve;
}

std::vector<Curve> CurvesOf(const Take& take, const Tree& tree,
                            const Morphs& morphs) {
  const std::vector<bool> is_limb = FindLimbs(tree);
  std::vector<Curve> curves;
  for (size_t i = 0; i < tree.joints().size(); ++i) {
    const std::string id = tree.joints()[i].node->mName.C_Str();
    if (tree.Find(id) != i) continue;
    AddJointCurves(i, is_limb[i], tree, take, curves);
    if (const auto keys = take.morphs.find(id);
        keys != take.morphs.end() && morphs.contains(i)) {
      curves.push_back(WeightCurve(i, morphs.at(i), *keys->second, take));
    }
  }
  std::erase_if(curves, [](const Curve& one) { return one.values.empty(); });
  return curves;
}

void WriteClip(const std::string& name, std::span<const Curve> curves,
               Glb& glb) {
  Json clip = {{"name", name}};
  std::map<std::vector<float>, size_t> inputs;
  for (const Curve& curve : curves) {
    const auto [input, is_new] = inputs.try_emplace(curve.seconds);
    if (is_new) input->second = glb.AddFloats(curve.seconds, 1);
    const bool is_weights = std::string_view(curve.path) == "weights";
    clip["channels"].push_back(
        {{"sampler", clip["samplers"].size()},
         {"target", {{"node", curve.joint}, {"path", curve.path}}}});
    clip["samplers"].push_back(
        {{"input", input->second},
         {"output",
          glb.AddFloats(curve.values, is_weights ? 1 : curve.width())}});
  }
  glb.Add("animations", std::move(clip));
}

}  // namespace

void WriteClips(std::span<const Take> takes, const Tree& tree,
                const Morphs& morphs, Glb& glb) {
  std::vector<std::pair<std::string, std::vector<Curve>>> still;
  for (const Take& take : takes) {
    std::vector<Curve> curves = CurvesOf(take, tree, morphs);
    if (std::ranges::any_of(curves, &Curve::Moves)) {
      WriteClip(take.name, curves, glb);
    } else if (!curves.empty()) {
      still.emplace_back(take.name, std::move(curves));
    }
  }
  for (const auto& [name, curves] : still) WriteClip(name, curves, glb);
}

}  // namespace kinema::importing
