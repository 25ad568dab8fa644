// The points by which a lattice, a cage, a polyline or a patch is moved.

#ifndef KINEMA_CORE_DEFORM_CONTROL_POINTS_H_
#define KINEMA_CORE_DEFORM_CONTROL_POINTS_H_

#include <cstdint>
#include <vector>

#include "core/deform/stack.h"

namespace kinema::deform {

struct ControlPoints {
  struct Move {
    std::vector<uint32_t> points;
    Slot<Vec3> by;
  };

  // Moved by their offsets, by their moves, and then by their own deformers.
  Points Posed(const Inputs& inputs) const;

  Points rest;
  // One for each.
  std::vector<Slot<Vec3>> offsets;
  std::vector<Move> moves;
  Stack nested;
};

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_CONTROL_POINTS_H_
