#include "core/agents/flock/flock.h"

#include <algorithm>

#include "core/agents/neighbors/neighbor_grid.h"
#include "core/base/disjoint_sets.h"

namespace kinema::agents {
namespace {

// The size of each part that is out of sight of the rest.
std::vector<uint32_t> PartSizes(const Flock& flock, const Troop& troop,
                                std::span<const uint32_t> members,
                                float sight) {
  NeighborGrid grid;
  NearestLists nearest;
  grid.Build(troop.positions, members, sight / 4, false);
  const int count = std::max(flock.neighbors, 8);
  Crew::Assemble(1 + members.size() / 4096, [&](Crew& crew) {
    nearest.Find(grid, grid, {count, sight, true}, crew);
  });
  DisjointSets parts(members.size());
  for (int rank = 0; rank < count; ++rank) {
    for (uint32_t i = 0; i < members.size(); ++i) {
      if (nearest.Ranked(rank)[i] != nearest.none())
        parts.Join(i, nearest.Ranked(rank)[i]);
    }
  }
  std::vector<uint32_t> sizes(members.size());
  for (uint32_t i = 0; i < members.size(); ++i) ++sizes[parts.Find(i)];
  std::erase(sizes, 0);
  return sizes;
}

}  // namespace

void Flock::AddPieces(int64_t step, Pieces& pieces) const {
  Agents::AddPieces(step, pieces);
  pieces.Add(Fliers{std::vector<uint32_t>(capacity)});
}

void Flock::Look(const NodeView& view, const LookOptions& options, Arena& arena,
                 NodeFrame& frame) const {
  Agents::Look(view, options, arena, frame);
  const auto& troop = view.state.pieces.Get<Troop>();
  std::vector<uint32_t> members;
  Vec3 facings;
  for (uint32_t i = 0; i < capacity; ++i) {
    if (troop.present[i] == 0) continue;
    members.push_back(i);
    facings += troop.facings[i];
  }
  const std::vector<uint32_t> sizes =
      PartSizes(*this, troop, members, view.state.properties.Get(sight));
  frame.signals.insert(
      frame.signals.end(),
      {{"polarization", Length(facings) / static_cast<double>(std::max<size_t>(
                                              members.size(), 1))},
       {"parts", static_cast<double>(sizes.size())},
       {"largest_part", sizes.empty() ? 0.0 : std::ranges::max(sizes)},
       {"collisions",
        static_cast<double>(view.state.pieces.Get<Fliers>().collisions)}});
}

}  // namespace kinema::agents
