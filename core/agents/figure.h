// How agents are drawn.

#ifndef KINEMA_CORE_AGENTS_FIGURE_H_
#define KINEMA_CORE_AGENTS_FIGURE_H_

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/rig/gaits.h"
#include "core/rig/kinematics.h"
#include "core/world/system.h"

namespace kinema::agents {

struct Agents;

struct Figure {
  // The fields mean what those of the scene's `character` do.
  struct Character {
    std::shared_ptr<const Rig> rig, coarse_rig;
    Hierarchy hierarchy;
    Pose rest;
    // Without them it stays at rest.
    std::optional<Gaits> gaits;
    uint32_t detailed_count = 0, max_count = 0;
  };

  // Moves a phase on by the stride at that speed.
  float PhaseAfter(float phase, float speed, float seconds) const;

  std::optional<Character> character;
  // For those without one.
  std::shared_ptr<const Mesh> mesh;
  std::vector<Color> colors;
  float height_variation = 0;
};

// A body with a nose that stands on the origin, and a dart around it. Both face
// +Z.
Mesh MakePawn(float radius, float height);
Mesh MakeDart(float radius);

void Draw(const Agents& agents, const NodeView& view,
          std::span<const uint32_t> ids, Arena& arena, NodeFrame& frame);

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_FIGURE_H_
