#include "server/scene/ik_compiler.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/animation/character.h"
#include "core/animation/ik_rule.h"
#include "core/base/names.h"
#include "core/base/status.h"
#include "server/scene/property_reader.h"
#include "server/scene/values.h"

namespace kinema::scene {
namespace {

constexpr int kMostGoals = 64;
constexpr size_t kMostGoalsInGroup = 16;
constexpr size_t kMostJointsInGroup = 256;
constexpr double kMostIterations = 10000;
// In multiplications, for one group in one step.
constexpr double kMostWork = 2e9;

// A goal while its joints still go by the skeleton's indices.
struct ListedGoal {
  int index = 0;
  IkGoal goal;
  // From the root to the effector.
  std::vector<int> chain;
  IkMethod method = IkMethod::kDampedLeastSquares;
  // 0 for the default.
  int iterations = 0;
};

IkMethod ToMethod(v1::IkMethod method) {
  switch (method) {
    case v1::IK_METHOD_TWO_BONE:
      return IkMethod::kTwoBone;
    case v1::IK_METHOD_JACOBIAN_TRANSPOSE:
      return IkMethod::kJacobianTranspose;
    case v1::IK_METHOD_PSEUDO_INVERSE:
      return IkMethod::kPseudoInverse;
    case v1::IK_METHOD_CCD:
      return IkMethod::kCcd;
    default:
      return IkMethod::kDampedLeastSquares;
  }
}

absl::StatusOr<std::vector<int>> FindChain(const v1::IkGoal& source,
                                           const Node& node,
                                           const Skeleton& skeleton) {
  if (source.effector().empty()) {
    return InField("effector", Invalid("must name a joint"));
  }
  KINEMA_ASSIGN_OR_RETURN(
      const Member effector,
      InField("effector", node.FindJoint(source.effector())));
  std::vector<int> chain;
  for (int at = effector.index; at != kNoJoint; at = skeleton.parents[at]) {
    chain.push_back(at);
  }
  if (!source.root().empty()) {
    KINEMA_ASSIGN_OR_RETURN(const Member root,
                            InField("root", node.FindJoint(source.root())));
    const auto found = std::ranges::find(chain, root.index);
    if (found == chain.end()) {
      return InField("root",
                     Invalid("the effector {} does not hang from {}",
                             Quoted(source.effector()), Quoted(source.root())));
    }
    chain.erase(found + 1, chain.end());
  } else if (source.method() == v1::IK_METHOD_TWO_BONE && chain.size() > 3) {
    chain.resize(3);
  }
  std::ranges::reverse(chain);
  return chain;
}

JointKind KindOf(const JointKinds* kinds, int joint) {
  return kinds != nullptr && kinds->declared(joint)
             ? kinds->declared(joint)->kind
             : JointKind::kBall;
}

bool Turns(JointKind kind) {
  return kind != JointKind::kSlider && kind != JointKind::kFixed;
}

// The inner joint that turns and is nearest half-way along, or kNoJoint.
int FindMiddle(const std::vector<int>& chain, const Skeleton& skeleton,
               const JointKinds* kinds) {
  float beyond_half = 0;
  for (size_t i = 1; i < chain.size(); ++i) {
    beyond_half -= Length(skeleton.rest[chain[i]].position) / 2;
  }
  int middle = kNoJoint;
  float least = kInfinity;
  for (size_t i = 1; i + 1 < chain.size(); ++i) {
    beyond_half += Length(skeleton.rest[chain[i]].position);
    if (!Turns(KindOf(kinds, chain[i])) || std::abs(beyond_half) > least)
      continue;
    least = std::abs(beyond_half);
    middle = chain[i];
  }
  return middle;
}

absl::Status AddProperties(const v1::IkGoal& source, const std::string& path,
                           ListedGoal& listed, Node& node) {
  ValueReader read;
  PropertyReader add(path, node.properties, read);
  IkGoal& goal = listed.goal;
  goal.point = add.Vector("point", source.point());
  const std::string rotation = JoinPath(path, "rotation");
  goal.rotation =
      node.properties.Add(rotation, read.Rotation(rotation, source.rotation()));
  goal.effector_point = add.Vector("effector_point", source.effector_point());
  goal.position_weight =
      add.Number("position_weight",
                 source.has_position_weight() ? source.position_weight() : 1,
                 kNonNegative);
  const double oriented = source.has_rotation() ? 1 : 0;
  goal.rotation_weight = add.Number(
      "rotation_weight",
      source.has_rotation_weight() ? source.rotation_weight() : oriented,
      kNonNegative);
  goal.weight = add.Number("weight", source.has_weight() ? source.weight() : 1,
                           kZeroToOne);
  goal.tolerance = add.Number(
      "tolerance", source.has_tolerance() ? source.tolerance() : 1e-4,
      kNonNegative);
  goal.tolerance_degrees = add.Number(
      "tolerance_degrees",
      source.has_tolerance_degrees() ? source.tolerance_degrees() : 0.05,
      {0, 180});
  goal.posture = add.Number(
      "posture", source.has_posture() ? source.posture() : 0.2, kZeroToOne);
  if (listed.method == IkMethod::kDampedLeastSquares) {
    goal.damping = add.Number("damping", source.damping(), kNonNegative);
  } else if (source.has_damping()) {
    read.Fail(JoinPath(path, "damping"),
              Invalid("is only for damped_least_squares"));
  }
  if (source.has_iterations()) {
    listed.iterations = static_cast<int>(
        read.Number(JoinPath(path, "iterations"), source.iterations(),
                    {1, kMostIterations}));
  }
  if (!source.target().empty()) {
    goal.target = node.Refer(Reference::Use::kPosing, JoinPath(path, "target"),
                             source.target());
  }
  if (!source.pole().empty()) {
    goal.pole = node.Refer(Reference::Use::kPosing, JoinPath(path, "pole"),
                           source.pole());
  }
  if (goal.pole || source.has_pole_point()) {
    goal.pole_point = add.Vector("pole_point", source.pole_point());
  }
  return read.status();
}

absl::Status CheckChain(const ListedGoal& listed, const JointKinds* kinds) {
  const IkGoal& goal = listed.goal;
  if (std::ranges::all_of(listed.chain, [&](int joint) {
        return KindOf(kinds, joint) == JointKind::kFixed;
      })) {
    return InField("effector", Invalid("every joint of its chain is fixed"));
  }
  if (listed.method == IkMethod::kTwoBone &&
      (goal.middle == kNoJoint || !Turns(KindOf(kinds, goal.root)))) {
    return InField("method",
                   Invalid("two_bone needs a root that turns, and a joint that "
                           "turns between it and the effector"));
  }
  if (goal.pole_point && goal.middle == kNoJoint) {
    return InField(
        goal.pole ? "pole" : "pole_point",
        Invalid("needs a joint that turns between the root and the effector"));
  }
  return absl::OkStatus();
}

// Goals that share joints, directly or through others. A group comes after any
// that it hangs from.
std::vector<std::vector<ListedGoal>> Gather(std::vector<ListedGoal> goals) {
  std::ranges::stable_sort(goals, {},
                           [](const ListedGoal& one) { return one.chain[0]; });
  // Two chains meet only if one holds the other's root.
  std::map<int, size_t> group_of_joint;
  std::vector<std::vector<ListedGoal>> groups;
  for (ListedGoal& goal : goals) {
    const size_t group =
        group_of_joint.emplace(goal.chain[0], groups.size()).first->second;
    if (group == groups.size()) groups.emplace_back();
    for (const int joint : goal.chain) group_of_joint[joint] = group;
    groups[group].push_back(std::move(goal));
  }
  return groups;
}

absl::Status BoundWork(const std::vector<ListedGoal>& goals, IkGroup& group) {
  const auto axes = 3 * static_cast<double>(group.joints.size());
  const auto rows = 6 * static_cast<double>(goals.size());
  const double work = group.method == IkMethod::kCcd
                          ? 40 * axes * (axes + rows)
                          : 2 * rows * rows * (axes + rows) + 100 * axes;
  const auto most =
      static_cast<int>(std::min(kMostWork / work, kMostIterations));
  for (const ListedGoal& goal : goals) {
    if (goal.iterations > most) {
      return InField(
          JoinPath(Indexed("ik", goal.index), "iterations"),
          TooLarge("must be at most {} for so many joints and goals", most));
    }
    group.iterations = std::max(group.iterations, goal.iterations);
  }
  const bool slow = group.method == IkMethod::kCcd ||
                    group.method == IkMethod::kJacobianTranspose;
  if (group.iterations == 0)
    group.iterations = std::min(slow ? 2000 : 500, most);
  return absl::OkStatus();
}

absl::StatusOr<IkGroup> MakeGroup(const std::vector<ListedGoal>& goals,
                                  const Skeleton& skeleton) {
  IkGroup group = {.method = goals[0].method};
  std::map<int, uint32_t> served;
  for (size_t i = 0; i < goals.size(); ++i) {
    const std::string path = Indexed("ik", goals[i].index);
    if (goals[i].method != group.method ||
        (i > 0 && group.method == IkMethod::kTwoBone)) {
      return InField(
          JoinPath(path, "method"),
          Invalid(
              "this goal is solved with ik[{}], since their chains meet, so {}",
              goals[0].index,
              goals[i].method != group.method ? "they need the same method"
                                              : "they cannot use two_bone"));
    }
    for (const int joint : goals[i].chain) served[joint] |= 1U << i;
    if (i == kMostGoalsInGroup || served.size() > kMostJointsInGroup) {
      return InField(
          path,
          TooLarge("chains that meet may have {} goals and {} joints in all",
                   kMostGoalsInGroup, kMostJointsInGroup));
    }
  }
  std::map<int, int> places;
  for (const auto& [joint, bits] : served) {
    const int parent = places.empty() ? -1 : places[skeleton.parents[joint]];
    places[joint] = static_cast<int>(group.joints.size());
    group.joints.push_back({joint, parent, bits});
  }
  for (const ListedGoal& listed : goals) {
    IkGoal& goal = group.goals.emplace_back(listed.goal);
    for (int* joint : {&goal.root, &goal.middle, &goal.effector}) {
      *joint = places[*joint];
    }
  }
  KINEMA_RETURN_IF_ERROR(BoundWork(goals, group));
  return group;
}

absl::StatusOr<ListedGoal> ListGoal(const v1::IkGoal& source, int index,
                                    const Skeleton& skeleton,
                                    const JointKinds* kinds, Node& node) {
  const std::string path = Indexed("ik", index);
  ListedGoal listed = {.index = index, .method = ToMethod(source.method())};
  KINEMA_ASSIGN_OR_RETURN(listed.chain,
                          InField(path, FindChain(source, node, skeleton)));
  listed.goal.root = listed.chain.front();
  listed.goal.middle = FindMiddle(listed.chain, skeleton, kinds);
  listed.goal.effector = listed.chain.back();
  KINEMA_RETURN_IF_ERROR(AddProperties(source, path, listed, node));
  KINEMA_RETURN_IF_ERROR(InField(path, CheckChain(listed, kinds)));
  return listed;
}

}  // namespace

absl::Status CompileIk(const v1::Node& source, CompileContext& context,
                       Node& node) {
  std::shared_ptr<const JointKinds> kinds;
  if (const auto* coordinates = node.Find<JointCoordinates>()) {
    kinds = coordinates->kinds();
    node.components.push_back(std::make_shared<JointLimits>(kinds));
  }
  if (source.ik().empty()) return absl::OkStatus();
  const auto* character = node.Find<Character>();
  if (character == nullptr) {
    return InField("ik", Invalid("needs a model or a skeleton"));
  }
  if (source.ik_size() > kMostGoals) {
    return InField("ik", TooLarge("may have at most {} goals", kMostGoals));
  }
  const Skeleton& skeleton = character->rig().rig.skeleton;
  std::vector<ListedGoal> goals(source.ik_size());
  for (int i = 0; i < source.ik_size(); ++i) {
    KINEMA_ASSIGN_OR_RETURN(
        goals[i], ListGoal(source.ik(i), i, skeleton, kinds.get(), node));
  }
  IkRecords records;
  for (const std::vector<ListedGoal>& together : Gather(std::move(goals))) {
    KINEMA_ASSIGN_OR_RETURN(IkGroup group, MakeGroup(together, skeleton));
    group.kinds = kinds;
    group.first_records = records;
    ++records.groups;
    records.joints += static_cast<int>(group.joints.size());
    records.goals += static_cast<int>(group.goals.size());
    node.components.push_back(std::make_shared<IkRule>(std::move(group)));
  }
  node.components.push_back(std::make_shared<IkMemory>(records));
  node.poses_joints_when_placed = true;
  constexpr uint64_t kBytesPerJoint = 160, kBytesPerGoal = 2048;
  KINEMA_RETURN_IF_ERROR(
      InField("ik", context.Reserve(records.joints, kBytesPerJoint, "joints")));
  return InField("ik", context.Reserve(records.goals, kBytesPerGoal, "goals"));
}

}  // namespace kinema::scene
