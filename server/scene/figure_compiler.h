// The fields of a node that move a human figure. Errors have their paths from
// the node.

#ifndef KINEMA_SERVER_SCENE_FIGURE_COMPILER_H_
#define KINEMA_SERVER_SCENE_FIGURE_COMPILER_H_

#include <map>
#include <memory>
#include <string>

#include "core/animation/joint_rule.h"
#include "core/figure/humanoid.h"
#include "kinema/v1/scene.pb.h"
#include "server/scene/compile_context.h"
#include "server/scene/rig_source.h"

namespace kinema::scene {

// Before constraints and IK, which may then overrule it.
absl::Status CompileWalk(const v1::Node& source, CompileContext& context,
                         Node& node);
// These come after those, in this order.
absl::Status CompileFace(const v1::Node& source, CompileContext& context,
                         Node& node);
absl::Status CompileReach(const v1::Node& source, CompileContext& context,
                          Node& node);
absl::Status CompileBody(const v1::Node& source, CompileContext& context,
                         Node& node);
absl::Status CompileBodyForces(const v1::Node& source, CompileContext& context,
                               Node& node);

// An error unless it has the roles that are `needed`.
absl::StatusOr<std::shared_ptr<const figure::Humanoid>> HumanoidOf(
    const RigSource& rig, std::span<const int> needed, CompileContext& context);
// That of the node's own rig, for its `field`.
absl::StatusOr<std::shared_ptr<const figure::Humanoid>> HumanoidOf(
    const v1::Node& source, std::string_view field, std::span<const int> needed,
    CompileContext& context);

inline void AddRule(std::shared_ptr<const JointRule> rule, Node& node) {
  node.poses_joints_when_placed = true;
  node.components.push_back(std::move(rule));
}

// In order, so that the same scene always gets the same State and the same
// error.
template <typename Value>
std::map<std::string, Value> Sorted(
    const google::protobuf::Map<std::string, Value>& map) {
  return {map.begin(), map.end()};
}

std::vector<int> MorphsNamed(const Rig& rig, std::string_view name);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_FIGURE_COMPILER_H_
