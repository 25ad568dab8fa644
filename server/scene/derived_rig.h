// Rigs that are made from others: rigged, reshaped, given muscles or fitted to
// markers.

#ifndef KINEMA_SERVER_SCENE_DERIVED_RIG_H_
#define KINEMA_SERVER_SCENE_DERIVED_RIG_H_

#include <functional>
#include <string>

#include "core/figure/rest_skin.h"
#include "kinema/v1/scene.pb.h"
#include "server/scene/rig_source.h"

namespace kinema::scene {

// With all that the node's fields add to its model or skeleton. Errors have
// their paths from the node.
absl::StatusOr<const RigSource*> ReadRig(const v1::Node& source,
                                         CompileContext& context);
// The same, with an error in `field` if it has neither.
absl::StatusOr<const RigSource*> ReadRigFor(const v1::Node& source,
                                            std::string_view field,
                                            CompileContext& context);

// What `auto_rig`, `body_shape` and `humanoid` make of a model's file.
absl::StatusOr<const RigSource*> ReshapeModel(const v1::Model& model,
                                              const RigSource& plain,
                                              CompileContext& context);

// `base` as `change` leaves it, made once for each `recipe`.
absl::StatusOr<const RigSource*> Derive(
    const RigSource& base, const std::string& recipe, CompileContext& context,
    const std::function<absl::Status(RigSource&)>& change);
void ReplaceRig(Rig rig, RigSource& source);
// Claims the memory for so many more morph targets.
absl::Status ReserveMorphs(const RigSource& source, size_t count,
                           CompileContext& context);

// The steps of ReadRig, each beside the compiler of its field.
absl::Status AddFaceMuscles(const v1::Face& face, CompileContext& context,
                            RigSource& rig);
absl::Status AddMuscles(const v1::Musculature& body, CompileContext& context,
                        RigSource& rig);
absl::Status AddCapture(const v1::Capture& capture, const RigSource& base,
                        CompileContext& context, RigSource& rig);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_DERIVED_RIG_H_
