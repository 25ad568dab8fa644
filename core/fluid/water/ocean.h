#ifndef KINEMA_CORE_FLUID_WATER_OCEAN_H_
#define KINEMA_CORE_FLUID_WATER_OCEAN_H_

#include <memory>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include "core/fluid/water/shoaling.h"
#include "core/fluid/water/water.h"

namespace kinema::fluid {

// A piece of State. The waves themselves follow from the time.
struct OceanState {
  static constexpr std::string_view kName = "ocean";

  void Fields(FieldVisitor& visit) {
    visit("depths", depths);
    visit("gravity", gravity);
    if (visit.writes()) derived = std::make_shared<Derived>();
  }

  // At the vertices of Ocean::Soundings, or four if they are all the same.
  std::vector<float> depths;
  // As it started. A change would make every wave jump.
  float gravity = 0;

  // Copies of the State share it.
  struct Derived {
    std::once_flag made;
    std::optional<WaveTable> table;
  };
  std::shared_ptr<Derived> derived = std::make_shared<Derived>();
};

// Fournier and Reeves, "A Simple Model of Ocean Waves", 1986.
class Ocean final : public Water {
 public:
  // Where the depth is measured.
  Plan Soundings() const;
  // Of the waves that its grid can show.
  float ShortestWavelength() const;

  void Begin(std::span<const float> ground, float gravity,
             NodeState& state) const override;
  std::unique_ptr<WaterSurface> SurfaceOf(const NodeView& view) const override;
  bool moves_itself() const override { return true; }

  void AddPieces(int64_t step, Pieces& pieces) const override;
  bool IsSound(const NodeView& view) const override;
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

  std::vector<Wave> waves;
  float depth = 0;
  Slot<float> height, choppiness;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_WATER_OCEAN_H_
