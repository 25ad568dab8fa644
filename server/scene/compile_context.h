// What the compiler of each family of a scene's fields works with.

#ifndef KINEMA_SERVER_SCENE_COMPILE_CONTEXT_H_
#define KINEMA_SERVER_SCENE_COMPILE_CONTEXT_H_

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <typeindex>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "core/base/random.h"
#include "core/world/model.h"
#include "server/scene/limits.h"
#include "server/scene/scene_assets.h"

namespace kinema::scene {

struct Warning {
  std::string field, message;
};

// Lasts for one load or edit.
class CompileContext {
 public:
  // `reserved` is what the world's other nodes have already claimed.
  CompileContext(SceneAssets& assets, const Settings& settings, double now,
                 uint64_t reserved, const Limits& limits = {})
      : assets_(assets),
        settings_(settings),
        now_(now),
        reserved_(reserved),
        limits_(limits) {}

  SceneAssets& assets() { return assets_; }
  const Settings& settings() const { return settings_; }
  // The time at which the nodes join the world.
  double now() const { return now_; }

  // The one way for a compiler to use the seed, so that a reset knows which
  // nodes to compile again.
  Random RandomFor(NodeId node, uint64_t stream, uint64_t element) {
    used_seed_ = true;
    return {settings_.seed, node, stream, element};
  }
  // Since the last call.
  bool TakeUsedSeed() { return std::exchange(used_seed_, false); }

  // Claims memory for `count` things before they are made, so that a small
  // scene cannot ask for a vast world. RESOURCE_EXHAUSTED names `things`.
  absl::Status Reserve(double count, uint64_t bytes_each,
                       std::string_view things);
  uint64_t reserved() const { return reserved_; }
  const Limits& limits() const { return limits_; }

  // `field` is within the node at hand.
  void Warn(std::string field, std::string message) {
    warnings_.push_back({std::move(field), std::move(message)});
  }
  std::vector<Warning> TakeWarnings() { return std::exchange(warnings_, {}); }

  // A family's own store of what its nodes can share, made on first use.
  template <typename Cache>
  Cache& Shared() {
    std::shared_ptr<void>& cache = caches_[typeid(Cache)];
    if (!cache) cache = std::make_shared<Cache>();
    return *static_cast<Cache*>(cache.get());
  }

 private:
  SceneAssets& assets_;
  Settings settings_;
  double now_;
  uint64_t reserved_;
  Limits limits_;
  bool used_seed_ = false;
  std::vector<Warning> warnings_;
  std::map<std::type_index, std::shared_ptr<void>> caches_;
};

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_COMPILE_CONTEXT_H_
