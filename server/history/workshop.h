#ifndef KINEMA_SERVER_HISTORY_WORKSHOP_H_
#define KINEMA_SERVER_HISTORY_WORKSHOP_H_

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "core/engine/world.h"
#include "server/history/history.h"
#include "server/history/memory_budget.h"
#include "server/scene/asset_library.h"
#include "server/scene/blueprint.h"
#include "server/store/store.h"

namespace google::protobuf {
class MessageLite;
}  // namespace google::protobuf

namespace kinema::history {

Blob MakeBlob(std::string bytes);

// The same bytes for the same message, whatever the order of its maps.
std::string SerializeInOrder(const google::protobuf::MessageLite& message);

// Turns worlds into blobs and back, for all of a server's sessions. Those that
// come from one recipe share a Model. Thread-safe.
class Workshop {
 public:
  // The files that a history holds, and after those the uploads. It notes the
  // ones that are read. Not thread-safe.
  class Files final : public scene::AssetLibrary {
   public:
    Files(Workshop& workshop, const History& history)
        : workshop_(workshop), history_(history) {}

    store::Bytes Find(const std::string& sha256) override;
    const std::vector<Blob>& read() const { return read_; }

   private:
    Workshop& workshop_;
    const History& history_;
    std::vector<Blob> read_;
  };

  // `store` may be null.
  Workshop(const scene::Limits& limits, scene::AssetLibrary& uploads,
           store::Store* store, MemoryBudget& memory)
      : limits_(limits), uploads_(uploads), store_(store), memory_(memory) {}

  // For a world that has already claimed `own` bytes.
  scene::Limits LimitsFor(uint64_t own) const;
  MemoryBudget& memory() { return memory_; }

  absl::StatusOr<store::Bytes> Read(const Blob& blob);
  absl::StatusOr<std::string> ReadCompressed(const Blob& blob);

  // Keeps a copy of a history readable, whatever becomes of its session.
  store::Pin Pin(History& history);

  Blob RecipeOf(const scene::BlueprintPtr& blueprint);
  absl::StatusOr<scene::BlueprintPtr> Build(const Blob& recipe,
                                            const History& history);

  Checkpoint Save(const World& world, const scene::BlueprintPtr& blueprint,
                  uint64_t edit_count);

 private:
  using WeakBlueprint = std::weak_ptr<const scene::Blueprint>;

  absl::StatusOr<scene::BlueprintPtr> Compile(const Blob& recipe,
                                              const History& history);
  void Remember(const scene::BlueprintPtr& blueprint, const Blob& recipe);

  const scene::Limits limits_;
  scene::AssetLibrary& uploads_;
  store::Store* const store_;
  MemoryBudget& memory_;

  std::mutex mutex_;
  std::map<WeakBlueprint, Blob, std::owner_less<>> recipes_;
  // By the recipe's hash and the seed.
  std::map<std::pair<std::string, uint64_t>, WeakBlueprint> blueprints_;
  // What has expired is swept out when there are this many recipes.
  size_t next_sweep_ = 0;
};

}  // namespace kinema::history

#endif  // KINEMA_SERVER_HISTORY_WORKSHOP_H_
