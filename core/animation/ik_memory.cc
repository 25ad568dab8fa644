#include "core/animation/ik_memory.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <span>

namespace kinema {
namespace {

template <typename Record>
bool AreFinite(const std::vector<Record>& records) {
  return std::ranges::all_of(records, [](const Record& record) {
    return std::ranges::all_of(
        std::bit_cast<std::array<float, kFloatsIn<Record>>>(record),
        [](float number) { return std::isfinite(number); });
  });
}

}  // namespace

void IkState::Fields(FieldVisitor& visit) {
  visit("groups", std::span(groups));
  visit("joints", std::span(joints));
  visit("joints_before", std::span(joints_before));
  visit("goals", std::span(goals));
  visit("goals_before", std::span(goals_before));
}

void IkMemory::AddPieces(int64_t step, Pieces& pieces) const {
  const std::vector<IkState::Joint> joints(counts_.joints);
  const std::vector<IkState::Goal> goals(counts_.goals);
  pieces.Add(IkState{std::vector(counts_.groups, IkState::Group{.step = step}),
                     joints, joints, goals, goals});
}

bool IkMemory::IsSound(const NodeView& view) const {
  const auto& own = view.state.pieces.Get<IkState>();
  return AreFinite(own.joints) && AreFinite(own.joints_before) &&
         AreFinite(own.goals) && AreFinite(own.goals_before);
}

void IkMemory::Look(const NodeView& view, const LookOptions& /*options*/,
                    Arena& /*arena*/, NodeFrame& frame) const {
  const auto& own = view.state.pieces.Get<IkState>();
  double iterations = 0;
  for (const IkState::Group& group : own.groups) {
    iterations += static_cast<double>(group.iterations);
  }
  float residual = 0, angle = 0;
  for (const IkState::Goal& goal : own.goals) {
    residual = std::max(residual, goal.residual);
    angle = std::max(angle, goal.angle_residual);
  }
  frame.signals.push_back({"ik_iterations", iterations});
  frame.signals.push_back({"ik_residual", residual});
  frame.signals.push_back({"ik_residual_degrees", Degrees(angle)});
}

}  // namespace kinema
