#ifndef KINEMA_CORE_AGENTS_MIND_THINKER_H_
#define KINEMA_CORE_AGENTS_MIND_THINKER_H_

#include <span>
#include <vector>

#include "core/agents/mind/planner.h"
#include "core/agents/mind/senses.h"
#include "core/motion/formula.h"

namespace kinema::agents {

// Senses, decides and acts for one herd. It is Scratch.
class Thinker {
 public:
  explicit Thinker(Herd& herd);

  // Overrules the wishes of those who have an action.
  void Want(const Moment& moment);

 private:
  // One agent's part of the thoughts.
  struct Head {
    uint32_t agent = 0;
    Temper temper;
    Doing& doing;
    std::span<float> urges;
    std::span<Notion> notions;
    std::span<Shunning> shunnings;
  };

  Head HeadOf(const Moment& moment, uint32_t agent) const;
  void Feel(float h, const Head& head) const;

  void Consider(const Moment& moment, const Head& head);
  bool Holds(int formula) {
    return formula < 0 || std::abs(formulas_[formula].At(variables_)[0]) > 0;
  }
  int Plan(const Head& head, const Aim& aim);
  int Follow(std::span<const Mind::Rule> rules, const Head& head);
  int ServeUrges(const Head& head);
  void Decide(const Moment& moment, const Head& head);

  // Sets the wish, and returns whether it is where the action is done.
  bool Approach(const Mind::Action& action, const Head& head, Wish& wish) const;
  void GiveUp(int belief, const Head& head) const;
  void Act(float h, const Head& head) const;

  Herd& herd_;
  const Mind& mind_;
  Thoughts* thoughts_ = nullptr;
  Senses senses_;
  Planner planner_;
  std::vector<Formula> formulas_;
  std::vector<double> variables_;
  std::vector<Prospect> prospects_;
  std::vector<std::pair<float, int>> ranking_;
  std::vector<uint32_t> due_;
};

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_MIND_THINKER_H_
