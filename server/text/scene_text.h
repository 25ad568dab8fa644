// Fills messages from YAML, JSON or protobuf text by reflection, so that a new
// field needs no code here. Errors come back located, as SourceMap::Locate
// makes them.

#ifndef KINEMA_SERVER_TEXT_SCENE_TEXT_H_
#define KINEMA_SERVER_TEXT_SCENE_TEXT_H_

#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "kinema/v1/scene.pb.h"
#include "kinema/v1/source.pb.h"
#include "server/text/limits.h"
#include "server/text/source_map.h"

namespace kinema::text {

struct LocatedScene {
  v1::Scene scene;
  SourceMap source;
};

// The suffix of `name` tells protobuf text from YAML and JSON. `content` may be
// in any encoding that editors save.
absl::StatusOr<LocatedScene> ReadScene(std::string_view name,
                                       std::string_view content,
                                       const Limits& limits = {});

// Reads one node, a list of nodes, or a scene that has only nodes. Whichever it
// was, paths in the result start with `nodes[i]`.
absl::StatusOr<LocatedScene> ReadNodes(std::string_view name,
                                       std::string_view content,
                                       const Limits& limits = {});

// A field of the scene goes before a node of the same name, unless the name is
// quoted. Setting one axis of a value that the scene does not give leaves the
// others at their defaults. An index one past the end of a list appends, and
// `null` removes an element or a node.
absl::Status ApplyOverride(const v1::Override& override, LocatedScene& scene);

// Reads a property's value into `value` or `rotation`: a number, a list of
// them, `true` or `false`, a "#rrggbb" colour, or the fields of a Rotation.
// Errors are not located, as only the caller knows where the text stood.
absl::StatusOr<v1::SetProperty> ReadPropertyValue(std::string_view content);

}  // namespace kinema::text

#endif  // KINEMA_SERVER_TEXT_SCENE_TEXT_H_
