#ifndef KINEMA_SERVER_SCENE_NODE_COMPILER_H_
#define KINEMA_SERVER_SCENE_NODE_COMPILER_H_

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "core/engine/world.h"
#include "core/world/model.h"
#include "kinema/v1/scene.pb.h"
#include "server/scene/compile_context.h"
#include "server/scene/loader.h"
#include "server/scene/scene_assets.h"
#include "server/text/source_map.h"

namespace kinema::scene {

// Where a node was written.
struct Origin {
  const text::SourceMap* source = nullptr;
  std::string path;
};

// Compiles the nodes of one load or edit, and remembers where each came from.
// Its errors are ready for the client.
class NodeCompiler {
 public:
  // New nodes take their ids from `blueprint`, and claim their memory there.
  NodeCompiler(SceneAssets& assets, const Settings& settings, double now,
               Blueprint& blueprint, const Limits& limits);

  // The scene's own node. It fills in `settings.gravity`.
  absl::StatusOr<std::shared_ptr<const Node>> CompileRoot(
      const v1::Scene& scene, const Origin& origin, Settings& settings);

  // Null if the node needs a file that is yet to be uploaded. The caller goes
  // on, so that one reply can ask for the files of all nodes.
  absl::StatusOr<std::shared_ptr<const Node>> Compile(const v1::Node& source,
                                                      const Origin& origin);

  // Locates an error that InNode ties to a node compiled here.
  std::optional<absl::Status> Locate(const absl::Status& error) const;

  // Adds the warnings that the nodes compiled here have once they have started.
  void WarnOfDoubts(const World& world);
  std::vector<v1::Diagnostic> TakeWarnings() { return std::move(warnings_); }

 private:
  absl::StatusOr<std::shared_ptr<const Node>> Finish(Node node,
                                                     const absl::Status& status,
                                                     const Origin& origin);

  CompileContext context_;
  Blueprint& blueprint_;
  uint64_t reserved_before_;
  std::map<NodeId, Origin> origins_;
  std::vector<v1::Diagnostic> warnings_;
  // Recent nodes whose lists of properties later ones may share.
  std::vector<std::shared_ptr<const Node>> exemplars_;
};

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_NODE_COMPILER_H_
