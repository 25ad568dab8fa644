// Keeps things that bend out of each other and of themselves, after Bridson et
// al., "Robust Treatment of Collisions, Contact and Friction for Cloth
// Animation", 2002. Constraints hold near features a thickness apart. Then each
// round is checked from end to end.

#ifndef KINEMA_CORE_SOFT_LAYERS_LAYERS_H_
#define KINEMA_CORE_SOFT_LAYERS_LAYERS_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/crew.h"
#include "core/soft/layers/courses.h"
#include "core/soft/layers/pair_finder.h"
#include "core/soft/layers/safety_net.h"

namespace kinema::soft {

class Layers {
 public:
  // Takes those of a batch's members that can meet something.
  void Begin(std::span<Member* const> members, uint64_t most_bytes);
  bool empty() const { return courses_.layers.empty(); }
  // A member whose pairs have outgrown those bytes, after which the step is
  // lost; or null.
  const Member* crowding() const { return allowance_.crowding; }
  // The rounds in a second that keep their paths short beside their edges.
  float RoundRate() const;

  // These are called between substeps, once the points have their planes.
  void BeginRound(float seconds, Crew& crew);
  // Finds the pairs that may touch in the next `seconds`.
  void BeginBeat(float seconds, Crew& crew);
  void EndRound(float seconds, Crew& crew);

  // Holds those pairs apart, once a substep's laws have moved the points.
  void Solve(float h);

 private:
  // A Press as the substeps solve it. Its spot is the weighted sum of its
  // shifts.
  struct Touch {
    std::array<PointRow*, 4> shifts;
    std::array<float, 4> weights;
    Vec3 normal;
    // Of the spot: the least along the normal, and where it was last left.
    float level = 0;
    Vec3 last;
    float inverse_give = 0, friction = 0;

    Vec3 Spot() const {
      return shifts[0]->xyz * weights[0] + shifts[1]->xyz * weights[1] +
             shifts[2]->xyz * weights[2] + shifts[3]->xyz * weights[3];
    }
  };
  struct Lot {
    std::vector<Press> presses;
    std::vector<Touch> touches;
  };

  Touch TouchOf(const Press& press) const;

  Courses courses_;
  std::vector<PointRow> positions_, velocities_;
  PairFinder near_;
  PairAllowance allowance_;
  std::vector<Lot> lots_;
  SafetyNet net_;
};

}  // namespace kinema::soft

#endif  // KINEMA_CORE_SOFT_LAYERS_LAYERS_H_
