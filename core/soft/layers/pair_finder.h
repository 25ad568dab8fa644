// Finds the features of a batch's members that come near each other.

#ifndef KINEMA_CORE_SOFT_LAYERS_PAIR_FINDER_H_
#define KINEMA_CORE_SOFT_LAYERS_PAIR_FINDER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/crew.h"
#include "core/soft/layers/layer_kernels.h"

namespace kinema::soft {

class Member;

// Whether they collide, or if they are one, whether it does with itself.
bool CanMeet(const Member& a, const Member& b);

// A member, and the number of its first point among those of the batch.
struct Layer {
  Member* member = nullptr;
  uint32_t first_point = 0;
};

// How many pairs a search may list, and a member at which one gave up.
struct PairAllowance {
  size_t most = 0;
  const Member* crowding = nullptr;
};

class PairFinder {
 public:
  // The pairs of a run of one side's groups, for one thread to work on.
  struct Lot {
    PairKind kind = PairKind::kPointAndFace;
    const Features *a = nullptr, *b = nullptr;
    uint32_t a_first_point = 0, b_first_point = 0;
    Run groups;

    std::vector<FeaturePair> pairs;
    // Whether there were too many to list.
    bool crowded = false;
  };

  // Finds those that may come within so many thicknesses. If there are `marks`,
  // one for each point, it passes over the groups that have none.
  void Find(std::span<const Layer> layers, const Paths& paths,
            float thicknesses, std::span<const uint8_t> marks,
            PairAllowance& allowance, Crew& crew);

  // In an order that depends on the paths alone.
  std::span<const Lot> lots() const { return std::span(lots_).first(used_); }

 private:
  void AddLots(PairKind kind, const Layer& a, const Features& a_features,
               const Layer& b, const Features& b_features);

  std::vector<Lot> lots_;
  size_t used_ = 0;
};

}  // namespace kinema::soft

#endif  // KINEMA_CORE_SOFT_LAYERS_PAIR_FINDER_H_
