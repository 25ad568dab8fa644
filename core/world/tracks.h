#ifndef KINEMA_CORE_WORLD_TRACKS_H_
#define KINEMA_CORE_WORLD_TRACKS_H_

#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "core/motion/formula.h"
#include "core/world/model.h"
#include "core/world/state.h"

namespace kinema {

// Writes every track's value to its property, and notes what jumps. Scratch.
class TrackPlayer {
 public:
  explicit TrackPlayer(const Model& model);

  absl::Status Play(State& state);

 private:
  struct TrackedNode {
    int node = 0;
    absl::Status status;
  };
  struct Playing {
    std::optional<Formula> formula;
    // The track that writes this one's driver, if one does.
    std::optional<TrackIndex> driven_by;
  };

  absl::Status PlayTrack(TrackIndex index, State& state);
  // `input` is the world's time, or the value of the track's driver.
  Numbers ValueAt(TrackIndex index, double input);
  // What that input is at another time, through at most `depth` drivers.
  double InputAt(TrackIndex index, double time, const State& state, int depth);
  void NoteJump(TrackIndex index, State& state);

  const Model& model_;
  std::vector<TrackedNode> nodes_;
  // By node and track.
  std::vector<std::vector<Playing>> playing_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_WORLD_TRACKS_H_
