#ifndef KINEMA_CORE_ANIMATION_STATE_MACHINE_H_
#define KINEMA_CORE_ANIMATION_STATE_MACHINE_H_

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/animation/layer.h"
#include "core/animation/playback.h"

namespace kinema {

struct Condition {
  bool Holds(const Posing& posing) const;

  // Among the node's references.
  int property = 0;
  std::optional<float> above, below;
};

struct Transition {
  // Without it, any state but `to`.
  std::optional<int> from;
  int to = 0;
  std::vector<Condition> when;
  bool at_end = false;
  // In steps.
  double fade = 0;
  bool in_phase = false;
};

// Chooses among states. Each visit to a state has its own cursor and fades in
// over all the visits before it, which play on until it hides them. So a fade
// that is interrupted goes on underneath, and nothing pops.
class StateMachine final : public Source {
 public:
  // While this many visits show, a further fade waits.
  static constexpr int kMostVisits = 16;

  // No state is a state machine.
  StateMachine(std::vector<Layer> states, std::vector<Transition> transitions)
      : states_(std::move(states)), transitions_(std::move(transitions)) {}

  // The layer's, and room for the two cuts that one step can make.
  int cursor_count() const override { return 1 + kMostVisits + 2; }

  void Start(double phase, std::span<Cursor> cursors) const override;
  void Step(const Mixing& now, std::span<Cursor> cursors) const override;
  void Shorten(const Moment& now, std::span<const Cursor> cursors,
               Stretch& stretch) const override;
  RootTravel TravelOver(const Mixing& now, Stretch stretch,
                        const RootTravel& under,
                        std::span<const Cursor> cursors) const override;
  void Settle(const Mixing& now, std::span<Cursor> cursors) const override;
  bool Show(const Mixing& now, std::span<const Cursor> cursors,
            Pose& pose) const override;
  Readout Report(const Moment& now,
                 std::span<const Cursor> cursors) const override;
  bool IsSound(const PropertyValues& values,
               std::span<const Cursor> cursors) const override;

 private:
  const Layer& StateOf(const Cursor& visit) const {
    return states_[static_cast<size_t>(visit.state)];
  }

  // The first transition that applies, if there is room for it.
  const Transition* Choose(const Mixing& now, std::span<const Cursor> visits,
                           bool at_end) const;
  // Begins a visit in `cursor`.
  void Enter(const Mixing& now, const Transition& transition, double step,
             double phase, Cursor& cursor) const;

  std::vector<Layer> states_;
  std::vector<Transition> transitions_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_ANIMATION_STATE_MACHINE_H_
