// Ripples and shallow water: heights at the vertices, and speeds between them.

#ifndef KINEMA_CORE_FLUID_WATER_LAYER_H_
#define KINEMA_CORE_FLUID_WATER_LAYER_H_

#include <array>
#include <string_view>
#include <vector>

#include "core/fluid/water/water.h"

namespace kinema::fluid {

// A piece of State, with a number for each vertex.
struct LayerState {
  static constexpr std::string_view kName = "water";

  void Fields(FieldVisitor& visit);

  // Ripples have a bed at 0, and so depths of either sign.
  std::vector<float> bed, depths;
  // Toward the next vertex along X, and along Z.
  std::array<std::vector<float>, 2> speeds;
  // How much of each depth stands for floating bodies.
  std::vector<float> displaced;
  float substeps = 0;
};

class Layer final : public Water {
 public:
  // A thinner film stays where it is.
  static constexpr float kDry = 1e-4F;

  bool is_ripples() const { return static_cast<bool>(speed); }
  // The cells of the vertices on the edges end there.
  float AreaOf(int column, int row) const;

  void Begin(std::span<const float> ground, float gravity,
             NodeState& state) const override;
  std::unique_ptr<WaterSurface> SurfaceOf(const NodeView& view) const override;

  void AddPieces(int64_t step, Pieces& pieces) const override;
  bool IsSound(const NodeView& view) const override;
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

  // Of ripples.
  Slot<float> speed, damping;
  // Of shallow water.
  Slot<float> roughness;
  float depth = 0;
  bool open = false;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_WATER_LAYER_H_
