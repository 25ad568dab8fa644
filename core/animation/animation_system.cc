#include "core/animation/animation_system.h"

#include <cstddef>
#include <utility>
#include <vector>

#include "core/animation/character.h"
#include "core/base/parallel.h"
#include "core/base/status.h"

namespace kinema {
namespace {

class AnimationSystem final : public System {
 public:
  explicit AnimationSystem(const Model& model) : model_(model) {
    // Enough work to be worth handing to another thread.
    constexpr int kJointsPerBatch = 2048;
    int joints = kJointsPerBatch;
    for (int i = 0; i < model.node_count(); ++i) {
      const auto* character = model.node(i).Find<Character>();
      if (character == nullptr) continue;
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

 private:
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
          state.step, model_.settings().rate, state.nodes[node], batch.scratch);
      if (!status.ok()) return InNode(model_.node(node).id, std::move(status));
    }
    return absl::OkStatus();
  }

  const Model& model_;
  std::vector<Batch> batches_;
};

}  // namespace

std::unique_ptr<System> MakeAnimationSystem(const Model& model) {
  return std::make_unique<AnimationSystem>(model);
}

}  // namespace kinema
