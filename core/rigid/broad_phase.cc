#include "core/rigid/broad_phase.h"

#include <algorithm>
#include <atomic>

#include "core/base/parallel.h"
#include "core/rigid/whirling.h"

namespace kinema {
namespace {

constexpr Bounds kEverywhere = {Vec3::All(-1e30F), Vec3::All(1e30F)};
constexpr size_t kBucketsPerChunk = 4;

bool Contains(const Bounds& outer, const Bounds& inner) {
  return Min(outer.min, inner.min) == outer.min &&
         Max(outer.max, inner.max) == outer.max;
}

Bounds Swept(const Bounds& box, Vec3 travel) {
  return {box.min + Min(travel, {}), box.max + Max(travel, {})};
}

}  // namespace

BroadPhase::BroadPhase(const FixtureTable& fixtures)
    : fixtures_(fixtures),
      probes_(fixtures.size()),
      old_bounds_(fixtures.size()),
      buckets_(ChunkCount(fixtures.size(), PairBucket::kFixtures)) {
  for (FixtureId id = 0; id < fixtures.size(); ++id)
    places_.push_back(TreeOf(id).Add(id));
}

void BroadPhase::UpdateProbe(FixtureId id, const BodyTable& bodies,
                             float seconds) {
  const Fixture& fixture = fixtures_[id];
  const Body& body = bodies.bodies()[fixture.body];
  const BodyStatus& status = bodies.statuses()[fixture.body];
  Probe& probe = probes_[id];
  probe = {.frame = {body.center, body.rotation},
           .travel = body.velocity * seconds,
           .reach = fixture.reach,
           .body = fixture.body,
           .active = status.active || fixture.changed,
           .changed = fixture.changed,
           .dynamic = body.is_dynamic(),
           .ball = fixture.ball,
           .round = fixture.round};
  const Solid* solid = fixtures_.solid(id);
  if (!status.active || solid == nullptr) return;
  // Substeps fall a little farther than half of a t².
  probe.swing = 0.65F * Length(body.acceleration) * seconds * seconds;
  if (!fixture.ball && fixture.reach < kInfinity) {
    const float turn = Length(body.angular_velocity) * seconds;
    probe.swing +=
        std::min(turn * fixture.reach, fixture.reach - solid->thickness);
    probe.whirls = turn > kWhirlingTurn && status.continuous;
  }
  if (probe.dynamic && !status.continuous) {
    const float most = ContactMargin(fixture.reach);
    probe.travel *= most / std::max(most, Length(probe.travel));
  }
}

bool BroadPhase::Refatten(FixtureId id, FatBounds& fat) {
  const Probe& probe = probes_[id];
  const Solid* solid = fixtures_.solid(id);
  Bounds next;
  if (solid != nullptr && solid->kind == SolidKind::kPlane) {
    next = kEverywhere;
  } else if (solid != nullptr) {
    const float margin = ContactMargin(probe.reach);
    const Bounds now =
        probe.ball ? Bounds{probe.frame.position, probe.frame.position}.Padded(
                         probe.reach)
                   : BoundsOf(*solid, probe.frame * fixtures_[id].placement);
    const Bounds needed =
        Swept(now.Padded(margin / 2 + probe.swing), probe.travel);
    // Bounds that were made for a high speed are given up once it has passed.
    const Bounds roomiest =
        needed.Padded(4 * margin + 4 * Length(probe.travel));
    if (!fat.empty() && Contains(fat, needed) && Contains(roomiest, fat))
      return false;
    next = Swept(needed.Padded(margin), probe.travel * 2);
    next = {Max(next.min, kEverywhere.min), Min(next.max, kEverywhere.max)};
  }
  if (next.min == fat.min && next.max == fat.max) return false;
  old_bounds_[id] = fat;
  fat = {next};
  return true;
}

void BroadPhase::FindPairs(FixtureId id, std::span<const FatBounds> bounds,
                           std::vector<FixtureId>& near,
                           std::vector<uint64_t>& pairs) const {
  const Fixture& fixture = fixtures_[id];
  if (bounds[id].empty()) return;
  near.clear();
  carried_.Find(bounds[id], near);
  if (fixture.lively || fixture.sensor) others_.Find(bounds[id], near);
  for (const FixtureId other : near) {
    const bool both = probes_[other].refattened;
    if (both && other <= id) continue;
    if (old_bounds_[id].Overlaps(both ? old_bounds_[other] : bounds[other]))
      continue;
    if (!fixtures_.CanPair(id, other)) continue;
    const bool leads = fixture.on_own_body == fixtures_[other].on_own_body
                           ? id < other
                           : fixture.on_own_body;
    pairs.push_back((leads ? Pair{id, other} : Pair{other, id}).key());
  }
}

std::optional<FixtureId> BroadPhase::FindAllPairs(const ContactState& contacts,
                                                  size_t most_pairs,
                                                  Crew& crew) {
  std::atomic<size_t> total = 0;
  for (const PairBucket& bucket : contacts.buckets)
    total += bucket.pairs.size();
  crew.For(
      buckets_.size(), kBucketsPerChunk,
      [&](size_t begin, size_t end, int member) {
        for (Bucket& bucket : std::span(buckets_).subspan(begin, end - begin)) {
          bucket.found_pairs.clear();
          if (bucket.refattened.empty()) continue;
          const size_t room = most_pairs - std::min(most_pairs, total.load());
          for (const FixtureId id : bucket.refattened) {
            if (bucket.found_pairs.size() > room) break;
            FindPairs(id, contacts.bounds, near_[member].found,
                      bucket.found_pairs);
          }
          total += bucket.found_pairs.size();
        }
      });
  if (total > most_pairs) {
    const auto fullest = std::ranges::max_element(
        buckets_, {},
        [](const Bucket& bucket) { return bucket.found_pairs.size(); });
    if (!fullest->found_pairs.empty())
      return static_cast<FixtureId>(fullest->found_pairs.back() >> 32);
  }
  for (const Bucket& bucket : buckets_) {
    for (const uint64_t key : bucket.found_pairs)
      buckets_[(key >> 32) / PairBucket::kFixtures].new_pairs.push_back(key);
  }
  return std::nullopt;
}

std::optional<FixtureId> BroadPhase::Update(const BodyTable& bodies,
                                            float seconds, size_t most_pairs,
                                            Crew& crew,
                                            ContactState& contacts) {
  crew.ForEach(buckets_.size(), kBucketsPerChunk, [&](size_t index) {
    Bucket& bucket = buckets_[index];
    bucket.refattened.clear();
    bucket.new_pairs.clear();
    const size_t end =
        std::min((index + 1) * PairBucket::kFixtures, probes_.size());
    for (auto id = static_cast<FixtureId>(index * PairBucket::kFixtures);
         id < end; ++id) {
      UpdateProbe(id, bodies, seconds);
      const bool unplaced = contacts.bounds[id].empty();
      if (!(probes_[id].active || unplaced) ||
          !Refatten(id, contacts.bounds[id]))
        continue;
      probes_[id].active = probes_[id].refattened = true;
      bucket.refattened.push_back(id);
    }
  });
  const auto move = [&](FixtureId id) {
    TreeOf(id).Move(places_[id], contacts.bounds[id]);
  };
  for (FixtureId id = 0; is_new_ && id < probes_.size(); ++id) move(id);
  is_new_ = false;
  for (const Bucket& bucket : buckets_)
    std::ranges::for_each(bucket.refattened, move);
  carried_.Refit();
  others_.Refit();
  return FindAllPairs(contacts, most_pairs, crew);
}

void BroadPhase::Find(const Bounds& box, std::vector<FixtureId>& found) const {
  carried_.Find(box, found);
  others_.Find(box, found);
}

}  // namespace kinema
