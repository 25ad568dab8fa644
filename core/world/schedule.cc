#include "core/world/schedule.h"

#include <algorithm>
#include <map>
#include <string>
#include <tuple>
#include <utility>

#include "core/base/ordering.h"
#include "core/base/status.h"
#include "core/world/model.h"
#include "core/world/system.h"

namespace kinema {
namespace {

template <typename Name>
std::string DescribeCycle(const std::vector<int>& cycle, const Name& name) {
  constexpr size_t kMostListed = 8;
  std::string text;
  for (size_t i = 0; i < std::min(cycle.size(), kMostListed); ++i) {
    text += name(cycle[i]) + " -> ";
  }
  return text + (cycle.size() > kMostListed ? "... -> " : "") + name(cycle[0]);
}

absl::StatusOr<std::vector<TrackIndex>> OrderDrivenTracks(const Model& model) {
  const auto track_at = [&](TrackIndex index) -> const Track& {
    return model.node(index.node).tracks[index.track];
  };
  std::vector<TrackIndex> tracks;
  std::map<std::tuple<int, int, int>, std::vector<int>> writers;
  for (int node = 0; node < model.node_count(); ++node) {
    for (int i = 0; std::cmp_less(i, model.node(node).tracks.size()); ++i) {
      const Track& track = track_at({node, i});
      if (!track.driver) continue;
      writers[{node, track.target.property, track.target.member}].push_back(
          static_cast<int>(tracks.size()));
      tracks.push_back({node, i});
    }
  }

  // Each track needs the last to write its driver, and the one before it that
  // writes the same numbers, so that the later of two still wins.
  std::vector<std::vector<int>> needs(tracks.size());
  const auto need_last = [&](int reader, PropertyAddress address, int before) {
    const auto& [node, part] = address;
    const std::vector<int>& all = writers[{node, part.property, part.member}];
    for (auto i = std::ranges::lower_bound(all, before); i != all.begin();) {
      const int writer = *--i;
      if (model.node(node).properties.Overlap(track_at(tracks[writer]).target,
                                              part)) {
        return needs[reader].push_back(writer);
      }
    }
  };
  const auto count = static_cast<int>(tracks.size());
  for (int i = 0; i < count; ++i) {
    const Track& track = track_at(tracks[i]);
    need_last(i, model.property(tracks[i].node, *track.driver), count);
    need_last(i, {tracks[i].node, track.target}, i);
  }

  const Ordering ordering = OrderByNeeds(needs);
  if (!ordering.cycle.empty()) {
    const auto name = [&](int i) {
      const PropertyPart part = track_at(tracks[i]).target;
      return model.AddressOf(tracks[i].node, part.property, part.member);
    };
    const auto [node, track] = tracks[ordering.cycle[0]];
    return InNode(model.node(node).id,
                  InField(fmt::format("tracks[{}].driver", track),
                          Invalid("the drivers form a cycle: {}",
                                  DescribeCycle(ordering.cycle, name))));
  }
  std::vector<TrackIndex> ordered;
  ordered.reserve(tracks.size());
  for (const int i : ordering.order) ordered.push_back(tracks[i]);
  return ordered;
}

// Each node is two tasks: placing it, and posing its joints.
constexpr int PlacingTask(int node) { return 2 * node; }
constexpr int PosingTask(int node) { return 2 * node + 1; }
constexpr int NodeOfTask(int task) { return task / 2; }
constexpr bool IsPosing(int task) { return task % 2 == 1; }

// Calls `need(task, needed, field)` for all that a node's two tasks wait for.
template <typename Need>
void ForEachNeed(const Model& model, int index, const Need& need) {
  const auto need_place = [&](int task, Place place, std::string_view field) {
    const bool posed = place.member.owner == Owner::kJoint &&
                       model.node(place.node).poses_joints_when_placed;
    // Rules among one skeleton's joints apply in the order that they are
    // listed.
    if (place.node == kRoot || (place.node == index && IsPosing(task))) return;
    need(task, posed ? PosingTask(place.node) : PlacingTask(place.node), field);
  };
  const Node& node = model.node(index);
  need_place(PlacingTask(index), model.parent(index), "parent");
  need(PosingTask(index), PlacingTask(index), "");
  for (int i = 0; std::cmp_less(i, node.references.size()); ++i) {
    const Reference& reference = node.references[i];
    if (reference.use == Reference::Use::kPlacing) {
      need_place(PlacingTask(index), model.place(index, i), reference.field);
    } else if (reference.use == Reference::Use::kPosing) {
      need_place(PosingTask(index), model.place(index, i), reference.field);
    }
  }
}

absl::Status RefuseCycle(const Model& model, const std::vector<int>& cycle) {
  // A rule is likelier to be the mistake than a parent.
  int blamed = 0;
  std::string field;
  for (size_t i = 0; i < cycle.size(); ++i) {
    ForEachNeed(model, NodeOfTask(cycle[i]),
                [&](int task, int needed, std::string_view by) {
                  if (task != cycle[i] || by.empty() ||
                      needed != cycle[(i + 1) % cycle.size()]) {
                    return;
                  }
                  if (field.empty() || (field == "parent" && by != field)) {
                    blamed = NodeOfTask(task);
                    field = by;
                  }
                });
  }
  const auto name = [&](int task) {
    return (IsPosing(task) ? "the joints of " : "") +
           Quoted(model.node(NodeOfTask(task)).name);
  };
  return InNode(
      model.node(blamed).id,
      InField(field, Invalid("the {} form a cycle: {}",
                             field == "parent" ? "parents" : "targets",
                             DescribeCycle(cycle, name))));
}

// The tasks that `keep` accepts, without the waves that are then empty.
template <typename Keep>
std::vector<Wave> Only(const std::vector<Wave>& waves, const Keep& keep) {
  std::vector<Wave> kept;
  for (Wave wave : waves) {
    std::erase_if(wave.placed,
                  [&](int node) { return !keep(PlacingTask(node)); });
    std::erase_if(wave.posed,
                  [&](int node) { return !keep(PosingTask(node)); });
    if (wave.placed.size() + wave.posed.size() > 0)
      kept.push_back(std::move(wave));
  }
  return kept;
}

void ChooseStepWork(const Model& model,
                    const std::vector<std::vector<int>>& needs,
                    const std::vector<int>& order, Schedule& schedule) {
  std::vector<uint8_t> late(needs.size());
  std::vector<uint8_t>& lively = schedule.lively;
  lively.resize(model.node_count());
  for (const int task : order) {
    const Node& node = model.node(NodeOfTask(task));
    bool moves = !node.tracks.empty() ||
                 std::ranges::any_of(node.components, &Component::Animates);
    for (const int needed : needs[task]) {
      const int other = NodeOfTask(needed);
      const bool simulated =
          model.node(other).bodies || model.node(other).agent_count > 0;
      if (simulated || late[needed] != 0) late[task] = 1;
      moves = moves ||
              (other != NodeOfTask(task) && (simulated || lively[other] != 0));
    }
    if (moves) lively[NodeOfTask(task)] = 1;
  }
  schedule.lively_waves = Only(
      schedule.waves, [&](int task) { return lively[NodeOfTask(task)] != 0; });
  schedule.late_waves =
      Only(schedule.waves, [&](int task) { return late[task] != 0; });
}

absl::Status MakeWaves(const Model& model, Schedule& schedule) {
  std::vector<std::vector<int>> needs(PlacingTask(model.node_count()));
  for (int node = kRoot + 1; node < model.node_count(); ++node) {
    ForEachNeed(model, node, [&](int task, int needed, std::string_view) {
      needs[task].push_back(needed);
    });
  }
  const Ordering ordering = OrderByNeeds(needs);
  if (!ordering.cycle.empty()) return RefuseCycle(model, ordering.cycle);

  std::vector<Wave>& waves = schedule.waves;
  std::vector<size_t> wave_of(needs.size());
  for (const int task : ordering.order) {
    const int node = NodeOfTask(task);
    if (node == kRoot ||
        (IsPosing(task) && !model.node(node).poses_joints_when_placed)) {
      continue;
    }
    size_t& wave = wave_of[task];
    for (const int needed : needs[task]) {
      wave = std::max(wave, wave_of[needed] + (IsPosing(needed) ? 1 : 0));
    }
    if (wave == waves.size()) waves.emplace_back();
    (IsPosing(task) ? waves[wave].posed : waves[wave].placed).push_back(node);
  }
  ChooseStepWork(model, needs, ordering.order, schedule);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Schedule> MakeSchedule(const Model& model) {
  Schedule schedule;
  KINEMA_ASSIGN_OR_RETURN(schedule.driven_tracks, OrderDrivenTracks(model));
  KINEMA_RETURN_IF_ERROR(MakeWaves(model, schedule));
  return schedule;
}

}  // namespace kinema
