// Where a pool's particles are near walls, in one substep.

#ifndef KINEMA_CORE_FLUID_LIQUID_TOUCHES_H_
#define KINEMA_CORE_FLUID_LIQUID_TOUCHES_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/fluid/liquid/pool.h"
#include "core/fluid/walls/wall_search.h"

namespace kinema::fluid {

struct Touch {
  WallContact contact;
  uint32_t particle = 0;
  // For SPH: how fast the particle's density rises as it nears the wall.
  float slope = 0;
};

class Touches {
 public:
  // `range` is in spacings. Sheets learn where they are wet.
  void Find(const Pool& pool, const Surroundings& around, float range,
            Crew& crew);

  // Nearest first.
  std::span<const Touch> Of(size_t particle) const {
    const auto [first, count] = runs_[particle];
    return std::span(chunks_[particle / kParticlesInChunk].touches)
        .subspan(first, count);
  }
  std::span<Touch> Of(size_t particle) {
    const auto [first, count] = runs_[particle];
    return std::span(chunks_[particle / kParticlesInChunk].touches)
        .subspan(first, count);
  }
  std::span<const Touch> InChunk(size_t chunk) const {
    return chunks_[chunk].touches;
  }
  // Those with walls that give way, in order.
  std::span<const Touch* const> yielding() const { return yielding_; }

  // Moves each particle by `moves`, in spacings, or as far as walls let it, and
  // no nearer to them than `skin` spacings. What they stop is taken from its
  // velocity and given to them.
  void Move(std::span<const Quad> moves, float skin, Pool& pool,
            const Surroundings& around, Crew& crew);

 private:
  struct Chunk {
    std::vector<Touch> touches;
    std::vector<Blow> blows;
  };
  struct Run {
    uint16_t first = 0, count = 0;
  };
  // A plane that a piece of a move must stay in front of.
  struct Limit {
    const WallContact* contact = nullptr;
    Vec3 wall_velocity;
    // The least move along its normal.
    float least = 0;
  };
  struct Worker {
    WallSearch search;
    std::vector<Limit> limits;
  };
  class Mover;

  float range_ = 0;
  std::vector<Chunk> chunks_;
  std::vector<Run> runs_;
  std::vector<const Touch*> yielding_;
  std::vector<Blow> blows_;
  std::array<Worker, Crew::kMostMembers> workers_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_LIQUID_TOUCHES_H_
