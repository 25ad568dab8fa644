#include "core/fluid/gas/gas_system.h"

#include <utility>
#include <vector>

#include "core/base/status.h"
#include "core/fluid/gas/gas_solver.h"

namespace kinema::fluid {
namespace {

class GasSystem final : public System {
 public:
  explicit GasSystem(const Model& model) : model_(model) {
    for (int i = 0; i < model.node_count(); ++i) {
      if (model.node(i).Find<Gas>() != nullptr)
        solvers_.emplace_back(i, std::make_unique<GasSolver>(model, i));
    }
  }

  bool NeedsColliders() const override { return !solvers_.empty(); }

  absl::Status Simulate(const Interval& interval, State& state) override {
    for (const auto& [node, solver] : solvers_) {
      bool finite = true;
      Crew::Assemble(
          model_.node(node).Find<Gas>()->layout.cell_count() / kCellsInChunk,
          [&, &solver = solver](Crew& crew) {
            finite = solver->Step(interval, crew, state);
          });
      if (finite) continue;
      return InNode(
          model_.node(node).id,
          Invalid("its flow is no longer finite; try weaker forces, or "
                  "less vorticity confinement"));
    }
    return absl::OkStatus();
  }

 private:
  const Model& model_;
  std::vector<std::pair<int, std::unique_ptr<GasSolver>>> solvers_;
};

}  // namespace

std::unique_ptr<System> MakeGasSystem(const Model& model) {
  return std::make_unique<GasSystem>(model);
}

}  // namespace kinema::fluid
