// Waypoints, the choice of a goal, and what happens there.

#ifndef KINEMA_CORE_AGENTS_CROWD_ITINERARY_H_
#define KINEMA_CORE_AGENTS_CROWD_ITINERARY_H_

#include "core/agents/crowd/walking.h"

namespace kinema::agents {

// Sets every agent's wish. The routes to waypoints and goals are prepared.
void FollowItinerary(const Moment& moment, Walking& walking);
void NoteArrivals(const Moment& moment, Walking& walking);
// Notes the waypoints and goals that some cannot reach from where they are.
void NoteCutOff(Walking& walking, std::span<const Vec3> starts);

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_CROWD_ITINERARY_H_
