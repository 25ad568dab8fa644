#ifndef KINEMA_CORE_FLUID_WALLS_SHEET_H_
#define KINEMA_CORE_FLUID_WALLS_SHEET_H_

#include <array>
#include <cstdint>
#include <vector>

#include "core/geometry/bounding_tree.h"
#include "core/world/system.h"

namespace kinema::fluid {

// Cloth, or the skin of a soft body, on its way through a step that its own
// solver has already taken. What a liquid does to it is borne in the next.
class Sheet {
 public:
  Sheet(int node, const Component& source) : node_(node), source_(&source) {}

  int node() const { return node_; }
  const DeformingMesh& mesh() const { return mesh_; }
  // Over all that each triangle sweeps through.
  const BoundingTree& tree() const { return tree_; }
  float speed() const { return speed_; }

  void GatherStart(const State& state);
  // Also forgets the loads.
  void GatherEnd(const State& state, float seconds);

  // At so many seconds into the step.
  std::array<Vec3, 3> Corners(uint32_t triangle, float time) const;
  // `spot` is on or over the triangle at `time`.
  Vec3 VelocityAt(uint32_t triangle, Vec3 spot, float time) const;
  void Press(uint32_t triangle, Vec3 spot, float time, Vec3 impulse);
  // `wetting` is an area times the seconds for which a liquid has covered it.
  void Wet(uint32_t triangle, Vec3 spot, float time, float wetting,
           float density);

  // `most_mass` is that of all the liquid there is.
  void HandOver(float most_mass, State& state);

 private:
  struct Burden {
    Vec3 impulse;
    // The mean area that is wet, and that times the liquid's density.
    float area = 0, soaking = 0;
  };

  Vec3 SharesOf(uint32_t triangle, Vec3 spot, float time) const;
  void Spread();

  int node_;
  const Component* source_;
  DeformingMesh mesh_;
  float seconds_ = 0, speed_ = 0;
  std::vector<Vec3> starts_, velocities_;
  std::vector<Bounds> boxes_;
  BoundingTree tree_;
  // Empty while it is dry.
  std::vector<Burden> burdens_, spread_;
  std::vector<float> valences_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_WALLS_SHEET_H_
