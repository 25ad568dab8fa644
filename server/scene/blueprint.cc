#include "server/scene/blueprint.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "server/scene/message_check.h"
#include "server/scene/node_compiler.h"
#include "server/scene/scene_assets.h"
#include "server/scene/values.h"

namespace kinema::scene {
namespace {

using Nodes = std::vector<std::shared_ptr<const Node>>;

// Compiles those of `nodes` that are null. The root is the first, as in `ids`.
absl::StatusOr<BlueprintPtr> CompileMissing(Blueprint plan, Settings settings,
                                            std::span<const NodeId> ids,
                                            Nodes nodes, AssetLibrary& library,
                                            const Limits& limits) {
  const text::SourceMap source;
  const NodeId next_id = plan.next_id;
  const AssetHashes* files = nullptr;
  std::optional<SceneAssets> assets;
  std::optional<NodeCompiler> compiler;
  for (int i = 0; std::cmp_less(i, nodes.size()); ++i) {
    if (nodes[i]) continue;
    const AssetHashes* own =
        &std::prev(plan.files_from.upper_bound(ids[i]))->second;
    if (std::exchange(files, own) != own) {
      compiler.emplace(assets.emplace(*own, library), settings, /*now=*/0, plan,
                       limits);
    }
    plan.next_id = ids[i];
    KINEMA_ASSIGN_OR_RETURN(
        nodes[i],
        i == kRoot ? compiler->CompileRoot(plan.scene, {&source, ""}, settings)
                   : compiler->Compile(plan.scene.nodes(i - 1),
                                       {&source, Indexed("nodes", i - 1)}));
    KINEMA_RETURN_IF_ERROR(assets->CheckNoneMissing());
  }
  plan.next_id = next_id;
  KINEMA_ASSIGN_OR_RETURN(plan.model, Model::Link(settings, std::move(nodes)));
  return std::make_shared<const Blueprint>(std::move(plan));
}

}  // namespace

uint64_t Blueprint::ReservedBytes() const {
  uint64_t total = 0;
  for (const auto& [id, bytes] : reserved) total += bytes;
  return total;
}

void Blueprint::Forget(NodeId node) {
  reserved.erase(node);
  seeded.erase(node);
}

void Blueprint::DropUnusedFiles() {
  for (auto files = files_from.begin(); files != files_from.end();) {
    const auto next = std::next(files);
    const auto user = reserved.lower_bound(files->first);
    if (user == reserved.end() ||
        (next != files_from.end() && user->first >= next->first)) {
      files_from.erase(files);
    }
    files = next;
  }
}

absl::StatusOr<Settings> ReadSettings(const v1::Scene& scene) {
  KINEMA_RETURN_IF_ERROR(CheckAllKnown(scene));
  Settings settings = {.seed = scene.seed()};
  if (scene.has_rate()) settings.rate = scene.rate();
  KINEMA_RETURN_IF_ERROR(InField("rate", kPositive.Check(settings.rate)));
  return settings;
}

absl::StatusOr<BlueprintPtr> Rebuild(Blueprint plan,
                                     std::span<const NodeId> ids,
                                     AssetLibrary& library,
                                     const Limits& limits) {
  std::vector<NodeId> all = {0};
  all.insert(all.end(), ids.begin(), ids.end());
  if (std::cmp_not_equal(ids.size(), plan.scene.nodes_size()) ||
      !plan.files_from.contains(0) || all.back() >= plan.next_id ||
      std::ranges::adjacent_find(all, std::greater_equal()) != all.end()) {
    return absl::DataLossError("the ids of a scene's nodes are damaged");
  }
  KINEMA_ASSIGN_OR_RETURN(const Settings settings, ReadSettings(plan.scene));
  return CompileMissing(std::move(plan), settings, all, Nodes(all.size()),
                        library, limits);
}

absl::StatusOr<BlueprintPtr> Reseed(const Blueprint& blueprint, uint64_t seed,
                                    AssetLibrary& library,
                                    const Limits& limits) {
  Blueprint plan = blueprint;
  plan.scene.set_seed(seed);
  Settings settings = blueprint.model->settings();
  settings.seed = seed;
  Nodes nodes = blueprint.model->nodes();
  std::vector<NodeId> ids;
  for (std::shared_ptr<const Node>& node : nodes) {
    ids.push_back(node->id);
    if (!blueprint.seeded.contains(node->id)) continue;
    plan.Forget(node->id);
    node.reset();
  }
  return CompileMissing(std::move(plan), settings, ids, std::move(nodes),
                        library, limits);
}

}  // namespace kinema::scene
