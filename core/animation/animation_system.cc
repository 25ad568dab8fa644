#include "core/animation/animation_system.h"

#include <cstddef>
#include <utility>
#include <vector>

#include "core/animation/character.h"
#include "core/animation/joint_rule.h"
#include "core/base/parallel.h"
#include "core/base/status.h"

namespace kinema {
namespace {

class AnimationSystem final : public System {
 public:
  explicit AnimationSystem(const Model& model)
      : model_(model), ruled_(model.node_count()) {
    // Enough work to be worth handing to another thread.
    constexpr int kJointsPerBatch = 2048;
    int joints = kJointsPerBatch;
    for (int i = 0; i < model.node_count(); ++i) {
      const auto* character = model.node(i).Find<Character>();
      if (character == nullptr) continue;
      ruled_[i].character = character;
      for (const auto& component : model.node(i).components) {
        if (const auto* rule =
                dynamic_cast<const JointRule*>(component.get())) {
          ruled_[i].rules.push_back(rule);
        }
      }
      if (joints >= kJointsPerBatch) {
        batches_.emplace_back();
        joints = 0;
      }
      batches_.back().members.push_back({i, character});
      joints += model.node(i).joint_count();
    }
  }

  absl::Status Animate(State& state) override {
    ParallelFor(batches_.size(), 1, [&](size_t index, size_t /*end*/) {
      batches_[index].status = AnimateBatch(batches_[index], state);
    });
    for (const Batch& batch : batches_) KINEMA_RETURN_IF_ERROR(batch.status);
    return absl::OkStatus();
  }

  absl::Status PoseJoints(std::span<const int> nodes, State& state) override {
    // Enough shares to balance the threads, and few enough to keep their
    // scratch.
    constexpr size_t kMostShares = 64;
    const size_t size = ChunkCount(nodes.size(), kMostShares);
    const size_t count = ChunkCount(nodes.size(), size);
    if (shares_.size() < count) shares_.resize(count);
    ParallelFor(nodes.size(), size, [&](size_t begin, size_t end) {
      Share& share = shares_[begin / size];
      for (const int node : nodes.subspan(begin, end - begin)) {
        share.status =
            InNode(model_.node(node).id, ApplyRules(node, share, state));
        if (!share.status.ok()) return;
      }
    });
    for (size_t i = 0; i < count; ++i)
      KINEMA_RETURN_IF_ERROR(shares_[i].status);
    return absl::OkStatus();
  }

 private:
  struct Ruled {
    const Character* character = nullptr;
    std::vector<const JointRule*> rules;
  };
  struct Share {
    PosingScratch scratch;
    Arena arena;
    absl::Status status;
  };
  struct BatchMember {
    int node = 0;
    const Character* character = nullptr;
  };
  struct Batch {
    std::vector<BatchMember> members;
    PosingScratch scratch;
    absl::Status status;
  };

  absl::Status AnimateBatch(Batch& batch, State& state) const {
    for (const auto [node, character] : batch.members) {
      absl::Status status = character->Animate(
          {model_, state, node}, state.nodes[node], batch.scratch);
      if (!status.ok()) return InNode(model_.node(node).id, std::move(status));
    }
    return absl::OkStatus();
  }

  // Sampling the clips again costs less than keeping every character's pose.
  absl::Status ApplyRules(int node, Share& share, State& state) const {
    const auto& [character, rules] = ruled_[node];
    // It waits for another family.
    if (character == nullptr) return absl::OkStatus();
    const Posing posing = {model_, state, node};
    NodeState& own = state.nodes[node];
    KINEMA_RETURN_IF_ERROR(character->Animate(posing, own, share.scratch));
    share.arena.Reset();
    for (const JointRule* rule : rules) {
      KINEMA_RETURN_IF_ERROR(rule->Apply(
          {posing, character->rig().rig.skeleton, own.world, own.joints,
           share.scratch.pose, own.pieces, share.arena}));
      KINEMA_RETURN_IF_ERROR(character->Place(own, share.scratch));
    }
    return absl::OkStatus();
  }

  const Model& model_;
  // By node.
  std::vector<Ruled> ruled_;
  std::vector<Share> shares_;
  std::vector<Batch> batches_;
};

}  // namespace

std::unique_ptr<System> MakeAnimationSystem(const Model& model) {
  return std::make_unique<AnimationSystem>(model);
}

}  // namespace kinema
