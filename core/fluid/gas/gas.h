#ifndef KINEMA_CORE_FLUID_GAS_GAS_H_
#define KINEMA_CORE_FLUID_GAS_GAS_H_

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "core/fluid/grid/field.h"
#include "core/world/system.h"

namespace kinema::fluid {

struct GasReport {
  using Scalar = float;
  // The greatest that the last projection left, in 1/s.
  float divergence = 0;
  float substeps = 0, iterations = 0;
};

// A piece of State, along the node's axes and relative to its motion.
struct GasState {
  static constexpr std::string_view kName = "gas";

  void Fields(FieldVisitor& visit);

  FaceField velocities;
  // Over the density and a cell's width, so that a difference is an
  // acceleration.
  Field pressures;
  Field smoke, heat;
  // Empty without fire, and without moisture.
  Field fuel, vapor;
  // That of the air around the box.
  Vec3 wind;
  GasReport report;
};

// The fields mean what those of the scene's `gas` do.
struct Gas final : Component {
  struct Side {
    bool open = true;
    // Only if the scene gives the side.
    Slot<Vec3> velocity;
  };
  struct Fire {
    Slot<float> ignition, burn_rate, heat, soot, expansion, hottest;
    std::vector<Vec3> colors;
  };
  struct Moisture {
    Slot<float> temperature, lapse_rate, humidity;
  };

  GridPlacement PlacementAt(const Affine& pose) const;

  void AddPieces(int64_t step, Pieces& pieces) const override;
  bool Animates() const override { return false; }
  std::optional<Flow> FlowOf(const NodeState& state) const override;
  std::string_view KeeperOfSize() const override { return "gas"; }
  bool IsSound(const NodeView& view) const override;
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

  GridLayout layout;
  float spacing = 0;
  // By axis, the low one first.
  std::array<std::array<Side, 2>, 3> sides;
  Slot<float> viscosity, vorticity_confinement, buoyancy, smoke_weight;
  Slot<float> dissipation, cooling, opacity;
  std::optional<Fire> fire;
  std::optional<Moisture> moisture;
};

// The fields mean what those of the scene's `gas_source` do.
struct GasSource final : Component {
  bool Animates() const override { return false; }

  Slot<float> smoke, heat, fuel, vapor, flow, noise;
  // Only if the scene gives it.
  Slot<Vec3> velocity;
};

// One gas during a substep.
struct GasWork {
  float Get(Slot<float> slot) const { return values.Get(slot); }

  const Gas& gas;
  const GridLayout& layout;
  const PropertyValues& values;
  GasState& state;
  Crew& crew;
  GridPlacement placement;
  // Along the grid's axes.
  Vec3 gravity;
  // In seconds: its start within the step, and its length.
  float time = 0, h = 0;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_GAS_GAS_H_
