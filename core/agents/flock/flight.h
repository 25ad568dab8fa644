// Reynolds, "Flocks, Herds, and Schools: A Distributed Behavioral Model", 1987,
// over a fixed number of neighbours as starlings have (Ballerini et al., 2008).

#ifndef KINEMA_CORE_AGENTS_FLOCK_FLIGHT_H_
#define KINEMA_CORE_AGENTS_FLOCK_FLIGHT_H_

#include <vector>

#include "core/agents/flock/flock.h"
#include "core/agents/herd.h"
#include "core/agents/neighbors/neighbor_grid.h"
#include "core/world/force_fields.h"

namespace kinema::agents {

// Meets demands in the order given until the acceleration is used up, so that
// two urgent ones never cancel and a mild one never waters down an urgent one.
class Budget {
 public:
  explicit Budget(float acceleration) : left_(acceleration) {}

  void Meet(Vec3 demand) {
    const float size = Length(demand), granted = std::min(size, left_);
    if (granted <= 0) return;
    sum_ += demand * (granted / size);
    left_ -= granted;
  }
  Vec3 sum() const { return sum_; }

 private:
  float left_;
  Vec3 sum_;
};

// Scratch for one flock.
class Flight {
 public:
  static constexpr float kLongestSubstep = 1.0F / 20;

  explicit Flight(Herd& herd)
      : herd_(herd), flock_(*herd.source.Find<Flock>()) {}

  const Herd& herd() const { return herd_; }
  void Start(const Moment& moment);
  void Want(const Moment& moment);
  void Move(const Moment& moment);

 private:
  // What others see of one, as the substep began.
  struct Mate {
    Vec3 position, velocity;
    uint32_t leg = 0;
    float room = 1;
  };
  struct Company {
    Vec3 apart, offset, velocity;
    float count = 0;
    uint32_t leg = 0;
  };

  Company CompanyOf(size_t i) const;
  Vec3 Homeward(const Mate& self) const;
  Vec3 Steer(const Moment& moment, uint32_t agent,
             const Company& company) const;
  Vec3 Fly(const Moment& moment, uint32_t agent, Vec3 acceleration);
  // Returns whether it struck something.
  bool Travel(const Moment& moment, uint32_t agent, Vec3 move);

  Herd& herd_;
  const Flock& flock_;
  Forces forces_;
  bool has_obstacles_ = false;
  NeighborGrid grid_;
  NearestLists nearest_;
  // In the grid's order.
  std::vector<Mate> mates_;
  std::vector<Company> companies_;
  // By agent, its place in that order.
  std::vector<uint32_t> places_;
  std::vector<uint32_t> collisions_;
};

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_FLOCK_FLIGHT_H_
