// The elements of a cloth.

#ifndef KINEMA_CORE_SOFT_CLOTH_WEAVE_H_
#define KINEMA_CORE_SOFT_CLOTH_WEAVE_H_

#include <array>
#include <span>
#include <vector>

#include "core/soft/cloth/cloth.h"
#include "core/soft/cloth/cloth_kernels.h"
#include "core/soft/cloth/tethers.h"
#include "core/soft/tiling.h"

namespace kinema::soft {

// A face's two threads. Each is a sum of the edges from its first corner to the
// other two, and is a unit vector at rest.
struct Threads {
  Vec2 warp, weft;
  float area = 0;
};

struct ThreadStrain {
  float strain = 0;
  // The thread, at rest.
  Vec3 direction;
};

class Weave final : public Structure {
 public:
  Weave(const Cloth& cloth, Vec3 scale, const Tears& tears);

  const ShadedMesh& shown() const {
    return torn_points_.empty() ? pattern_.shown : torn_;
  }
  const std::vector<uint32_t>& shown_points() const {
    return torn_points_.empty() ? pattern_.shown_points : torn_points_;
  }

  Threads ThreadsOf(size_t face) const;
  // Of the thread that is stretched more.
  ThreadStrain StrainOf(size_t face, std::span<const Vec3> positions) const;

  Tiling face_tiling, hinge_tiling;
  // As FaceBlocks and HingeBlocks have them.
  std::vector<CornerRows<kFacesInStrip + 2>> face_corners;
  std::vector<uint32_t> face_starts;
  std::vector<ThreadRows> threads;
  std::vector<Row> face_areas;
  std::vector<CornerRows<6>> hinge_corners;
  std::vector<std::array<HingeRows, 3>> hinges;
  std::vector<std::array<Tether, kMostTethers>> tethers;
  // The most that any point has.
  size_t tether_count = 0;
  // For each point, a third of the area of its faces. It fills whole blocks.
  std::vector<float> areas;

  // For a stiffness and a density of 1, the squared frequency of a thread and
  // of a hinge.
  float thread_quickness = 0, hinge_quickness = 0;
  // If the cloth is sealed.
  float volume = 0;
  // -1 if the scale mirrors it, which turns its faces over.
  float facing = 1;

 private:
  void WeaveFaces();
  void WeaveStrips(std::span<const Threads> all);
  void WeaveHinges();
  void ShowTears();

  const Pattern& pattern_;
  Vec3 scale_;
  ShadedMesh torn_;
  std::vector<uint32_t> torn_points_;
};

}  // namespace kinema::soft

#endif  // KINEMA_CORE_SOFT_CLOTH_WEAVE_H_
