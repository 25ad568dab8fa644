// Each stem is a damped spring that the wind bends, and carries all beyond it.

#ifndef KINEMA_CORE_NATURE_SWAY_H_
#define KINEMA_CORE_NATURE_SWAY_H_

#include <memory>
#include <span>

#include "core/nature/plant.h"
#include "core/world/force_fields.h"
#include "core/world/system.h"

namespace kinema::nature {

class Sway final : public Component {
 public:
  // Empty while no wind has blown.
  static std::span<const Vec3> BendsOf(const NodeState& state);

  void AddPieces(int64_t step, Pieces& pieces) const override;
  bool IsSound(const NodeView& view) const override;

  // The two halves of a step. The bends move before anything is posed by them.
  static void Bend(int64_t step, float seconds, NodeState& state);
  void FeelWind(const Forces& forces, double time, float seconds,
                NodeState& state) const;

  std::shared_ptr<const Plant> plant;
  size_t stem_count = 0;
  Slot<float> flexibility, gustiness;
};

std::unique_ptr<System> MakeSystem(const Model& model);

}  // namespace kinema::nature

#endif  // KINEMA_CORE_NATURE_SWAY_H_
