// Things that bend and may meet within a step, with the rigid bodies that they
// may push. They take their substeps together.

#ifndef KINEMA_CORE_SOFT_BATCH_H_
#define KINEMA_CORE_SOFT_BATCH_H_

#include <vector>

#include "absl/status/status.h"
#include "core/base/crew.h"
#include "core/soft/layers/layers.h"
#include "core/soft/member.h"

namespace kinema::soft {

class Batch {
 public:
  // Takes the members, which are loaded, through the step and stores them. It
  // writes to no other node.
  absl::Status Step(const Scenery& outside, const SolverSettings& settings,
                    State& state);

  std::vector<Member*> members;
  std::vector<LooseBody> bodies;

 private:
  Timing ChooseTiming(const Scenery& scenery, const SolverSettings& settings,
                      const State& state);
  int ChooseRounds() const;
  bool PullsTethersEarly(const Member& member) const;
  void RunRound(const Scenery& scenery, int first, int end, Crew& crew);
  void RunSubstep(int substep, float seconds_in_round, Crew& crew);

  Timing timing_;
  std::vector<LooseBody*> loose_, body_of_pin_;
  Layers layers_;
};

}  // namespace kinema::soft

#endif  // KINEMA_CORE_SOFT_BATCH_H_
