// The rig that a node's `model` or `skeleton` describes.

#ifndef KINEMA_SERVER_SCENE_RIG_SOURCE_H_
#define KINEMA_SERVER_SCENE_RIG_SOURCE_H_

#include <cstddef>
#include <map>
#include <memory>

#include "absl/status/statusor.h"
#include "core/animation/character.h"
#include "core/base/transform.h"
#include "core/figure/body/body_space.h"
#include "kinema/v1/rig.pb.h"
#include "server/formats/model_file.h"
#include "server/scene/compile_context.h"

namespace kinema::scene {

// Nodes that describe the same rig get the same one, which lasts as long as the
// context.
struct RigSource {
  // In the world's units and axes.
  std::shared_ptr<const PosableRig> posable;
  // Likewise. Null unless the model is URDF.
  std::shared_ptr<const formats::Robot> robot;
  size_t vertex_count = 0;
  // Null for a written skeleton.
  std::shared_ptr<const formats::ModelFile> file;
  // How that file was read, which goes for the files of its clips too.
  formats::ModelFileOptions options;
  Transform file_space;
  // Whether its joints or morph targets are no longer the file's.
  bool is_derived = false;
  // Joints' names by their roles, as far as the scene gives them.
  std::map<std::string, std::string> roles;
  // Null, or the clip that a capture has made for it.
  std::shared_ptr<const ClipKeys> captured;
  std::vector<figure::PoseFeature> pose_features;
  // In metres, if it was fitted to markers or a mesh.
  std::optional<float> fit_miss;
};

// `given`, or else the one that the file's format has.
v1::UpAxis UpAxisOf(std::string_view file, v1::UpAxis given);

absl::StatusOr<const RigSource*> ReadModel(const v1::Model& model,
                                           CompileContext& context);
absl::StatusOr<const RigSource*> ReadSkeleton(const v1::Skeleton& skeleton,
                                              CompileContext& context);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_RIG_SOURCE_H_
