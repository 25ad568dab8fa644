#ifndef KINEMA_CORE_ANIMATION_MIXER_H_
#define KINEMA_CORE_ANIMATION_MIXER_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/animation/layer.h"
#include "core/world/system.h"

namespace kinema {

// Plays a character's layers, and adds up the travel that they give its node.
class Mixer {
 public:
  Mixer() = default;
  // `layers` go from the bottom up.
  Mixer(std::vector<Layer> layers, bool moves_node);

  void AddPieces(int64_t step, Pieces& pieces) const;

  // Plays the layers over `pose`, which is at `rest`. Only the first call at a
  // step moves time on.
  void Play(const Posing& posing, const Pose& rest, SparePoses& spares,
            NodeState& state, Pose& pose) const;

  // Applies the root motion so far to the node's place.
  void Move(const Posing& posing, const Pieces& pieces, Affine& world) const;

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

  RootTravel TravelInStep(const Mixing& now,
                          std::span<const Cursor> cursors) const;

  std::vector<Seated> layers_;
  // For each layer, the name of the signal for its state.
  std::vector<std::string> state_signals_;
  bool moves_node_ = false;
};

}  // namespace kinema

#endif  // KINEMA_CORE_ANIMATION_MIXER_H_
