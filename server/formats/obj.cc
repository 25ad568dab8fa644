// Wavefront OBJ, as one mesh whose vertices are the file's `v` lines.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "server/formats/mtl.h"
#include "server/formats/polygon.h"
#include "server/formats/readers.h"
#include "server/formats/words.h"

namespace kinema::formats {
namespace {

constexpr uint32_t kNoIndex = std::numeric_limits<uint32_t>::max();
// Stands for white until the range of the file's colours is known.
constexpr std::array<float, 4> kUncolored = {-1, -1, -1, 1};

struct Corner {
  uint32_t position = kNoIndex;
  uint32_t uv = kNoIndex;
  uint32_t normal = kNoIndex;
};

struct Face {
  size_t line = 0;
  uint32_t corners = 0;
  // An index into the names that `usemtl` gave.
  uint32_t material = 0;
};

// A file as written. Indices count from 0, and may yet be too large.
struct Contents {
  Mesh vertices;
  std::vector<Corner> corners;
  std::vector<Face> faces;
  std::vector<std::string> material_names = {""};
  MaterialsByName materials;
  bool lacks_library = false;
};

// A negative index counts back from the `count` defined so far.
absl::StatusOr<uint32_t> ParseIndex(std::string_view word, size_t count) {
  int index = 0;
  if (!absl::SimpleAtoi({word.data(), word.size()}, &index)) {
    return Invalid("expected an index, found {}", Quoted(word));
  }
  if (index > 0) return static_cast<uint32_t>(index - 1);
  if (index == 0) return Invalid("indices start at 1, not 0");
  const int64_t resolved = static_cast<int64_t>(count) + index;
  if (resolved < 0) {
    return Invalid("index {} reaches back past the {} defined so far", index,
                   count);
  }
  return static_cast<uint32_t>(resolved);
}

std::string_view TakeUpToSlash(std::string_view& word) {
  const std::string_view part = word.substr(0, word.find('/'));
  word.remove_prefix(std::min(part.size() + 1, word.size()));
  return part;
}

// Errors leave out the place, which is the line last read.
class ObjParser {
 public:
  ObjParser(Lines& lines, Reading& reading)
      : lines_(lines), reading_(reading) {}

  absl::StatusOr<Contents> Parse() && {
    for (std::string_view line = lines_.NextJoined(); !line.empty();
         line = lines_.NextJoined()) {
      const std::string_view keyword = TakeWord(line);
      KINEMA_RETURN_IF_ERROR(ParseStatement(keyword, line));
    }
    return std::move(contents_);
  }

 private:
  absl::Status ParseStatement(std::string_view written, std::string_view text) {
    std::string lower(written);
    absl::AsciiStrToLower(&lower);
    const std::string_view keyword = lower;
    constexpr auto kIgnored = std::to_array<std::string_view>(
        {"", "g", "o", "s", "mg", "vp", "usemap", "maplib", "lod"});
    // Names may hold a `#`, as in "Material #2", but numbers end at one.
    const std::string_view numbers = text.substr(0, text.find('#'));
    if (keyword == "v") return ParseVertex(numbers);
    if (keyword == "f" || keyword == "fo") return ParseFace(numbers);
    if (keyword == "mtllib") return ParseLibraries(text);
    if (keyword == "vt") {
      const Vec3 uv = Attribute(numbers, 1);
      contents_.vertices.uvs.push_back({uv.x, 1 - uv.y});
    } else if (keyword == "vn") {
      contents_.vertices.normals.push_back(Normalized(Attribute(numbers, 3)));
    } else if (keyword == "usemtl") {
      contents_.material_names.emplace_back(text);
    } else if (keyword == "l" || keyword == "p") {
      reading_.Warn("lines and points are kept only as vertices");
    } else if (std::ranges::find(kIgnored, keyword) == kIgnored.end() &&
               unknown_keywords_.size() < kMostUnknownKeywords &&
               unknown_keywords_.emplace(keyword).second) {
      reading_.WarnAt(lines_.Where(),
                      fmt::format("{} lines are not read", Quoted(written)));
    }
    return reading_.Reserve(1, sizeof(std::string));
  }

  // `x y z`, then nothing, a weight, `r g b` or `r g b a`.
  absl::Status ParseVertex(std::string_view text) {
    Mesh& mesh = contents_.vertices;
    std::array<float, 7> numbers = {0, 0, 0, 1, 1, 1, 1};
    size_t count = 0;
    for (; !text.empty() && count < numbers.size(); ++count) {
      const std::optional<float> number = TakeNumber(text);
      if (!number) {
        return Invalid("expected a finite number, found {}",
                       Quoted(TakeWord(text)));
      }
      numbers[count] = *number;
    }
    if (count < 3) return Invalid("a vertex needs 3 numbers, not {}", count);
    if (mesh.positions.size() == kMaxVertices) {
      return TooLarge("there are more than {} vertices", kMaxVertices);
    }
    if (count >= 6) {
      mesh.colors.resize(mesh.positions.size(), kUncolored);
      mesh.colors.push_back({numbers[3], numbers[4], numbers[5], numbers[6]});
    }
    mesh.positions.push_back({numbers[0], numbers[1], numbers[2]});
    return absl::OkStatus();
  }

  // Exporters write NaN for the normals and UVs of degenerate faces.
  Vec3 Attribute(std::string_view text, int least) {
    Vec3 value;
    for (int axis = 0; axis < 3 && (axis < least || !text.empty()); ++axis) {
      const std::optional<float> number = TakeNumber(text);
      if (!number) {
        if (!std::exchange(warned_of_attribute_, true)) {
          reading_.WarnAt(lines_.Where(),
                          "normals and texture coordinates that are not finite "
                          "numbers are replaced");
        }
        return {};
      }
      value[axis] = *number;
    }
    return value;
  }

  absl::Status ParseFace(std::string_view text) {
    const Mesh& mesh = contents_.vertices;
    Face face = {
        .line = lines_.number(),
        .material = static_cast<uint32_t>(contents_.material_names.size() - 1)};
    for (; !text.empty(); ++face.corners) {
      std::string_view word = TakeWord(text);
      Corner corner;
      KINEMA_ASSIGN_OR_RETURN(
          corner.position,
          ParseIndex(TakeUpToSlash(word), mesh.positions.size()));
      if (const std::string_view uv = TakeUpToSlash(word); !uv.empty()) {
        KINEMA_ASSIGN_OR_RETURN(corner.uv, ParseIndex(uv, mesh.uvs.size()));
      }
      if (!word.empty()) {
        KINEMA_ASSIGN_OR_RETURN(corner.normal,
                                ParseIndex(word, mesh.normals.size()));
      }
      KINEMA_RETURN_IF_ERROR(reading_.Reserve(4, sizeof(Corner)));
      contents_.corners.push_back(corner);
    }
    if (face.corners >= 3) {
      contents_.faces.push_back(face);
    } else {
      contents_.corners.resize(contents_.corners.size() - face.corners);
      reading_.WarnAt(lines_.Where(),
                      "a face with fewer than 3 corners is left out");
    }
    return absl::OkStatus();
  }

  // The line may hold several names, and a name may hold spaces.
  absl::Status ParseLibraries(std::string_view text) {
    for (std::string_view rest = text; !rest.empty();) {
      const std::string_view word = TakeWord(rest);
      if (!HasSuffix(word, ".mtl") && !HasSuffix(word, ".mtl\"") &&
          !rest.empty()) {
        continue;
      }
      KINEMA_RETURN_IF_ERROR(ReadLibrary(
          Unquoted(Trimmed(text.substr(0, text.size() - rest.size())))));
      if (rest.starts_with('#')) break;
      text = rest;
    }
    return absl::OkStatus();
  }

  absl::Status ReadLibrary(std::string_view written_as) {
    const absl::StatusOr<std::string_view> bytes =
        reading_.SideFile(reading_.name(), written_as);
    if (!bytes.ok()) {
      contents_.lacks_library = true;
      reading_.WarnAt(
          lines_.Where(),
          fmt::format("the materials of {} are left out: {}",
                      Quoted(written_as), MessageOf(bytes.status())));
      return absl::OkStatus();
    }
    if (!libraries_read_.insert(bytes->data()).second) return absl::OkStatus();
    return ReadMtl(reading_.NameOf(written_as), *bytes, reading_,
                   contents_.materials);
  }

  static constexpr size_t kMostUnknownKeywords = 8;

  Lines& lines_;
  Reading& reading_;
  Contents contents_;
  std::set<const char*> libraries_read_;
  std::set<std::string> unknown_keywords_;
  bool warned_of_attribute_ = false;
};

// Files give sRGB, from 0 to 1 or to 255. A vertex with no colour is white.
void MakeColorsLinear(Mesh& mesh) {
  if (mesh.colors.empty()) return;
  const bool are_bytes =
      std::ranges::any_of(mesh.colors, [](const auto& color) {
        return std::max({color[0], color[1], color[2]}) >= 2;
      });
  const float full = are_bytes ? 255 : 1;
  mesh.colors.resize(mesh.positions.size(), kUncolored);
  for (std::array<float, 4>& color : mesh.colors) {
    if (color == kUncolored) color = {full, full, full, 1};
    for (float& value : std::span(color).first<3>()) {
      value = SrgbToLinear(std::clamp(value / full, 0.0F, 1.0F));
    }
    color[3] =
        std::clamp(color[3] > 1 ? color[3] / full : color[3], 0.0F, 1.0F);
  }
}

absl::Status CheckIndices(const Contents& contents, const Lines& lines) {
  const Mesh& mesh = contents.vertices;
  std::span<const Corner> corners = contents.corners;
  for (const Face& face : contents.faces) {
    const auto check = [&](uint32_t index, size_t count,
                           std::string_view what) {
      if (index == kNoIndex || index < count) return absl::OkStatus();
      return Invalid("{}: there is no {} {}; the file has {}",
                     lines.Where(face.line), what, index + 1, count);
    };
    for (const Corner& corner : corners.first(face.corners)) {
      KINEMA_RETURN_IF_ERROR(
          check(corner.position, mesh.positions.size(), "vertex"));
      KINEMA_RETURN_IF_ERROR(
          check(corner.uv, mesh.uvs.size(), "texture coordinate"));
      KINEMA_RETURN_IF_ERROR(
          check(corner.normal, mesh.normals.size(), "normal"));
    }
    corners = corners.subspan(face.corners);
  }
  return absl::OkStatus();
}

// Leaves a mesh with no values that its triangles do not use, and no indices
// that only repeat theirs.
template <typename T>
void Simplify(const Mesh& mesh, std::vector<T>& values,
              std::vector<Triangle>& indices) {
  if (indices.empty()) values = {};
  if (values.size() == mesh.positions.size() && indices == mesh.triangles) {
    indices = {};
  }
}

// Where only some corners have normals or UVs, the others get their face's
// normal and (0, 0).
void AddTriangles(Contents& contents, const Lines& lines, size_t effort,
                  Reading& reading) {
  Mesh& mesh = contents.vertices;
  std::span<Corner> rest = contents.corners;
  const auto any_has = [&](uint32_t Corner::* index) {
    return std::ranges::any_of(
        rest, [&](const Corner& corner) { return corner.*index != kNoIndex; });
  };
  const bool has_uvs = any_has(&Corner::uv);
  const bool has_normals = any_has(&Corner::normal);
  const auto zero_uv = static_cast<uint32_t>(mesh.uvs.size());
  Triangulator triangulator(effort);
  std::vector<Vec3> points;
  bool warned = false;
  for (const Face& face : contents.faces) {
    const std::span<Corner> corners = rest.first(face.corners);
    rest = rest.subspan(face.corners);
    points.clear();
    const auto face_normal = static_cast<uint32_t>(mesh.normals.size());
    bool needs_face_normal = false;
    for (Corner& corner : corners) {
      points.push_back(mesh.positions[corner.position]);
      if (has_uvs && corner.uv == kNoIndex) {
        mesh.uvs.resize(zero_uv + 1);
        corner.uv = zero_uv;
      }
      if (has_normals && corner.normal == kNoIndex) {
        needs_face_normal = true;
        corner.normal = face_normal;
      }
    }
    if (needs_face_normal) mesh.normals.push_back(UnitNormal(points));
    for (const auto [a, b, c] : triangulator.Cut(points)) {
      const Corner &p = corners[a], &q = corners[b], &r = corners[c];
      mesh.triangles.push_back({p.position, q.position, r.position});
      if (has_uvs) mesh.uv_indices.push_back({p.uv, q.uv, r.uv});
      if (has_normals) {
        mesh.normal_indices.push_back({p.normal, q.normal, r.normal});
      }
    }
    mesh.face_sizes.push_back(face.corners - 2);
    if (triangulator.gave_up() && !std::exchange(warned, true)) {
      reading.WarnAt(lines.Where(face.line),
                     "faces that cross themselves, have no area or are too "
                     "intricate are cut as fans");
    }
  }
  Simplify(mesh, mesh.uvs, mesh.uv_indices);
  Simplify(mesh, mesh.normals, mesh.normal_indices);
}

absl::StatusOr<std::vector<TriangleRun>> MakeRuns(const Contents& contents,
                                                  Reading& reading) {
  Material plain;
  if (!contents.vertices.colors.empty()) plain.color = {1, 1, 1, 1};
  std::vector<TriangleRun> runs;
  const Material* in_run = nullptr;
  uint32_t looked_up = kNoIndex;
  size_t triangles = 0;
  for (const Face& face : contents.faces) {
    if (std::exchange(looked_up, face.material) != face.material) {
      const std::string& name = contents.material_names[face.material];
      const auto found = contents.materials.find(name);
      const bool is_known = found != contents.materials.end();
      if (!is_known && !name.empty() && !contents.lacks_library) {
        reading.Warn("the material {} is not defined", Quoted(name));
      }
      const Material* material = is_known ? &found->second : &plain;
      if (std::exchange(in_run, material) != material) {
        KINEMA_RETURN_IF_ERROR(reading.Reserve(1, sizeof(TriangleRun)));
        runs.push_back({.material = *material});
      }
    }
    runs.back().count += face.corners - 2;
    triangles += face.corners - 2;
  }
  if (triangles > kMaxTriangles) {
    return TooLarge("there are more than {} triangles", kMaxTriangles);
  }
  return runs;
}

}  // namespace

absl::StatusOr<ModelFile> ReadObj(std::string_view bytes, Reading& reading) {
  Lines lines(reading.name(), bytes);
  absl::StatusOr<Contents> contents = ObjParser(lines, reading).Parse();
  if (!contents.ok()) return At(lines.Where(), contents.status());
  KINEMA_RETURN_IF_ERROR(reading.awaited());
  if (contents->vertices.positions.empty()) {
    return Invalid("{}: there are no vertices", reading.name());
  }
  KINEMA_RETURN_IF_ERROR(CheckIndices(*contents, lines));
  absl::StatusOr<std::vector<TriangleRun>> runs = MakeRuns(*contents, reading);
  if (!runs.ok()) return At(reading.name(), runs.status());
  // Enough for one face with some thousands of dents, whatever the file's size.
  const size_t effort = 100'000'000 + 4 * bytes.size();
  AddTriangles(*contents, lines, effort, reading);
  MakeColorsLinear(contents->vertices);

  ModelFile model = {
      .rig = RigOfMesh(reading.name(), std::move(contents->vertices))};
  model.rig.parts[0].runs = *std::move(runs);
  return model;
}

}  // namespace kinema::formats
