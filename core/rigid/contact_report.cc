#include "core/rigid/contact_report.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "core/rigid/body_table.h"
#include "core/rigid/contact_state.h"
#include "core/rigid/fixture_table.h"
#include "core/rigid/renumbering.h"
#include "core/world/bodies.h"

namespace kinema {
namespace {

// In the last step, but for its turn about `normal`.
Quat RollOf(const Model& model, const State& state, Place place, Vec3 normal) {
  const auto body = YieldingBody(model, state, place);
  if (!body) return {};
  const Vec3 spin = state.nodes[body->node].bodies[body->body].angular_velocity;
  return FromRotationVector((spin - normal * Dot(normal, spin)) *
                            static_cast<float>(model.TimeAt(1)));
}

}  // namespace

void ForEachContact(const Model& model, const State& state,
                    absl::FunctionRef<bool(const ContactReport&)> visit) {
  if (model.node(kRoot).Find<RigidSolverSettings>() == nullptr) return;
  const auto& contacts = state.nodes[kRoot].pieces.Get<ContactState>();
  BodyTable bodies(model);
  const FixtureTable fixtures(model, bodies);
  const std::vector<FixtureId> numbers = NewNumbers(model, fixtures, contacts);

  struct Found {
    FixtureId large = 0, small = 0;
    const Manifold* manifold = nullptr;
  };
  std::vector<Found> found;
  for (const PairBucket& bucket : contacts.buckets) {
    const Manifold* manifold = bucket.manifolds.data();
    for (const Pair& pair : bucket.pairs) {
      const FixtureId large = numbers[pair.large()],
                      small = numbers[pair.small()];
      for (int i = 0; i < pair.manifold_count; ++i, ++manifold) {
        const bool touched =
            manifold->mean_normal_force > 0 || manifold->least_separation < 0;
        if (touched && large != kGone && small != kGone)
          found.push_back({large, small, manifold});
      }
    }
  }
  std::ranges::sort(found, {}, [](const Found& one) {
    return std::tuple(std::min(one.large, one.small),
                      std::max(one.large, one.small), one.manifold);
  });

  for (const auto& [large, small, manifold] : found) {
    const Isometry large_pose =
        bodies.CenteredPoseIn(state, fixtures[large].body);
    const Isometry small_pose =
        bodies.CenteredPoseIn(state, fixtures[small].body);
    const Vec3 normal = large_pose.Vector(manifold->normal);
    const float sign = large < small ? 1 : -1;
    ContactReport report = {.subject = fixtures.place(std::min(large, small)),
                            .other = fixtures.place(std::max(large, small)),
                            .normal = normal * sign,
                            .force = (normal * manifold->mean_normal_force +
                                      manifold->mean_friction_force) *
                                     sign,
                            .friction = manifold->friction,
                            .count = manifold->count};
    const Quat unroll =
        Conjugate(RollOf(model, state, fixtures.place(small), normal));
    for (int i = 0; i < report.count; ++i) {
      const ManifoldPoint& point = manifold->points[i];
      const Vec3 arm = small_pose.Vector(point.arm);
      const Vec3 position =
          small_pose.Point(point.arm) - normal * manifold->radius;
      report.points[i] = {
          position, Dot(normal, position - large_pose.position) - point.level,
          manifold->mean_force(i), arm - Rotate(unroll, arm)};
    }
    if (!visit(report)) return;
  }
}

}  // namespace kinema
