#include "core/deform/deformed.h"

#include <algorithm>
#include <string_view>

#include "core/world/model.h"

namespace kinema::deform {
namespace {

struct Carriers {
  static constexpr std::string_view kName = "carriers";
  void Fields(FieldVisitor& visit) { visit("places", std::span(places)); }

  std::vector<Affine> places;
};

class DeformSystem final : public System {
 public:
  explicit DeformSystem(const Model& model) : model_(model) {
    for (const auto& node : model.nodes())
      deformed_.push_back(node->Find<Deformed>());
  }

  absl::Status PoseJoints(std::span<const int> nodes, State& state) override {
    for (const int node : nodes) {
      if (deformed_[node] != nullptr)
        deformed_[node]->Follow({model_, state, node}, state.nodes[node]);
    }
    return absl::OkStatus();
  }

 private:
  const Model& model_;
  std::vector<const Deformed*> deformed_;
};

}  // namespace

void Deformed::AddPieces(int64_t /*step*/, Pieces& pieces) const {
  pieces.Add(Carriers{std::vector<Affine>(
      carriers_.empty() ? 0 : std::ranges::max(carriers_) + 1)});
}

void Deformed::Follow(const Posing& posing, NodeState& state) const {
  const Affine inverse = Inverse(state.world).value_or(Affine());
  for (const int carrier : carriers_)
    state.pieces.Mutable<Carriers>().places[carrier] =
        inverse * posing.PoseOf(carrier);
}

Inputs Deformed::InputsOf(const NodeView& view) const {
  return {view.state.properties, PlacesOf(view.state),
          view.model.TimeAt(view.step), &view.state};
}

std::span<const Affine> Deformed::PlacesOf(const NodeState& state) {
  return state.pieces.Get<Carriers>().places;
}

std::unique_ptr<System> MakeSystem(const Model& model) {
  return std::make_unique<DeformSystem>(model);
}

}  // namespace kinema::deform
