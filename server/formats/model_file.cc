#include "server/formats/model_file.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "server/formats/readers.h"
#include "server/formats/reading.h"
#include "server/formats/words.h"

namespace kinema::formats {
namespace {

// What a file that could not be read really is, if that is plain to see.
std::optional<std::string_view> Unmask(std::string_view name,
                                       std::string_view bytes) {
  constexpr auto kStarts = std::to_array<
      std::pair<std::string_view, std::string_view>>(
      {{"version https://git-lfs.",
        "this is a Git LFS pointer; fetch the file with `git lfs pull`"},
       {"<!doctype html", "this is a web page; download the raw file"},
       {"<html", "this is a web page; download the raw file"},
       {"{\\rtf", "this is rich text; save it as plain text"},
       {"PK\3\4",
        "this is a zip archive or a workbook; unpack it, or save it as text"},
       {"\x1f\x8b", "this is compressed with gzip; unpack it"}});
  if (bytes.empty()) return "the file is empty";
  for (const auto& [start, what] : kStarts) {
    if (IsWord(Trimmed(bytes).substr(0, start.size()), start) ||
        bytes.starts_with(start))
      return what;
  }
  const bool is_text = HasSuffix(name, ".bvh") || HasSuffix(name, ".obj") ||
                       HasSuffix(name, ".trc") || HasSuffix(name, ".urdf");
  const auto zeros = std::ranges::count(bytes.substr(0, 4), '\0');
  if (is_text && zeros >= 2) {
    return "this is binary, or in UTF-32 or UTF-16 without a byte order mark; "
           "save it as UTF-8";
  }
  return std::nullopt;
}

absl::StatusOr<ModelFile> ReadAsNamed(std::string_view bytes,
                                      const ModelFileOptions& options,
                                      Reading& reading) {
  const std::string_view name = reading.name();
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

}  // namespace

absl::StatusOr<ModelFile> ReadBySuffix(std::string_view bytes,
                                       const ModelFileOptions& options,
                                       Reading& reading) {
  absl::StatusOr<ModelFile> model = ReadAsNamed(bytes, options, reading);
  if (model.ok()) return model;
  const std::optional<std::string_view> what = Unmask(reading.name(), bytes);
  return what ? Invalid("{}: {}", reading.name(), *what) : model.status();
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
