// How a muscle of the face moves the skin over it.

#ifndef KINEMA_CORE_FIGURE_FACE_FACE_MUSCLES_H_
#define KINEMA_CORE_FIGURE_FACE_FACE_MUSCLES_H_

#include <vector>

#include "core/geometry/mesh.h"

namespace kinema::figure {

// Waters, "A Muscle Model for Animating Three-Dimensional Facial Expression",
// 1987.
struct FaceMuscle {
  enum class Kind : uint8_t { kLinear, kSheet, kSphincter };

  // Where it would take a point, when it pulls hardest.
  Vec3 PullAt(Vec3 point) const;

  Kind kind = Kind::kLinear;
  Vec3 origin, insertion;
  float width = 0;
};

// Where the vertices come to rest, when each is tied by a spring to where the
// muscle would take it and by more to its neighbours. A pull spreads over about
// `spread`. Terzopoulos and Waters, "Physically-Based Facial Modelling,
// Analysis, and Animation", 1990.
std::vector<Vec3> MovesOfSkin(const Mesh& skin, const FaceMuscle& muscle,
                              float spread);

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_FACE_FACE_MUSCLES_H_
