#ifndef KINEMA_SERVER_SCENE_BLUEPRINT_H_
#define KINEMA_SERVER_SCENE_BLUEPRINT_H_

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <span>

#include "absl/status/statusor.h"
#include "core/world/model.h"
#include "kinema/v1/scene.pb.h"
#include "server/scene/asset_library.h"
#include "server/scene/limits.h"

namespace kinema::scene {

// A Model, and what it was compiled from. Structural edits make a new one.
struct Blueprint {
  uint64_t ReservedBytes() const;
  // These two follow the removal of nodes.
  void Forget(NodeId node);
  void DropUnusedFiles();

  v1::Scene scene;
  // The latest file of each name.
  AssetHashes assets;
  // The files of the load and of each edit, by the id of its first node.
  std::map<NodeId, AssetHashes> files_from;
  NodeId next_id = 1;

  // Compiling fills in the rest.
  std::shared_ptr<const Model> model;
  // The memory that each node claimed.
  std::map<NodeId, uint64_t> reserved;
  // The nodes that another seed would compile differently.
  std::set<NodeId> seeded;
};

using BlueprintPtr = std::shared_ptr<const Blueprint>;

absl::StatusOr<Settings> ReadSettings(const v1::Scene& scene);

// Compiles again what loads and edits once made. The scene's nodes take `ids`.
absl::StatusOr<BlueprintPtr> Rebuild(Blueprint plan,
                                     std::span<const NodeId> ids,
                                     AssetLibrary& library,
                                     const Limits& limits);

// The same under another seed. It shares every node that has no use for one.
absl::StatusOr<BlueprintPtr> Reseed(const Blueprint& blueprint, uint64_t seed,
                                    AssetLibrary& library,
                                    const Limits& limits);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_BLUEPRINT_H_
