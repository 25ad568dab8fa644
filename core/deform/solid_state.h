// What the State keeps of a deformed mesh that other things collide with.

#ifndef KINEMA_CORE_DEFORM_SOLID_STATE_H_
#define KINEMA_CORE_DEFORM_SOLID_STATE_H_

#include <cstdint>
#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

#include "core/deform/stack.h"
#include "core/geometry/surface.h"
#include "core/world/state.h"

namespace kinema::deform {

// A surface as the State holds it. It has corners only if they are not the rest
// mesh's.
struct HeldSurface {
  void Fields(FieldVisitor& visit) {
    visit("positions", positions);
    visit("corners", corners);
  }
  bool operator==(const HeldSurface&) const = default;

  Points positions;
  std::vector<uint32_t> corners;
};

struct SolidState {
  static constexpr std::string_view kName = "reshaped";
  struct Derived {
    std::once_flag made;
    std::shared_ptr<const Surface> surface;
  };

  void Fields(FieldVisitor& visit) {
    visit("step", step);
    visit("key", key);
    visit.Within("now", [&] { now.Fields(visit); });
    visit.Within("before", [&] { before.Fields(visit); });
    if (visit.writes()) derived = std::make_shared<Derived>();
  }

  int64_t step = 0;
  // What `now` was made from.
  std::vector<float> key;
  // `before` is as the last step left it, or empty if that is the same.
  HeldSurface now, before;
  std::shared_ptr<Derived> derived = std::make_shared<Derived>();
};

inline bool IsWithinReach(Vec3 point) { return Length(point) < kLargestNumber; }

// Whether it can be a surface of `rest`, as one that was restored may not.
bool Fits(const HeldSurface& held, const Mesh& rest);
std::shared_ptr<const Mesh> MeshOf(const HeldSurface& held, const Mesh& rest);
// Of each vertex in the last step, or empty if none moved.
Points MotionsOf(const SolidState& state, const Mesh& rest);

}  // namespace kinema::deform

#endif  // KINEMA_CORE_DEFORM_SOLID_STATE_H_
