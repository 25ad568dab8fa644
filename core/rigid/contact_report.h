#ifndef KINEMA_CORE_RIGID_CONTACT_REPORT_H_
#define KINEMA_CORE_RIGID_CONTACT_REPORT_H_

#include <array>

#include "absl/functional/function_ref.h"
#include "core/world/model.h"
#include "core/world/state.h"

namespace kinema {

// The fields are those of the Contact message.
struct ContactReport {
  struct Point {
    Vec3 position;
    float separation = 0, normal_force = 0;
    // How far the point has turned with its body since the solver took its arm.
    // A wheel still bears where it did then.
    Vec3 rolled;
  };

  Place subject, other;
  Vec3 normal, force;
  float friction = 0;
  int count = 0;
  std::array<Point, 4> points;
};

// The contacts that touched in the last step or are asleep, in the scene's
// order, for as long as `visit` returns true.
void ForEachContact(const Model& model, const State& state,
                    absl::FunctionRef<bool(const ContactReport&)> visit);

}  // namespace kinema

#endif  // KINEMA_CORE_RIGID_CONTACT_REPORT_H_
