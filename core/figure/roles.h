// The joints of a humanoid, and how to find them under the usual names.

#ifndef KINEMA_CORE_FIGURE_ROLES_H_
#define KINEMA_CORE_FIGURE_ROLES_H_

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "core/base/status.h"
#include "core/rig/rig.h"

namespace kinema::figure {

// Those from kEye on are the left ones; see OnSide.
enum Role : uint8_t {
  kHips,
  kChest,
  kNeck,
  kHead,
  kJaw,
  kEye,
  kShoulder,
  kUpperArm,
  kLowerArm,
  kHand,
  kUpperLeg,
  kLowerLeg,
  kFoot,
  kToes
};

inline constexpr int kLeft = 0, kRight = 1;
inline constexpr int kRolesOnASide = kToes + 1 - kEye;
inline constexpr int kRoleCount = kEye + 2 * kRolesOnASide;

constexpr int OnSide(Role role, int side) {
  return role + side * kRolesOnASide;
}
// A figure faces +Z, so its left is +X.
constexpr float Outward(int side) { return side == kLeft ? 1 : -1; }

// As a scene writes it: `left_upper_arm`.
std::string NameOfRole(int role);

// kNoJoint for a role that no joint has.
using RoleJoints = std::array<int, kRoleCount>;

// `given` has joints' names by their roles' names, and overrules the rest.
absl::StatusOr<RoleJoints> FindRoles(
    const Skeleton& skeleton, const std::map<std::string, std::string>& given);

// An error that names the roles which are missing, and `map`, the field that
// would give them.
absl::Status RequireRoles(const RoleJoints& joints, std::span<const int> roles,
                          std::string_view map);

// Whether `joint` is `ancestor` or hangs from it.
bool IsUnder(const Skeleton& skeleton, int joint, int ancestor);
// kNoJoint if they have none.
int CommonAncestor(const Skeleton& skeleton, int a, int b);

// The lower-case words of a name such as `mixamorig:LeftUpLeg`, without its
// numbers or what precedes a colon.
std::vector<std::string> WordsOf(std::string_view name);

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_ROLES_H_
