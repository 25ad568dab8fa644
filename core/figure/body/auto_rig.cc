#include "core/figure/body/auto_rig.h"

#include <algorithm>

#include "core/base/random.h"
#include "core/deform/biharmonic.h"
#include "core/figure/humanoid.h"
#include "core/figure/rest_skin.h"
#include "core/geometry/sampling.h"
#include "core/geometry/surface.h"

namespace kinema::figure {
namespace {

struct FoundJoint {
  std::string name;
  int parent = kNoJoint;
  Vec3 place;
  // Where its bone ends: at a child, or else at `tip`.
  int child = kNoJoint;
  Vec3 tip;
};

// Shares of the height are from Drillis and Contini, "Body Segment Parameters",
// 1966.
class JointFinder {
 public:
  explicit JointFinder(const Mesh& mesh)
      : box_(BoundsOf(mesh.positions)), height_(box_.size().y) {
    constexpr int kSamples = 40'000;
    const Surface surface(std::make_shared<const Mesh>(mesh));
    const ShapeSampler sampler(&surface, /*by_volume=*/false);
    Random random(0, 0, 0, 0);
    for (int i = 0; i < kSamples; ++i)
      samples_.push_back(
          sampler
              .Sample({.kind = ShapeKind::kMesh, .surface = &surface}, random)
              .point);
  }

  absl::StatusOr<std::vector<FoundJoint>> Run() {
    if (!(box_.size().x > 0.45F * height_ && box_.size().x < 1.5F * height_ &&
          box_.size().z < 0.6F * height_))
      return Invalid(
          "needs a figure that stands along +Y, faces +Z and holds its arms "
          "out; this one is {:.3g} wide, {:.3g} high and {:.3g} deep",
          box_.size().x, height_, box_.size().z);
    const std::array<std::array<Vec3, 2>, 2> arms = {ArmOf(kLeft),
                                                     ArmOf(kRight)};
    const float shoulders = ShareOf((arms[0][0].y + arms[1][0].y) / 2),
                hips = 0.665F * shoulders,
                neck = NarrowestBetween(shoulders + 0.03F,
                                        Lerp(shoulders, 1, 0.45F));
    Add("Hips", kNoJoint, Trunk(hips + 0.02F));
    Add("Spine", 0, Trunk(Lerp(hips, shoulders, 0.3F)));
    Add("Chest", 1, Trunk(Lerp(hips, shoulders, 0.66F)));
    Add("Neck", 2, Trunk(neck - 0.015F));
    Add("Head", 3, Trunk(neck) + kUp * (0.025F * height_));
    joints_.back().tip = Trunk(0.97F);
    for (const int side : {kLeft, kRight})
      AddArm(side, arms[side][0], arms[side][1]);
    for (const int side : {kLeft, kRight}) AddLeg(side, hips);
    return joints_;
  }

 private:
  float ShareOf(float y) const { return (y - box_.min.y) / height_; }
  float Aside(Vec3 point, int side) const {
    return (point.x - box_.center().x) * Outward(side) / height_;
  }

  template <typename Test>
  Bounds Around(const Test& test) const {
    Bounds found;
    for (const Vec3 point : samples_) {
      if (test(point)) found.Grow(point);
    }
    return found;
  }

  // The slice at a share of the height, between two distances to a side.
  Bounds Level(float share, int side, float from, float to) const {
    const Bounds found = Around([&](Vec3 point) {
      return std::abs(ShareOf(point.y) - share) < 0.006F &&
             Aside(point, side) > from && Aside(point, side) < to;
    });
    const Vec3 guess = {
        box_.center().x + Outward(side) * height_ * (from + to) / 2,
        box_.min.y + share * height_, box_.center().z};
    return found.empty() ? Bounds{guess, guess} : found;
  }

  Vec3 Trunk(float share) const {
    return {box_.center().x, box_.min.y + share * height_,
            Level(share, kLeft, -0.05F, 0.05F).center().z};
  }

  float NarrowestBetween(float low, float high) const {
    float best = low;
    for (int i = 1; i <= 10; ++i) {
      const float share = Lerp(low, high, static_cast<float>(i) / 10);
      if (Level(share, kLeft, -0.2F, 0.2F).size().x <
          0.97F * Level(best, kLeft, -0.2F, 0.2F).size().x)
        best = share;
    }
    return best;
  }

  // Its shoulder and its fingertips, on the line through the middles of two of
  // its slices.
  std::array<Vec3, 2> ArmOf(int side) const {
    constexpr float kShoulder = 0.1F;
    const float end = box_.size().x / height_ / 2;
    const auto slice = [&](float share) {
      const Bounds found = Around([&](Vec3 point) {
        return std::abs(Aside(point, side) - Lerp(kShoulder, end, share)) <
                   0.006F &&
               ShareOf(point.y) > 0.3F;
      });
      return found.empty()
                 ? Trunk(0.8F) + kLeftward * (Outward(side) * height_ *
                                              Lerp(kShoulder, end, share))
                 : found.center();
    };
    const Vec3 near = slice(0.35F), far = slice(0.7F);
    Vec3 shoulder = Lerp(near, far, -1);
    shoulder.z = Trunk(ShareOf(shoulder.y)).z;
    return {shoulder, Lerp(near, far, 13.0F / 7)};
  }

  void Add(std::string name, int parent, Vec3 place) {
    if (parent != kNoJoint && parent + 1 == std::ssize(joints_))
      joints_[parent].child = parent + 1;
    joints_.push_back({std::move(name), parent, place});
  }
  void Append(const std::string& name, Vec3 place) {
    Add(name, static_cast<int>(joints_.size()) - 1, place);
  }

  void AddArm(int side, Vec3 shoulder, Vec3 tip) {
    const std::string prefix = side == kLeft ? "Left" : "Right";
    const auto along = [&](float share) {
      const Vec3 guess = Lerp(shoulder, tip, share),
                 way = Normalized(tip - shoulder);
      const Bounds found = Around([&](Vec3 point) {
        return std::abs(Dot(point - guess, way)) < 0.006F * height_ &&
               Distance(point, guess) < 0.06F * height_;
      });
      return found.empty() ? guess : found.center();
    };
    Add(prefix + "Shoulder", 2,
        Lerp(Trunk(ShareOf(shoulder.y)), shoulder, 0.3F));
    Append(prefix + "UpperArm", shoulder);
    Append(prefix + "LowerArm", along(0.41F));
    Append(prefix + "Hand", along(0.755F));
    joints_.back().tip = Lerp(shoulder, tip, 0.95F);
  }

  void AddLeg(int side, float hips) {
    const std::string prefix = side == kLeft ? "Left" : "Right";
    constexpr float kAnkle = 0.046F;
    const auto leg = [&](float share) {
      return Level(share, side, 0, 0.16F).center();
    };
    const Bounds foot = Level(0.015F, side, 0, 0.2F);
    const Vec3 shin = leg(0.09F);
    Add(prefix + "UpperLeg", 0,
        {leg(0.8F * hips).x, Trunk(hips).y, Trunk(hips).z});
    Append(prefix + "LowerLeg", leg((hips + kAnkle) / 2));
    Append(prefix + "Foot", {shin.x, Trunk(kAnkle).y, shin.z});
    Append(prefix + "Toes", {foot.center().x, Trunk(0.012F).y,
                             Lerp(foot.min.z, foot.max.z, 0.72F)});
    joints_.back().tip = {foot.center().x, Trunk(0.012F).y, foot.max.z};
  }

  Bounds box_;
  float height_;
  std::vector<Vec3> samples_;
  std::vector<FoundJoint> joints_;
};

// Legs that are nearer than a cell would pull at each other.
bool IsAcrossTheLegs(const FoundJoint& joint, Vec3 hips, Vec3 point) {
  return joint.place.y < hips.y &&
         (joint.place.x - hips.x) * (point.x - hips.x) < 0 &&
         point.y < hips.y - 1.5F * std::abs(joint.place.x - hips.x);
}

}  // namespace

absl::StatusOr<Rig> AutoRig(const Rig& model,
                            const std::map<std::string, Vec3>& given,
                            int cells) {
  const RestSkin skin(model);
  if (skin.mesh().triangles.empty())
    return Invalid("needs a model that has a mesh");
  KINEMA_ASSIGN_OR_RETURN(std::vector<FoundJoint> joints,
                          JointFinder(skin.mesh()).Run());
  Skeleton skeleton;
  for (const FoundJoint& joint : joints) skeleton.names.Add(joint.name);
  for (const auto& [name, place] : given) {
    const std::optional<int> joint = skeleton.names.Find(name);
    if (!joint)
      return InField("joints",
                     Invalid("no joint is named {}{}", Quoted(name),
                             SuggestName(name, skeleton.names.all())));
    joints[*joint].place = place;
  }
  std::vector<std::array<Vec3, 2>> bones;
  for (const FoundJoint& joint : joints) {
    const Vec3 end =
        joint.child == kNoJoint ? joint.tip : joints[joint.child].place;
    skeleton.parents.push_back(joint.parent);
    skeleton.rest.push_back(
        {joint.place -
         (joint.parent == kNoJoint ? Vec3() : joints[joint.parent].place)});
    skeleton.tips.push_back(joint.child == kNoJoint
                                ? std::optional(end - joint.place)
                                : std::nullopt);
    // Short of the joints, so that the skin has room to blend there.
    bones.push_back(
        {Lerp(joint.place, end, 0.2F),
         Lerp(joint.place, end, joint.child == kNoJoint ? 1 : 0.8F)});
  }
  const absl::StatusOr<deform::DenseWeights> weights =
      deform::BiharmonicWeights(skin.mesh(),
                                {.handles = bones, .cells = cells});
  if (!weights.ok())
    return InField("cells", Invalid("are too few to tell its bones apart"));
  std::vector<Influences> influences(skin.points().size());
  for (size_t vertex = 0; vertex < influences.size(); ++vertex) {
    for (int joint = 0; joint < skeleton.size(); ++joint) {
      const float weight = weights->at(vertex, joint);
      if (weight > 0 && !IsAcrossTheLegs(joints[joint], joints[0].place,
                                         skin.points()[vertex]))
        influences[vertex].emplace_back(joint, weight);
    }
    if (influences[vertex].empty()) influences[vertex] = {{0, 1}};
  }
  return Skinned(model, std::move(skeleton), influences);
}

}  // namespace kinema::figure
