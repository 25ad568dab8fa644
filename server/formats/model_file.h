// Models, clips and meshes from the bytes of their files.

#ifndef KINEMA_SERVER_FORMATS_MODEL_FILE_H_
#define KINEMA_SERVER_FORMATS_MODEL_FILE_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/geometry/material.h"
#include "core/rig/clip_keys.h"
#include "core/rig/marker_take.h"
#include "core/rig/rig.h"
#include "server/formats/robot.h"

namespace kinema::formats {

// In the file's own units and axes. The rig has at least one joint.
struct ModelFile {
  Rig rig;
  std::vector<ClipKeys> clips;
  // Null unless the file is URDF.
  std::shared_ptr<const Robot> robot;
  // Null unless it is C3D or TRC.
  std::shared_ptr<const MarkerTake> markers;
  // Turns a converted model back to the axes that it was written in.
  Quat to_source_axes;
  // What was repaired or left out, each starting with the file's name.
  std::vector<std::string> warnings;
};

// The files that a model names. Readers have no other way to any file.
class SideFiles {
 public:
  virtual ~SideFiles() = default;

  // The bytes of what the file `referrer` calls `written_as`, valid while this
  // object lives. FAILED_PRECONDITION means that the client has yet to upload
  // it: a reader should go on to ask for its other files, so that one round of
  // uploads brings them all, and then fail with that status. Any other error
  // means that the file is not to be had, and says why.
  virtual absl::StatusOr<std::string_view> Read(
      std::string_view referrer, std::string_view written_as) = 0;

  // What a file that has been read is called as the referrer of others.
  virtual std::string NameOf(std::string_view referrer,
                             std::string_view written_as) = 0;
};

// How BVH position channels combine with OFFSET.
enum class PositionChannels : uint8_t { kDetect, kReplace, kAdd };

struct ModelFileOptions {
  PositionChannels position_channels = PositionChannels::kDetect;

  friend auto operator<=>(const ModelFileOptions&,
                          const ModelFileOptions&) = default;
};

// Reads glTF, BVH, OBJ, STL, URDF, C3D or TRC, going by the suffix of `name`.
// An error starts with the name and any line or path of the faulty field.
absl::StatusOr<ModelFile> ReadModelFile(std::string_view name,
                                        std::string_view bytes,
                                        const ModelFileOptions& options,
                                        SideFiles& side_files);

}  // namespace kinema::formats

#endif  // KINEMA_SERVER_FORMATS_MODEL_FILE_H_
