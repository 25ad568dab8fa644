#include "server/formats/model_file.h"

#include "server/formats/readers.h"
#include "server/formats/reading.h"
#include "server/formats/words.h"

namespace kinema::formats {

absl::StatusOr<ModelFile> ReadBySuffix(std::string_view bytes,
                                       const ModelFileOptions& options,
                                       Reading& reading) {
  const std::string_view name = reading.name();
  if (bytes.empty()) return Invalid("{}: the file is empty", name);
  if (bytes.starts_with("version https://git-lfs.")) {
    return Invalid(
        "{}: this is a Git LFS pointer; fetch the file with `git lfs pull`",
        name);
  }
  if (HasSuffix(name, ".gltf") || HasSuffix(name, ".glb") ||
      HasSuffix(name, ".vrm")) {
    return ReadGltf(bytes, reading);
  }
  if (HasSuffix(name, ".fbx") || HasSuffix(name, ".dae") ||
      HasSuffix(name, ".ply")) {
    if (bytes.starts_with("glTF")) return ReadGltf(bytes, reading);
    return Invalid(
        "{}: a server takes FBX, COLLADA and PLY only once they are converted; "
        "open it with the `kinema` command, or make a .glb of it with "
        "`kinema-import`",
        name);
  }
  if (HasSuffix(name, ".bvh")) {
    return ReadBvh(bytes, options.position_channels, reading);
  }
  if (HasSuffix(name, ".obj")) return ReadObj(bytes, reading);
  if (HasSuffix(name, ".stl")) return ReadStl(bytes, reading);
  if (HasSuffix(name, ".urdf")) return ReadUrdf(bytes, reading);
  if (HasSuffix(name, ".c3d")) return ReadC3d(bytes, reading);
  if (HasSuffix(name, ".trc")) return ReadTrc(bytes, reading);
  return Invalid(
      "{}: a model must be a .gltf, .glb, .vrm, .fbx, .dae, .bvh, .obj, .ply, "
      ".stl, .urdf, .c3d or .trc file",
      name);
}

absl::StatusOr<ModelFile> ReadModelFile(std::string_view name,
                                        std::string_view bytes,
                                        const ModelFileOptions& options,
                                        SideFiles& side_files) {
  Reading reading(name, bytes, side_files);
  absl::StatusOr<ModelFile> model = ReadBySuffix(bytes, options, reading);
  KINEMA_RETURN_IF_ERROR(At(name, reading.awaited()));
  if (model.ok()) model->warnings = reading.TakeWarnings();
  return model;
}

}  // namespace kinema::formats
