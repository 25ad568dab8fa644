#ifndef KINEMA_CORE_AGENTS_CROWD_CROWDS_H_
#define KINEMA_CORE_AGENTS_CROWD_CROWDS_H_

#include <deque>
#include <span>

#include "core/agents/crowd/groups.h"
#include "core/agents/crowd/throng.h"

namespace kinema::agents {

// All the crowds of a world, which walk among each other. It is Scratch.
class Crowds {
 public:
  Crowds(const Model& model, std::span<Herd> herds);

  absl::Status Start(std::span<const int> added, const Moment& moment);

  float LongestSubstep() const;
  void BeginStep(const Moment& moment);
  void Want(const Moment& moment);
  void Move(const Moment& moment);

 private:
  // Returns whether what is still has changed.
  bool UpdateTerrain(const Moment& moment, bool starting);
  void FindCharts(const Moment& moment, bool terrain_changed);
  void PrepareItinerary(Walking& walking) const;
  void TakeCensus(Walkers& walkers) const;

  std::deque<Walking> crowds_;
  Terrain terrain_;
  Charts charts_;
  Grouping grouping_;
  Throng throng_;
  std::vector<uint8_t> wanted_;
};

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_CROWD_CROWDS_H_
