#ifndef KINEMA_CORE_FLUID_LIQUID_LIQUID_H_
#define KINEMA_CORE_FLUID_LIQUID_LIQUID_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/world/system.h"

namespace kinema::fluid {

enum class LiquidMethod : uint8_t { kSph, kApic, kFlip };

// How the last step went, for all the liquids that were solved together.
struct LiquidReport {
  using Scalar = float;
  // The greatest mean compression of any substep.
  float density_error = 0;
  float substeps = 0, iterations = 0;
  // The greatest speed at which a particle last closed on a neighbour or a
  // wall.
  float closing_speed = 0;
};

// A piece of State. Particles stay in the order of their birth.
struct LiquidState {
  static constexpr std::string_view kName = "liquid";

  void Fields(FieldVisitor& visit);

  // In world space.
  std::vector<Vec3> positions, velocities;
  std::vector<uint32_t> ids;
  // The density around each as a share of that at rest, and its pressure over
  // its own density.
  std::vector<float> crowding, pressures;
  // For APIC, nine for each: how each part of its velocity changes along each
  // axis, in spacings a second for each cell.
  std::vector<float> gradients;

  uint32_t births = 0, left_out = 0, drained = 0;
  // A corner of the lattice that it started on.
  Vec3 anchor;
  // In spacings, how far the last layer that was poured has come.
  float poured = 1;
  LiquidReport report;
};

// The fields mean what those of the scene's `liquid` do.
struct Liquid final : Component {
  struct Pour {
    size_t max_count = 0;
    Slot<float> open;
  };

  size_t gradient_count() const {
    return method == LiquidMethod::kApic ? 9 : 0;
  }

  void AddPieces(int64_t step, Pieces& pieces) const override;
  bool NeedsStart() const override { return true; }
  bool Animates() const override { return false; }
  std::string_view KeeperOfSize() const override {
    return pour ? "" : "liquid";
  }
  bool IsSound(const NodeView& view) const override;
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

  LiquidMethod method = LiquidMethod::kSph;
  float spacing = 0;
  Slot<float> density, viscosity, gravity_scale, surface;
  // Only for SPH.
  Slot<float> surface_tension, tolerance;
  Slot<Vec3> velocity;
  std::optional<Pour> pour;
  // How many memory has been claimed for.
  size_t most_particles = 0;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_LIQUID_LIQUID_H_
