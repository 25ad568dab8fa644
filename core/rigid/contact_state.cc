#include "core/rigid/contact_state.h"

#include <algorithm>
#include <numeric>
#include <string>

#include "core/base/parallel.h"
#include "core/collision/collide.h"
#include "core/rigid/contact_report.h"
#include "core/world/supports.h"

namespace kinema {

static_assert(sizeof(Manifold) == 192 && sizeof(Pair) == 44,
              "padding would put stray bytes in the hash");

void ContactState::Fields(FieldVisitor& visit) {
  visit("nodes", nodes);
  visit("fixture_counts", fixture_counts);
  visit("ties", ties);
  visit("bounds", bounds);
  if (visit.writes())
    buckets.resize(ChunkCount(bounds.size(), PairBucket::kFixtures));
  for (size_t i = 0; i < buckets.size(); ++i) {
    visit.Within(std::to_string(i), [&] {
      visit("pairs", buckets[i].pairs);
      visit("manifolds", buckets[i].manifolds);
    });
  }
}

void RigidSolverSettings::AddPieces(int64_t /*step*/, Pieces& pieces) const {
  pieces.Add(ContactState());
}

void RigidSolverSettings::AddSupports(const Posing& posing,
                                      std::vector<Support>& supports) const {
  ForEachContact(posing.model, posing.state, [&](const ContactReport& contact) {
    const auto subject =
        YieldingBody(posing.model, posing.state, contact.subject);
    const auto other = YieldingBody(posing.model, posing.state, contact.other);
    if (subject.has_value() == other.has_value()) return true;
    const float pressing = Dot(contact.force, contact.normal);
    const Vec3 rubbing = (contact.force - contact.normal * pressing) *
                         ((subject ? -1 : 1) / std::max(pressing, 1e-20F));
    for (const ContactReport::Point& point :
         std::span(contact.points).first(contact.count)) {
      supports.push_back({.body = subject ? *subject : *other,
                          .point = point.position - point.rolled,
                          .normal = subject ? -contact.normal : contact.normal,
                          .gap = std::max(point.separation, 0.0F),
                          .friction = contact.friction,
                          .force = point.normal_force,
                          .friction_force = rubbing * point.normal_force});
    }
    return true;
  });
}

bool RigidSolverSettings::IsSound(const NodeView& view) const {
  const auto& state = view.state.pieces.Get<ContactState>();
  const size_t fixtures = state.bounds.size();
  if (state.nodes.size() != state.fixture_counts.size() ||
      state.ties.size() % 2 != 0 ||
      std::accumulate(state.fixture_counts.begin(), state.fixture_counts.end(),
                      size_t{0}) != fixtures) {
    return false;
  }
  for (size_t i = 0; i < state.buckets.size(); ++i) {
    const PairBucket& bucket = state.buckets[i];
    size_t manifolds = 0;
    for (const Pair& pair : bucket.pairs) {
      if (pair.first / PairBucket::kFixtures != i ||
          std::max(pair.first, pair.second) >= fixtures ||
          pair.manifold_count > kMostPatches) {
        return false;
      }
      manifolds += pair.manifold_count;
    }
    const auto has_points = [](const Manifold& one) {
      return one.count >= 1 && one.count <= one.points.size();
    };
    if (manifolds != bucket.manifolds.size() ||
        !std::ranges::all_of(bucket.manifolds, has_points))
      return false;
  }
  return true;
}

}  // namespace kinema
