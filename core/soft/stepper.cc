#include "core/soft/stepper.h"

#include <algorithm>
#include <map>

#include "core/base/disjoint_sets.h"
#include "core/base/parallel.h"
#include "core/base/status.h"

namespace kinema::soft {

Stepper::Stepper(const Model& model)
    : model_(model), members_(model.node_count()) {
  if (const auto* given = model.node(kRoot).Find<SolverSettings>()) {
    settings_.least_substeps = given->least_substeps;
    settings_.most_substeps = given->most_substeps;
    settings_.most_contact_bytes = given->most_contact_bytes;
  }
}

size_t Stepper::Group(const Scenery& scenery, const State& state) {
  const Colliders& colliders = scenery.colliders;
  DisjointSets together(stepping_.size());
  reaches_.clear();
  for (const Member* member : stepping_) reaches_.push_back(member->reach);
  tree_.Build(reaches_);
  // For each body that may be pushed, the first member that may push it.
  std::map<int, uint32_t> pusher;
  for (uint32_t i = 0; i < stepping_.size(); ++i) {
    const Member& member = *stepping_[i];
    tree_.ForEachOverlap(member.reach, [&](uint32_t other) {
      if (CanMeet(member, *stepping_[other])) together.Join(i, other);
    });
    if (scenery.purpose != Purpose::kStepping) continue;
    const auto push = [&](int body) {
      if (body < 0 || colliders.bodies()[body].inverse_mass == 0) return;
      together.Join(i, pusher.emplace(body, i).first->second);
    };
    std::ranges::for_each(member.pulled, push);
    if (!member.source.collide || !member.source.pushes_bodies) continue;
    colliders.ForEachNear(member.reach,
                          [&](const Collider& near) { push(near.body); });
  }

  const std::vector<uint32_t> numbers = together.Numbered();
  const size_t count = std::ranges::max(numbers) + 1;
  if (batches_.size() < count) batches_.resize(count);
  for (Batch& batch : batches_) {
    batch.members.clear();
    batch.bodies.clear();
  }
  for (size_t i = 0; i < stepping_.size(); ++i) {
    batches_[numbers[i]].members.push_back(stepping_[i]);
  }
  if (!pusher.empty()) supports_.Gather(model_, state);
  for (const auto& [index, member] : pusher) {
    const ColliderBody& body = colliders.bodies()[index];
    batches_[numbers[member]].bodies.emplace_back(
        body, state, supports_.Of(body.address), scenery.seconds);
  }
  return count;
}

absl::Status Stepper::Step(std::span<const int> nodes, const Scenery& scenery,
                           State& state) {
  if (nodes.empty()) return absl::OkStatus();
  stepping_.resize(nodes.size());
  ParallelFor(nodes.size(), 1, [&](size_t i, size_t /*end*/) {
    const int node = nodes[i];
    std::unique_ptr<Member>& member = members_[node];
    if (!member || !member->Fits(state.nodes[node])) {
      member.reset();
      member = std::make_unique<Member>(
          node, *model_.node(node).Find<Deformable>(), state.nodes[node]);
    }
    member->Load(scenery, state);
    stepping_[i] = member.get();
  });

  std::vector<absl::Status> outcomes(Group(scenery, state));
  ParallelFor(outcomes.size(), 1, [&](size_t i, size_t /*end*/) {
    outcomes[i] = batches_[i].Step(scenery, settings_, state);
  });
  for (size_t i = 0; i < outcomes.size(); ++i) {
    KINEMA_RETURN_IF_ERROR(outcomes[i]);
    for (const LooseBody& body : batches_[i].bodies)
      body.HandOver(model_, state);
  }
  return absl::OkStatus();
}

}  // namespace kinema::soft
