// The attractor of some affine maps, by Barnsley's chaos game. Each point
// always has the same maps behind it, so it moves smoothly as they do.

#ifndef KINEMA_CORE_NATURE_FUNCTION_SYSTEM_H_
#define KINEMA_CORE_NATURE_FUNCTION_SYSTEM_H_

#include <cstdint>
#include <vector>

#include "core/world/system.h"

namespace kinema::nature {

class FunctionSystem final : public Component {
 public:
  struct Map {
    // Its axes are stretched by the scale, then turned, then moved.
    Affine At(const PropertyValues& values) const;

    std::array<Slot<Vec3>, 3> axes;
    Slot<Vec3> position, scale;
    Slot<Quat> rotation;
    // For all the maps or none.
    Slot<Color> color;
  };

  bool Animates() const override { return false; }
  void Look(const NodeView& view, const LookOptions& options, Arena& arena,
            NodeFrame& frame) const override;

  std::vector<Map> maps;
  // The map that makes each point from the one before.
  std::vector<uint8_t> choices;
  Slot<float> radius;
};

}  // namespace kinema::nature

#endif  // KINEMA_CORE_NATURE_FUNCTION_SYSTEM_H_
