#include "core/soft/layers/pair_finder.h"

#include <algorithm>
#include <atomic>

#include "core/soft/member.h"

namespace kinema::soft {
namespace {

constexpr size_t kGroupsInLot = 16;
// For each feature. A tight heap has a tenth of these.
constexpr size_t kMostOverlaps = 2048, kMostPairs = 256;

void Fit(const Layer& layer, const Paths& paths, float thicknesses,
         std::span<const uint8_t> marks, Features& features, Crew& crew) {
  crew.For(features.groups.size(), 64,
           [&](size_t begin, size_t end, int /*member*/) {
             FitBoxes(paths, layer.first_point, thicknesses, {begin, end},
                      features);
             for (size_t group = begin; group < end; ++group) {
               uint8_t marked = marks.empty() ? 1 : 0;
               for (size_t i = 0; marked == 0 && i < features.corners; ++i) {
                 for (size_t lane = 0; lane < kWidth; ++lane) {
                   marked |= marks[layer.first_point +
                                   features.groups[group].points[i].Get(lane)];
                 }
               }
               features.marked[group] = marked;
             }
           });
}

void Refit(Features& features) {
  features.tree.Refit(features.boxes);
  features.marked_bounds = {};
  for (size_t i = 0; i < features.boxes.size(); ++i) {
    if (features.marked[i] != 0) features.marked_bounds.Grow(features.boxes[i]);
  }
}

void Search(const Paths& paths, float thicknesses, PairFinder::Lot& lot) {
  const Features &a = *lot.a, &b = *lot.b;
  const size_t features = (lot.groups.end - lot.groups.begin) * kWidth;
  size_t overlaps = 0, sifted = 0;
  const auto sift = [&] {
    overlaps += lot.pairs.size() - sifted;
    KeepNear(lot.kind, paths, thicknesses, sifted, lot.pairs);
    sifted = lot.pairs.size();
    lot.crowded =
        overlaps > kMostOverlaps * features || sifted > kMostPairs * features;
  };
  for (size_t group = lot.groups.begin; group < lot.groups.end; ++group) {
    const bool marked = a.marked[group] != 0;
    if (!marked && !a.boxes[group].Overlaps(b.marked_bounds)) continue;
    b.tree.ForEachOverlap(a.boxes[group], [&](uint32_t other) {
      if (lot.crowded || (&a == &b && other < group)) return;
      if (!marked && b.marked[other] == 0) return;
      AddOverlaps({&a, &b, group, other, lot.a_first_point, lot.b_first_point},
                  lot.pairs);
      if (lot.pairs.size() - sifted >= 512) sift();
    });
  }
  if (!lot.crowded) sift();
}

}  // namespace

bool CanMeet(const Member& a, const Member& b) {
  if (&a == &b) return a.source.self_collision;
  return a.source.collide && a.source.meets_others && b.source.collide &&
         b.source.meets_others && a.reach.Overlaps(b.reach);
}

void PairFinder::AddLots(PairKind kind, const Layer& a,
                         const Features& a_features, const Layer& b,
                         const Features& b_features) {
  if (!a_features.tree.bounds().Overlaps(b_features.tree.bounds())) return;
  const size_t count = a_features.groups.size();
  for (size_t first = 0; first < count; first += kGroupsInLot) {
    if (used_ == lots_.size()) lots_.emplace_back();
    Lot& lot = lots_[used_++];
    lot = {kind,
           &a_features,
           &b_features,
           a.first_point,
           b.first_point,
           {first, std::min(count, first + kGroupsInLot)},
           std::move(lot.pairs)};
    lot.pairs.clear();
  }
}

void PairFinder::Find(std::span<const Layer> layers, const Paths& paths,
                      float thicknesses, std::span<const uint8_t> marks,
                      PairAllowance& allowance, Crew& crew) {
  constexpr std::array kAll = {&Outline::edges, &Outline::faces,
                               &Outline::points};
  for (const Layer& layer : layers) {
    Outline& outline = layer.member->outline();
    for (const auto part : kAll) {
      Fit(layer, paths, thicknesses, marks, outline.*part, crew);
    }
    crew.ForEach(kAll.size(), 1, [&](size_t i) { Refit(outline.*kAll[i]); });
  }
  used_ = 0;
  for (size_t i = 0; i < layers.size() && used_ <= allowance.most; ++i) {
    for (size_t j = 0; j < layers.size(); ++j) {
      const Layer &a = layers[i], &b = layers[j];
      if (!CanMeet(*a.member, *b.member)) continue;
      const Outline &of_a = a.member->outline(), &of_b = b.member->outline();
      AddLots(PairKind::kPointAndFace, a, of_a.points, b, of_b.faces);
      if (i <= j) AddLots(PairKind::kTwoEdges, a, of_a.edges, b, of_b.edges);
    }
  }
  // A lot takes about as much as a pair.
  std::atomic<size_t> total = used_;
  crew.ForEach(used_, 1, [&](size_t i) {
    if (total > allowance.most) return;
    Search(paths, thicknesses, lots_[i]);
    if (!lots_[i].pairs.empty()) total += lots_[i].pairs.size();
  });
  if (total <= allowance.most) return;
  const uint32_t point =
      std::ranges::max_element(lots(), {}, [](const Lot& lot) {
        return lot.pairs.size();
      })->a_first_point;
  allowance.crowding =
      std::ranges::find(layers, point, &Layer::first_point)->member;
}

}  // namespace kinema::soft
