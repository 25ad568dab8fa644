#ifndef KINEMA_CORE_ANIMATION_MIXER_H_
#define KINEMA_CORE_ANIMATION_MIXER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "core/animation/clip_clock.h"
#include "core/animation/layer.h"
#include "core/rig/clip.h"
#include "core/world/system.h"

namespace kinema {

// Plays a character's layers, and hands their travel to its RootMotion.
class Mixer {
 public:
  static constexpr int kMostLayers = 65;

  Mixer() = default;
  // `layers` go from the bottom up. If `moves_node`, the node has a RootMotion.
  Mixer(std::vector<Layer> layers, bool moves_node);

  void AddPieces(int64_t step, Pieces& pieces) const;

  // Plays the layers over `pose`, which is at `rest`. Only the first call at a
  // step moves time on.
  void Play(const Posing& posing, const Pose& rest, SparePoses& spares,
            NodeState& state, Pose& pose) const;

  bool IsSound(const NodeView& view) const;
  void AddSignals(const NodeView& view, std::vector<Signal>& signals) const;

 private:
  struct Seated {
    template <typename Cursors>
    auto CursorsIn(Cursors& all) const {
      return std::span(all).subspan(first_cursor, cursor_count);
    }

    Layer layer;
    int first_cursor = 0, cursor_count = 0;
  };

  // A clip that is always there, on every joint.
  struct PlainLayer {
    const Clip* clip = nullptr;
    ClipClock clock;
    Slot<float> weight;
  };

  static std::vector<PlainLayer> AsPlain(std::span<const Layer> layers);
  void PlayPlain(const Moment& now, NodeState& state, Pose& pose) const;
  RootTravel TravelInStep(const Mixing& now,
                          std::span<const Cursor> cursors) const;

  // The layers again, if all are plain. A crowd's time goes in fetching each
  // character's data, so these lie together and seldom write to the State.
  std::vector<PlainLayer> plain_;
  std::vector<Seated> layers_;
  bool moves_node_ = false;
};

}  // namespace kinema

#endif  // KINEMA_CORE_ANIMATION_MIXER_H_
