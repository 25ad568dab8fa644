// Where agents enter a crowd: in its shape, on a floor, and clear of walls and
// of each other.

#ifndef KINEMA_CORE_AGENTS_CROWD_PLACING_H_
#define KINEMA_CORE_AGENTS_CROWD_PLACING_H_

#include <deque>
#include <optional>

#include "core/agents/crowd/walking.h"

namespace kinema::agents {

class Placer {
 public:
  Placer(const Moment& moment, const Terrain& terrain,
         const std::deque<Walking>& crowds, Walking& walking);

  // Also settles whether the crowd has a level of its own. The error says its
  // field.
  absl::Status Fill();
  // Lets in those that the source owes, as far as there is room.
  void Admit();
  // Some of the places where a source would put them.
  std::vector<Vec3> SampleStarts() const;

 private:
  struct Other {
    Vec3 position;
    float radius = 0;
  };

  std::optional<Vec3> Stand(Flat point) const;
  bool LeadsDown(Vec3 feet, float ground) const;
  bool IsClear(Vec3 feet) const;
  std::vector<Vec3> Lattice(float spacing, int fewer_rows) const;
  absl::StatusOr<float> FindSpots(std::vector<Vec3>& spots) const;
  void ChooseLevel();
  void Enter(uint32_t agent, Vec3 feet);

  const Moment& moment_;
  const Terrain& terrain_;
  Walking& walking_;
  const Crowd& crowd_;
  Stature stature_;
  Area area_;
  // The lattice's rows run along this.
  Flat along_;
  // Those near the shape, by X.
  std::vector<Other> others_;
  float largest_ = 0;
};

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_CROWD_PLACING_H_
