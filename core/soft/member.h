// The Scratch of one node that bends.

#ifndef KINEMA_CORE_SOFT_MEMBER_H_
#define KINEMA_CORE_SOFT_MEMBER_H_

#include <memory>
#include <vector>

#include "core/soft/deformable.h"
#include "core/soft/fastenings.h"
#include "core/soft/law.h"
#include "core/soft/layers/features.h"
#include "core/soft/obstacles.h"
#include "core/soft/points.h"
#include "core/soft/scenery.h"

namespace kinema::soft {

// It is made for one Structure, and is replaced when that tears.
class Member {
 public:
  Member(int index, const Deformable& deformable, const NodeState& state);
  Member(const Member&) = delete;
  Member& operator=(const Member&) = delete;

  bool Fits(const NodeState& state) const {
    return state.pieces.Get<PointState>().derived == derived_;
  }

  // Takes the points from the State, and finds what the step may bring them to.
  void Load(const Scenery& scenery, State& state);
  // The substeps in a second at which it bears the bodies that press on it.
  float RateForLoad(const NodeState& state) const;
  // The law's, and those of any liquid.
  void SetPushes(float time, float seconds, Crew& crew);
  // Returns whether they are finite.
  bool Store(const Timing& timing, NodeState& state);

  // Made on first use.
  Outline& outline();

  const int node;
  const Deformable& source;
  const Structure& structure;
  Points points;
  Forces forces;
  Fastenings fastenings;
  Touches touches;
  Obstacles obstacles;
  const std::unique_ptr<Law> law;

  // For the step at hand.
  Obstacles::Skin skin;
  float layer_radius = 0;
  Bounds reach;
  // For each pin, the body among Colliders::bodies that it pulls, or -1.
  std::vector<int> pulled;

 private:
  void TakeLoads(const NodeState& state);
  void TakeGrips(const NodeState& state, float seconds);

  // Keeps `structure` alive.
  std::shared_ptr<PointState::Derived> derived_;
  std::vector<Affine> anchors_;
  std::vector<Place> ignored_;
  std::span<const VertexLoad> loads_;
  std::optional<Outline> outline_;
};

}  // namespace kinema::soft

#endif  // KINEMA_CORE_SOFT_MEMBER_H_
