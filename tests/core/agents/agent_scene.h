// A world of agents, and what tests measure of it.

#ifndef KINEMA_TESTS_CORE_AGENTS_AGENT_SCENE_H_
#define KINEMA_TESTS_CORE_AGENTS_AGENT_SCENE_H_

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "core/agents/agents.h"
#include "tests/core/rigid/rigid_scene.h"

namespace kinema::test {

// Nodes on the ground, by their corners. A wall is 2 m high.
inline std::string Region(std::string_view name, Vec2 from, Vec2 to,
                          std::string_view more = "", float height = 0) {
  return Filled("\n- {name: $0, position: $1, shape: {box: {size: $2}}, $3}",
                name,
                Vec3{(from.x + to.x) / 2, height / 2, (from.y + to.y) / 2},
                Vec3{to.x - from.x, height, to.y - from.y}, more);
}
inline std::string WallBetween(std::string_view name, Vec2 from, Vec2 to) {
  return Region(name, from, to, "collider: {}", 2);
}

inline float LeastDistance(const std::vector<Vec3>& points) {
  float least = kInfinity;
  for (size_t i = 0; i < points.size(); ++i) {
    for (size_t j = 0; j < i; ++j)
      least = std::min(least, SquaredLength(points[i] - points[j]));
  }
  return std::sqrt(least);
}

class AgentScene : public RigidScene {
 public:
  using RigidScene::RigidScene;

  const agents::Troop& TroopOf(std::string_view node) {
    return world()
        .state()
        .nodes[Must(world().model().FindNode(node))]
        .pieces.Get<agents::Troop>();
  }

  // Of those who are present, in one node or in all.
  std::vector<Vec3> Points(std::string_view node = "") {
    std::vector<Vec3> points;
    for (const auto& each : world().model().nodes()) {
      if (each->agent_count == 0 || (!node.empty() && each->name != node))
        continue;
      const agents::Troop& troop = TroopOf(each->name);
      for (size_t i = 0; i < troop.present.size(); ++i) {
        if (troop.present[i] != 0) points.push_back(troop.positions[i]);
      }
    }
    return points;
  }

  Vec3 Middle(std::string_view node) {
    const std::vector<Vec3> points = Points(node);
    Vec3 sum;
    for (const Vec3 point : points)
      sum += point / static_cast<float>(points.size());
    return sum;
  }

  // The time at which `done()` first holds, which it asks after each step, or
  // infinity.
  template <typename Done>
  double Until(double most_seconds, const Done& done) {
    for (const double end = time() + most_seconds; time() < end;) {
      Step();
      if (done()) return time();
    }
    return kInfinity;
  }
  double UntilArrivals(double most_seconds, size_t count) {
    return Until(most_seconds,
                 [&] { return Events(EventKind::kArrival).size() >= count; });
  }
};

}  // namespace kinema::test

#endif  // KINEMA_TESTS_CORE_AGENTS_AGENT_SCENE_H_
