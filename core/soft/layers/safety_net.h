// Makes sure that no two features cross within a round, whatever the substeps
// have done. Pairs that would are pushed apart, which seldom fails. Those that
// still would move as one, in the impact zones of Provot, "Collision and
// Self-Collision Handling in Cloth Model Dedicated to Design Garments", 1997.

#ifndef KINEMA_CORE_SOFT_LAYERS_SAFETY_NET_H_
#define KINEMA_CORE_SOFT_LAYERS_SAFETY_NET_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "core/base/crew.h"
#include "core/base/disjoint_sets.h"
#include "core/soft/layers/courses.h"
#include "core/soft/layers/pair_finder.h"

namespace kinema::soft {

class SafetyNet {
 public:
  // The moves of `courses` are those that `near` was found for. They become
  // the true ones, and are mended along with the members' points.
  void Catch(Courses& courses, const PairFinder& near, float seconds,
             PairAllowance& allowance, Crew& crew);

 private:
  // Each of these adds to `crossing_`, and returns false if there were too many
  // pairs to list.
  bool Check(const Courses& courses, const PairFinder& finder, Crew& crew);
  bool CheckMarked(const Courses& courses, PairAllowance& allowance,
                   Crew& crew);

  void PushApart(Courses& courses, float seconds);
  void JoinZones(const Press& pair);
  void MoveZones(Courses& courses, float seconds);

  PairFinder strayed_;
  // For each lot.
  std::vector<std::vector<Press>> found_;
  std::vector<Press> crossing_;
  // All that have crossed in this round, and how hard each has been pushed.
  std::vector<std::pair<Press, float>> held_;
  // Whether a point has left the path that its pairs were found for.
  std::vector<uint8_t> marks_;
  DisjointSets zones_;
  // The points that are being mended, and for each point whether it is.
  std::vector<uint32_t> caught_;
  std::vector<uint8_t> is_caught_;
  // For each of those, its move before the pushes at hand.
  std::vector<Vec3> earlier_;
};

}  // namespace kinema::soft

#endif  // KINEMA_CORE_SOFT_LAYERS_SAFETY_NET_H_
