// The fields of a node that make or change its shape.

#ifndef KINEMA_SERVER_SCENE_RESHAPING_COMPILER_H_
#define KINEMA_SERVER_SCENE_RESHAPING_COMPILER_H_

#include "absl/status/status.h"
#include "core/world/node.h"
#include "kinema/v1/scene.pb.h"
#include "server/scene/compile_context.h"

namespace kinema::scene {

// A patch, an implicit solid, a plant, or a `shape` with deformers. It gives
// the node its shape, and so comes before all that use one.
absl::Status CompileReshapedShape(const v1::Node& source,
                                  CompileContext& context, Node& node);
// The deformers of a model, cloth or a soft body, which come after those.
absl::Status CompileReshapedDrawing(const v1::Node& source,
                                    CompileContext& context, Node& node);

absl::Status CompileImage(const v1::Node& source, CompileContext& context,
                          Node& node);
absl::Status CompileIfs(const v1::Node& source, CompileContext& context,
                        Node& node);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_RESHAPING_COMPILER_H_
