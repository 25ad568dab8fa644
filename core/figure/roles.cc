#include "core/figure/roles.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"

namespace kinema::figure {
namespace {

struct RoleNames {
  std::string_view name;
  // Each between spaces, without its side.
  std::string_view aliases;
};

// Mixamo, CMU, Biovision, Unreal, VRM, Daz, 3ds Max, Rigify and MakeHuman.
constexpr std::array<RoleNames, kToes + 1> kRoleNames = {{
    {"hips", " hips hip pelvis "},
    {"chest", " "},
    {"neck", " neck lowerneck "},
    {"head", " head "},
    {"jaw", " jaw jawroot lowerjaw "},
    {"eye", " eye faceeye "},
    {"shoulder", " shoulder collar clavicle "},
    {"upper_arm", " arm upperarm uparm humerus shldr shldrbend "},
    {"lower_arm", " forearm lowerarm lowarm elbow radius forearmbend "},
    {"hand", " hand wrist "},
    {"upper_leg", " upleg upperleg thigh femur hip thighbend "},
    {"lower_leg", " leg lowerleg lowleg shin calf knee tibia "},
    {"foot", " foot ankle "},
    {"toes", " toebase toes toe ball "},
}};

constexpr int kNoSide = -1;

struct JointName {
  std::string key;
  int side = kNoSide;
};

bool IsAlias(Role role, const std::string& key) {
  return kRoleNames[role].aliases.find(" " + key + " ") !=
             std::string_view::npos &&
         !key.empty();
}

JointName ParseJointName(std::string_view name) {
  constexpr std::string_view kNoise =
      " mixamorig j bip adj c cc base def skeleton character joint bone ";
  JointName parsed;
  for (const std::string& word : WordsOf(name)) {
    if (word == "left" || word == "l") {
      parsed.side = kLeft;
    } else if (word == "right" || word == "r") {
      parsed.side = kRight;
    } else if (parsed.key == "toe" ||
               kNoise.find(" " + word + " ") == std::string_view::npos) {
      parsed.key += word;
    }
  }
  // As in `lfemur` and `LEFTFOOT`.
  for (const std::string_view prefix : {"left", "right", "l", "r"}) {
    if (parsed.side != kNoSide || !parsed.key.starts_with(prefix)) continue;
    const std::string rest = parsed.key.substr(prefix.size());
    for (int role = kEye; role <= kToes; ++role) {
      if (IsAlias(static_cast<Role>(role), rest))
        return {rest, prefix[0] == 'l' ? kLeft : kRight};
    }
  }
  return parsed;
}

class RoleFinder {
 public:
  RoleFinder(const Skeleton& skeleton, RoleJoints given)
      : skeleton_(skeleton), joints_(given) {
    for (const std::string& name : skeleton.names.all())
      names_.push_back(ParseJointName(name));
  }

  RoleJoints Run() {
    for (const int side : {kLeft, kRight}) {
      FindLimb(side, "leg", std::array{kUpperLeg, kLowerLeg, kFoot, kToes});
      FindLimb(side, "arm", std::array{kUpperArm, kLowerArm, kHand});
      FindShoulder(side);
      Offer(OnSide(kEye, side), First(kEye, side));
    }
    Offer(kHips, Between(kUpperLeg));
    Offer(kHips, First(kHips, kNoSide));
    Offer(kChest, Between(kUpperArm));
    // Some rigs hang the spine beside the pelvis.
    if (joints_[kHips] != kNoJoint && joints_[kChest] != kNoJoint)
      joints_[kHips] =
          CommonAncestor(skeleton_, joints_[kHips], joints_[kChest]);
    for (const Role role : {kNeck, kHead, kJaw})
      Offer(role, First(role, kNoSide));
    if (joints_[kNeck] != kNoJoint)
      Offer(kHead, First(kNeck, kNoSide, joints_[kNeck]));
    // Rigify's spine runs on to the head.
    if (joints_[kHead] == kNoJoint && joints_[kChest] != kNoJoint) {
      for (int joint = joints_[kChest] + 1; joint < skeleton_.size(); ++joint) {
        if (names_[joint].key == "spine" &&
            IsUnder(skeleton_, joint, joints_[kChest]))
          joints_[kHead] = joint;
      }
    }
    return joints_;
  }

 private:
  void Offer(int role, int joint) {
    if (joints_[role] == kNoJoint) joints_[role] = joint;
  }

  // The first with one of the role's names, strictly under `above` if that is a
  // joint.
  int First(Role role, int side, int above = kNoJoint) const {
    for (int joint = above + 1; joint < skeleton_.size(); ++joint) {
      if (names_[joint].side == side && IsAlias(role, names_[joint].key) &&
          (above == kNoJoint || IsUnder(skeleton_, joint, above)))
        return joint;
    }
    return kNoJoint;
  }

  int Between(Role role) const {
    return CommonAncestor(skeleton_, joints_[OnSide(role, kLeft)],
                          joints_[OnSide(role, kRight)]);
  }

  // By names, or else as a numbered chain such as `leg_joint_L_1`.
  void FindLimb(int side, std::string_view chain_key,
                std::span<const Role> roles) {
    std::vector<int> chain;
    for (int joint = 0; joint < skeleton_.size(); ++joint) {
      if (names_[joint].side == side && names_[joint].key == chain_key &&
          (chain.empty() || skeleton_.parents[joint] == chain.back()))
        chain.push_back(joint);
    }
    for (size_t i = 0;
         chain.size() >= 3 && i < std::min(chain.size(), roles.size()); ++i)
      Offer(OnSide(roles[i], side), chain[i]);
    int above = kNoJoint;
    for (const Role role : roles) {
      int found = First(role, side, above);
      // `LeftHip` may be only a strut to the thigh, and Biovision's
      // `LeftShoulder` is the upper arm.
      if (role == kUpperLeg && found != kNoJoint && names_[found].key == "hip")
        found = std::max(found, First(role, side, found));
      if (role == kUpperArm && found == kNoJoint) {
        const int collar = First(kShoulder, side);
        found = std::max(collar, collar == kNoJoint
                                     ? kNoJoint
                                     : First(kShoulder, side, collar));
      }
      Offer(OnSide(role, side), found);
      above = std::max(above, joints_[OnSide(role, side)]);
    }
  }

  void FindShoulder(int side) {
    const int collar = First(kShoulder, side),
              arm = joints_[OnSide(kUpperArm, side)];
    if (collar != kNoJoint && collar != arm && IsUnder(skeleton_, arm, collar))
      Offer(OnSide(kShoulder, side), collar);
  }

  const Skeleton& skeleton_;
  RoleJoints joints_;
  std::vector<JointName> names_;
};

absl::Status CheckOrder(const Skeleton& skeleton, const RoleJoints& joints) {
  for (int role = kEye; role < kRoleCount; ++role) {
    const int kind = kEye + (role - kEye) % kRolesOnASide;
    if (kind <= kUpperArm || kind == kUpperLeg || joints[role] == kNoJoint ||
        joints[role - 1] == kNoJoint)
      continue;
    if (joints[role] == joints[role - 1] ||
        !IsUnder(skeleton, joints[role], joints[role - 1]))
      return Invalid("{} ({}) must hang from {} ({})", NameOfRole(role),
                     Quoted(skeleton.names[joints[role]]), NameOfRole(role - 1),
                     Quoted(skeleton.names[joints[role - 1]]));
  }
  return absl::OkStatus();
}

}  // namespace

std::vector<std::string> WordsOf(std::string_view name) {
  name.remove_prefix(name.find_last_of(":|") + 1);
  std::vector<std::string> words;
  const auto at = [&](size_t i) { return i < name.size() ? name[i] : ' '; };
  for (size_t i = 0; i < name.size(); ++i) {
    if (!absl::ascii_isalpha(name[i])) continue;
    if (!absl::ascii_isalpha(at(i - 1)) ||
        (absl::ascii_isupper(name[i]) &&
         (absl::ascii_islower(at(i - 1)) || absl::ascii_islower(at(i + 1)))))
      words.emplace_back();
    words.back() += absl::ascii_tolower(name[i]);
  }
  return words;
}

std::string NameOfRole(int role) {
  if (role < kEye) return std::string(kRoleNames[role].name);
  return (role <= kToes ? "left_" : "right_") +
         std::string(kRoleNames[kEye + (role - kEye) % kRolesOnASide].name);
}

bool IsUnder(const Skeleton& skeleton, int joint, int ancestor) {
  while (joint > ancestor) joint = skeleton.parents[joint];
  return joint == ancestor;
}

int CommonAncestor(const Skeleton& skeleton, int a, int b) {
  while (a != b && std::min(a, b) != kNoJoint) {
    int& later = a > b ? a : b;
    later = skeleton.parents[later];
  }
  return std::min(a, b);
}

absl::StatusOr<RoleJoints> FindRoles(
    const Skeleton& skeleton, const std::map<std::string, std::string>& given) {
  NameList roles;
  for (int role = 0; role < kRoleCount; ++role) roles.Add(NameOfRole(role));
  RoleJoints joints;
  joints.fill(kNoJoint);
  for (const auto& [role_name, joint_name] : given) {
    const std::optional<int> role = roles.Find(role_name),
                             joint = skeleton.names.Find(joint_name);
    if (!role)
      return Invalid("no role is named {}{}", Quoted(role_name),
                     SuggestName(role_name, roles.all()));
    if (!joint)
      return InField(role_name,
                     Invalid("no joint is named {}{}", Quoted(joint_name),
                             SuggestName(joint_name, skeleton.names.all())));
    joints[*role] = *joint;
  }
  joints = RoleFinder(skeleton, joints).Run();
  KINEMA_RETURN_IF_ERROR(CheckOrder(skeleton, joints));
  return joints;
}

absl::Status RequireRoles(const RoleJoints& joints, std::span<const int> roles,
                          std::string_view map) {
  std::vector<std::string> missing;
  for (const int role : roles) {
    if (joints[role] == kNoJoint) missing.push_back(NameOfRole(role));
  }
  if (missing.empty()) return absl::OkStatus();
  return Invalid("finds no joint for {}; name them in `{}`",
                 absl::StrJoin(missing, ", "), map);
}

}  // namespace kinema::figure
