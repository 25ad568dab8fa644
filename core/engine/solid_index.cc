#include "core/engine/solid_index.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "core/animation/character.h"
#include "core/animation/joint_solids.h"
#include "core/collision/probing.h"

namespace kinema {
namespace {

// Rounding alone changes a turned thing's scale by this share.
constexpr float kScaleTolerance = 1e-6F;

bool IsEndless(const Solid& solid) {
  return solid.kind == SolidKind::kPlane ||
         (solid.kind == SolidKind::kTriangles &&
          solid.surface->kind() == SurfaceKind::kHeightField);
}

class Gatherer {
 public:
  Gatherer(const Model& model, const State& state, RigSolids& rigs)
      : model_(model), state_(state), rigs_(rigs) {}

  void AddNode(int index) {
    const Node& node = model_.node(index);
    const NodeState& now = state_.nodes[index];
    const std::span<const JointSolid> on_joints =
        node.collider ? node.collider->joint_solids
                      : rigs_.Of(model_.nodes()[index]);
    std::vector<size_t> order(on_joints.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {},
                             [&](size_t i) { return on_joints[i].joint; });
    hollow_ = node.collider && node.collider->hollow;
    Made shape;
    std::vector<Made> made(on_joints.size());
    for (int copy = 0; copy < node.copy_count(); ++copy) {
      const Affine pose = node.CopyPose(now, copy);
      const auto place = [&](Member member) {
        return Place{index, node.copies ? Member{Owner::kCopy, copy} : member};
      };
      if (node.shape) AddPiece(place({}), node.shape->In(now), pose, shape);
      for (const size_t i : order) {
        const JointSolid& solid = on_joints[i];
        AddPiece(place({Owner::kJoint, solid.joint}), solid.shape,
                 pose * now.joints[solid.joint] * solid.placement, made[i]);
      }
    }
  }

  std::unique_ptr<const SolidGroup> Finish() {
    EndThing();
    group_.tree.Build(boxes_);
    return std::make_unique<SolidGroup>(std::move(group_));
  }

 private:
  // The last solid that was made of a shape, for the next copy to share.
  struct Made {
    Vec3 scale;
    std::optional<uint32_t> solid;
  };

  void AddPiece(Place place, const Shape& shape, const Affine& placement,
                Made& made) {
    if (!IsFinite(placement)) return;
    const Transform parts = Decompose(placement);
    const Vec3 scale = Distance(parts.scale, Vec3::All(1)) < kScaleTolerance
                           ? Vec3::All(1)
                           : parts.scale;
    if (Distance(scale, made.scale) > kScaleTolerance * Length(scale)) {
      made = {scale};
      if (auto solid = MakeSolid(shape, scale, {.hollow = hollow_})) {
        made.solid = static_cast<uint32_t>(group_.solids.size());
        group_.solids.push_back(*std::move(solid));
      }
    }
    if (!made.solid || scale == Vec3{}) return;
    if (place != thing_.place) EndThing();
    const Solid& solid = group_.solids[*made.solid];
    const Isometry pose = {parts.position, parts.rotation};
    thing_.place = place;
    ++thing_.count;
    group_.pieces.push_back({*made.solid, pose});
    if (IsEndless(solid)) {
      endless_ = true;
    } else {
      box_.Grow(Loosened(BoundsOf(solid, pose)));
    }
  }

  void EndThing() {
    if (endless_) {
      group_.endless.push_back(thing_);
    } else if (IsFinite(box_.size())) {
      group_.bounded.push_back(thing_);
      boxes_.push_back(box_);
    }
    thing_ = {.first = static_cast<uint32_t>(group_.pieces.size())};
    box_ = {};
    endless_ = false;
  }

  const Model& model_;
  const State& state_;
  RigSolids& rigs_;
  SolidGroup group_;
  std::vector<Bounds> boxes_;
  // Of the node and the thing at hand.
  bool hollow_ = false;
  SolidGroup::Thing thing_;
  Bounds box_;
  bool endless_ = false;
};

}  // namespace

std::span<const JointSolid> RigSolids::Of(
    const std::shared_ptr<const Node>& node) {
  const auto* character = node->Find<Character>();
  if (character == nullptr) return {};
  const Rig* rig = &character->rig().rig;
  const std::scoped_lock lock(mutex_);
  if (!fitted_.contains(rig)) fitted_[rig] = {node, MakeJointSolids(*rig)};
  return fitted_[rig].solids;
}

SolidIndex::SolidIndex(const Model& model, const State& state,
                       std::shared_ptr<RigSolids> rigs)
    : model_(model),
      state_(state),
      rigs_(std::move(rigs)),
      nodes_(model.node_count()) {}

const SolidGroup& SolidIndex::Colliders() const {
  std::call_once(colliders_.gathered, [&] {
    Gatherer gatherer(model_, state_, *rigs_);
    for (int i = 0; i < model_.node_count(); ++i) {
      if (model_.node(i).collider) gatherer.AddNode(i);
    }
    colliders_.group = gatherer.Finish();
  });
  return *colliders_.group;
}

const SolidGroup& SolidIndex::Of(int node) const {
  LazyGroup& lazy = nodes_[node];
  std::call_once(lazy.gathered, [&] {
    Gatherer gatherer(model_, state_, *rigs_);
    gatherer.AddNode(node);
    lazy.group = gatherer.Finish();
  });
  return *lazy.group;
}

}  // namespace kinema
