#ifndef KINEMA_CORE_RIGID_BROAD_PHASE_H_
#define KINEMA_CORE_RIGID_BROAD_PHASE_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/base/bulk_array.h"
#include "core/base/crew.h"
#include "core/rigid/box_tree.h"
#include "core/rigid/contact_state.h"
#include "core/rigid/fixture_table.h"

namespace kinema {

// All that most pairs need to know of a fixture, in one cache line.
struct alignas(64) Probe {
  // Its body's axes, about its body's centre.
  Isometry frame;
  // How far it would move in this step.
  Vec3 travel;
  // How much farther turning and forces could carry its surface.
  float swing = 0;
  float reach = 0;
  BodyId body = kWorldBody;
  // Whether it moves or has changed; and whether its fat bounds have.
  bool active = false, refattened = false;
  bool changed = false, dynamic = false, ball = false, round = false;
  // Whether it turns too far in a step for its turning to be taken as straight.
  bool whirls = false;
};

// The gap at which two things get a contact, by the reach of the smaller.
inline float ContactMargin(float reach) {
  return std::min(0.02F, 0.1F * reach);
}

// Finds the fixtures that have come near each other. Each has fat bounds in the
// State, and only those that leave theirs cost anything.
class BroadPhase {
 public:
  explicit BroadPhase(const FixtureTable& fixtures);

  // Gives up beyond `most_pairs`, old and new, and returns one of the fixtures
  // that crowd.
  [[nodiscard]] std::optional<FixtureId> Update(const BodyTable& bodies,
                                                float seconds,
                                                size_t most_pairs, Crew& crew,
                                                ContactState& contacts);

  std::span<const Probe> probes() const { return probes_; }
  // The keys of a bucket's new pairs, in no fixed order.
  std::vector<uint64_t>& new_pairs(size_t bucket) {
    return buckets_[bucket].new_pairs;
  }

  // Appends the fixtures whose fat bounds overlap `box`, in no fixed order.
  void Find(const Bounds& box, std::vector<FixtureId>& found) const;

 private:
  struct alignas(64) Near {
    std::vector<FixtureId> found;
  };
  struct Bucket {
    std::vector<FixtureId> refattened;
    std::vector<uint64_t> found_pairs, new_pairs;
  };

  void UpdateProbe(FixtureId id, const BodyTable& bodies, float seconds);
  bool Refatten(FixtureId id, FatBounds& fat);
  void FindPairs(FixtureId id, std::span<const FatBounds> bounds,
                 std::vector<FixtureId>& near,
                 std::vector<uint64_t>& pairs) const;
  std::optional<FixtureId> FindAllPairs(const ContactState& contacts,
                                        size_t most_pairs, Crew& crew);
  BoxTree& TreeOf(FixtureId id) {
    return fixtures_[id].on_own_body ? carried_ : others_;
  }

  const FixtureTable& fixtures_;
  BulkArray<Probe> probes_;
  // The scenery's boxes are few and large, and would loosen the bodies' tree.
  BoxTree carried_, others_;
  std::vector<uint32_t> places_;
  // Of those just refattened.
  std::vector<Bounds> old_bounds_;
  std::vector<Bucket> buckets_;
  std::array<Near, Crew::kMostMembers> near_;
  bool is_new_ = true;
};

}  // namespace kinema

#endif  // KINEMA_CORE_RIGID_BROAD_PHASE_H_
