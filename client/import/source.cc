#include "client/import/source.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <map>
#include <span>
#include <string_view>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "assimp/commonMetaData.h"
#include "assimp/config.h"
#include "assimp/postprocess.h"
#include "client/import/ply_layout.h"
#include "fmt/core.h"

namespace kinema::importing {
namespace {

template <typename Value>
Value Setting(const aiScene& scene, const std::string& key, Value usual) {
  if (scene.mMetaData != nullptr) scene.mMetaData->Get(key, usual);
  return usual;
}

void ReadFbxSpace(Source& source) {
  const aiScene& scene = *source.scene;
  constexpr float kCentimetre = 0.01F;
  // Assimp's releases differ in the type that they give it.
  const char* unit = "UnitScaleFactor";
  source.unit =
      kCentimetre *
      Setting(scene, unit, static_cast<float>(Setting(scene, unit, 1.0)));
  const std::array<std::string, 3> names = {"CoordAxis", "UpAxis", "FrontAxis"};
  aiMatrix4x4 axes;
  for (int row = 0; row < 3; ++row) {
    axes[row][row] = 0;
    axes[row][std::clamp(Setting(scene, names[row], row), 0, 2)] =
        Setting(scene, names[row] + "Sign", 1) < 0 ? -1 : 1;
  }
  if (axes.Determinant() != 0) source.axes = axes;
}

void ReadRootSpace(Source& source) {
  const aiMatrix4x4& root = source.scene->mRootNode->mTransformation;
  source.unit = aiVector3D(root.a1, root.b1, root.c1).Length();
  source.axes =
      root * aiMatrix4x4::Scaling(aiVector3D(1 / source.unit), source.axes);
}

absl::Status CheckFaces(const aiScene& scene) {
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    if (!mesh->HasFaces()) continue;
    for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
      for (const unsigned corner : std::span(face.mIndices, face.mNumIndices)) {
        if (corner < mesh->mNumVertices) continue;
        return absl::InvalidArgumentError(
            fmt::format("a face uses vertex {}, but there are {}", corner,
                        mesh->mNumVertices));
      }
    }
  }
  return absl::OkStatus();
}

bool HasPolygons(const aiMesh* mesh) {
  return mesh->HasFaces() &&
         std::ranges::any_of(
             std::span(mesh->mFaces, mesh->mNumFaces),
             [](const aiFace& face) { return face.mNumIndices > 3; });
}

absl::Status Unreadable(const Source& source, const std::string& suffix) {
  std::string cause = source.importer->GetErrorString();
  if (cause.find("old format version") != std::string::npos) {
    return absl::InvalidArgumentError(
        "this is FBX 6 or older; export it as FBX 2011 (7.1) or later");
  }
  // Assimp's name for a file in memory would only puzzle.
  if (cause.find("$$$") != std::string::npos) cause.clear();
  if (source.collada.faulty_line > 0) {
    cause = fmt::format("its XML breaks off or is malformed at line {}",
                        source.collada.faulty_line);
  }
  absl::StripAsciiWhitespace(&cause);
  std::ranges::replace_if(
      cause, [](char c) { return !absl::ascii_isprint(c); }, '?');
  return absl::InvalidArgumentError(
      fmt::format("it is damaged, or not a {} file{}", suffix,
                  cause.empty() ? "" : ": " + cause));
}

// From memory, so that Assimp opens no file that the model names.
absl::Status Import(const std::string& bytes, const std::string& suffix,
                    Source& source) {
  source.importer = std::make_unique<Assimp::Importer>();
  Assimp::Importer& importer = *source.importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  // Assimp's own folding of pivots loses their motion. Tree folds them.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true);
  // A key that repeats this file's rest pose still moves another's skeleton.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_OPTIMIZE_EMPTY_ANIMATION_CURVES,
                           false);
  source.scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0,
                                             suffix.substr(1).c_str());
  if (source.scene == nullptr || source.scene->mRootNode == nullptr) {
    return Unreadable(source, suffix);
  }
  if (absl::Status faces = CheckFaces(*source.scene); !faces.ok()) return faces;
  const std::span meshes(source.scene->mMeshes, source.scene->mNumMeshes);
  if (std::ranges::any_of(meshes, HasPolygons)) {
    source.scene = importer.ApplyPostProcessing(aiProcess_Triangulate);
  }
  return source.scene == nullptr ? Unreadable(source, suffix)
                                 : absl::OkStatus();
}

}  // namespace

std::string Source::NameOf(const aiString& id) const {
  const auto name = collada.names.find(id.C_Str());
  return name == collada.names.end() ? id.C_Str() : name->second;
}

absl::StatusOr<std::string> ReadBytes(const std::filesystem::path& path) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return absl::NotFoundError("cannot be read: " + error.message());
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary)
           .read(bytes.data(), static_cast<std::streamsize>(size))) {
    return absl::FailedPreconditionError("cannot be read");
  }
  return bytes;
}

absl::StatusOr<Source> ReadSource(const std::filesystem::path& path) {
  static const std::map<std::string, Format> formats = {
      {".fbx", Format::kFbx},
      {".dae", Format::kCollada},
      {".ply", Format::kPly},
      {".stl", Format::kStl}};
  const std::string suffix = absl::AsciiStrToLower(path.extension().string());
  const auto format = formats.find(suffix);
  if (format == formats.end()) {
    return absl::InvalidArgumentError("not a .fbx, .dae, .ply or .stl file");
  }
  absl::StatusOr<std::string> bytes = ReadBytes(path);
  if (!bytes.ok()) return bytes.status();
  if (bytes->empty()) return absl::InvalidArgumentError("the file is empty");
  if (bytes->starts_with("version https://git-lfs.")) {
    return absl::InvalidArgumentError(
        "this is a Git LFS pointer; fetch the file with `git lfs pull`");
  }

  Source source = {.path = path, .format = format->second};
  const bool is_utf16 =
      bytes->starts_with("\xff\xfe") || bytes->starts_with("\xfe\xff");
  if (is_utf16 && source.format != Format::kStl) {
    return absl::InvalidArgumentError("it is in UTF-16; save it as UTF-8");
  }
  if (source.format == Format::kPly) {
    absl::StatusOr<TidyPly> ply = CheckPly(*bytes);
    if (!ply.ok()) return ply.status();
    *bytes = std::move(ply->bytes);
    source.has_unlisted_data = ply->had_more;
  }
  if (source.format == Format::kCollada) source.collada = TidyCollada(*bytes);
  if (absl::Status read = Import(*bytes, suffix, source); !read.ok()) {
    return read;
  }
  if (source.format == Format::kFbx) {
    ReadFbxSpace(source);
  } else {
    ReadRootSpace(source);
  }
  if (!std::isnormal(source.unit) || source.unit < 0) {
    return absl::InvalidArgumentError("its unit is not a positive length");
  }
  const aiString author =
      Setting(*source.scene, AI_METADATA_SOURCE_GENERATOR, aiString());
  source.has_linear_colors =
      std::string_view(author.C_Str()).starts_with("Blender");
  return source;
}

}  // namespace kinema::importing
