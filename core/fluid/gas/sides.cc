#include "core/fluid/gas/sides.h"

#include <algorithm>

namespace kinema::fluid {
namespace {

// One side that is not flat, and the layer of ghosts beyond it.
struct Rim {
  // Calls `visit(index)` for each, with those at its edges.
  template <typename Visit>
  void ForEachGhost(const Visit& visit) const {
    const int u = axis == 0 ? 1 : 0, v = axis == 2 ? 1 : 2;
    const ptrdiff_t first =
        high ? (layout.cells(axis) + 1) * layout.stride(axis) : 0;
    for (int row = 0; row < layout.padded(v); ++row) {
      for (int column = 0; column < layout.padded(u); ++column)
        visit(first + row * layout.stride(v) + column * layout.stride(u));
    }
  }

  ptrdiff_t InnerOf(ptrdiff_t ghost) const {
    return high ? ghost - layout.stride(axis) : ghost + layout.stride(axis);
  }
  ptrdiff_t FaceOf(ptrdiff_t ghost) const {
    return high ? ghost : InnerOf(ghost);
  }

  const GridLayout& layout;
  const Gas::Side& side;
  int axis;
  bool high;
};

template <typename Visit>
void ForEachRim(const Gas& gas, const Visit& visit) {
  for (int axis = 0; axis < 3; ++axis) {
    if (gas.layout.is_flat(axis)) continue;
    for (const bool high : {false, true})
      visit(Rim{gas.layout, gas.sides[axis][high ? 1 : 0], axis, high});
  }
}

Vec3 VelocityOfSide(const GasWork& work, const Gas::Side& side) {
  return side.velocity ? work.values.Get(side.velocity) : Vec3();
}

}  // namespace

void SetSides(const Gas& gas, float opening, FaceField& openings) {
  ForEachRim(gas, [&](const Rim& rim) {
    if (rim.side.open) return;
    rim.ForEachGhost(
        [&](ptrdiff_t i) { openings[rim.axis][rim.FaceOf(i)] = opening; });
  });
}

void MoveSides(const GasWork& work, FaceField& velocities) {
  ForEachRim(work.gas, [&](const Rim& rim) {
    if (rim.side.open) return;
    const float speed = VelocityOfSide(work, rim.side)[rim.axis];
    rim.ForEachGhost(
        [&](ptrdiff_t i) { velocities[rim.axis][rim.FaceOf(i)] = speed; });
  });
}

void ResistInflow(const GasWork& work) {
  const float rate = work.h / (2 * work.placement.spacing);
  ForEachRim(work.gas, [&](const Rim& rim) {
    if (!rim.side.open) return;
    const float inward = rim.high ? -1 : 1;
    const float wind = std::max(inward * work.state.wind[rim.axis], 0.0F);
    rim.ForEachGhost([&](ptrdiff_t i) {
      float& speed = work.state.velocities[rim.axis][rim.FaceOf(i)];
      const float excess = inward * speed - wind;
      if (excess > 0)
        speed -= inward * excess * std::min(rate * (excess + 2 * wind), 1.0F);
    });
  });
}

void FillGhosts(const GasWork& work, int axis, float outside, Field& values) {
  ForEachRim(work.gas, [&](const Rim& rim) {
    // The last face across an axis is kept in a ghost, and is no ghost itself.
    if (rim.axis == axis && rim.high) return;
    const Field& across = work.state.velocities[rim.axis];
    const float coming = rim.side.open || axis == kCenters
                             ? outside
                             : VelocityOfSide(work, rim.side)[axis];
    rim.ForEachGhost([&](ptrdiff_t i) {
      const float speed = across[rim.FaceOf(i)];
      // The two ends of an axis are treated alike.
      const bool enters =
          rim.axis != axis && (rim.high ? speed < 0 : speed > 0);
      values[i] = enters ? coming : values[rim.InnerOf(i)];
    });
  });
}

void StickToSides(const GasWork& work, int axis, std::vector<FaceRole>& roles) {
  ForEachRim(work.gas, [&](const Rim& rim) {
    if (rim.side.open) return;
    const float speed = VelocityOfSide(work, rim.side)[axis];
    rim.ForEachGhost([&](ptrdiff_t i) {
      roles[i] = FaceRole::kFixed;
      work.state.velocities[axis][i] = speed;
    });
  });
}

}  // namespace kinema::fluid
