// STL meshes, binary and ASCII.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "core/geometry/weld.h"
#include "server/formats/readers.h"
#include "server/formats/words.h"

namespace kinema::formats {
namespace {

constexpr size_t kTitleBytes = 80;
constexpr size_t kHeaderBytes = kTitleBytes + sizeof(uint32_t);
constexpr size_t kFacetBytes = 50;

uint64_t StatedFacets(std::string_view bytes) {
  uint32_t count = 0;
  std::memcpy(&count, bytes.data() + kTitleBytes, sizeof(count));
  return count;
}

// Many binary files start with `solid` too, so the first word cannot tell.
bool IsBinary(std::string_view bytes) {
  if (bytes.size() < kHeaderBytes) return false;
  if (kHeaderBytes + kFacetBytes * StatedFacets(bytes) == bytes.size()) {
    return true;
  }
  return !IsUtf16(bytes) && bytes[kHeaderBytes - 1] == '\0';
}

absl::StatusOr<std::vector<Vec3>> ReadBinaryCorners(std::string_view bytes,
                                                    Reading& reading) {
  uint64_t stated = StatedFacets(bytes);
  const size_t held = (bytes.size() - kHeaderBytes) / kFacetBytes;
  if (stated > held) {
    return Invalid("the file is cut short: it holds {} of its {} triangles",
                   held, stated);
  }
  if (stated < held) {
    // A writer that streams cannot go back to fill in the count.
    reading.Warn("it says {} triangles and has room for {}; {} are read",
                 stated, held, stated == 0 ? held : stated);
    if (stated == 0) stated = held;
  }
  std::vector<Vec3> corners;
  for (size_t facet = 0; facet < stated; ++facet) {
    // A normal, and then the corners.
    std::array<float, 12> numbers{};
    std::memcpy(numbers.data(),
                bytes.data() + kHeaderBytes + facet * kFacetBytes,
                sizeof(numbers));
    for (size_t at = 3; at < numbers.size(); at += 3) {
      corners.push_back({numbers[at], numbers[at + 1], numbers[at + 2]});
      if (!IsFinite(corners.back())) {
        return Invalid("a corner of triangle {} is not finite", facet);
      }
    }
  }
  return corners;
}

// A facet may lie on any number of lines. Words that are none of these end one,
// since a solid's name may hold anything.
bool IsWithinFacet(std::string_view word) {
  constexpr auto kWords = std::to_array<std::string_view>(
      {"facet", "normal", "outer", "loop", "end", "endfacet"});
  return std::ranges::any_of(
             kWords, [&](std::string_view one) { return IsWord(word, one); }) ||
         ParseNumber(word);
}

absl::StatusOr<std::vector<Vec3>> ReadTextCorners(Lines& lines) {
  std::vector<Vec3> corners;
  size_t in_loop = 0;
  for (std::string_view line = lines.Next(); !line.empty();) {
    const std::string_view word = TakeWord(line);
    if (IsWord(word, "vertex")) {
      Vec3& corner = corners.emplace_back();
      for (int axis = 0; axis < 3; ++axis) {
        const std::optional<float> number = TakeNumber(line);
        if (!number) return Invalid("a vertex needs 3 finite numbers");
        corner[axis] = *number;
      }
      ++in_loop;
    } else if (IsWord(word, "endloop") ||
               (IsWord(word, "end") && in_loop > 0)) {
      if (std::exchange(in_loop, 0) != 3)
        return Invalid("a facet needs 3 vertices");
    } else if (!IsWithinFacet(word)) {
      line = {};
    }
    if (line.empty()) line = lines.Next();
  }
  if (in_loop != 0) return Invalid("the file stops within a facet");
  return corners;
}

// Vertices are numbered as they first appear.
Mesh JoinCorners(const std::vector<Vec3>& corners) {
  std::vector<uint32_t> vertex_of = Weld(corners);
  Mesh mesh;
  mesh.triangles.resize(corners.size() / 3);
  for (size_t i = 0; i < corners.size(); ++i) {
    if (vertex_of[i] == i) {
      vertex_of[i] = static_cast<uint32_t>(mesh.positions.size());
      mesh.positions.push_back(corners[i]);
    } else {
      vertex_of[i] = vertex_of[vertex_of[i]];
    }
    mesh.triangles[i / 3][i % 3] = vertex_of[i];
  }
  return mesh;
}

}  // namespace

absl::StatusOr<ModelFile> ReadStl(std::string_view bytes, Reading& reading) {
  const std::string_view name = reading.name();
  absl::StatusOr<std::vector<Vec3>> corners;
  if (IsBinary(bytes)) {
    corners = ReadBinaryCorners(bytes, reading);
    KINEMA_RETURN_IF_ERROR(At(name, corners.status()));
  } else {
    Lines lines(name, bytes);
    corners = ReadTextCorners(lines);
    KINEMA_RETURN_IF_ERROR(At(lines.Where(), corners.status()));
  }
  if (corners->empty()) return Invalid("{}: there are no triangles", name);
  if (corners->size() > kMaxVertices) {
    return TooLarge("{}: there are more than {} corners", name, kMaxVertices);
  }
  KINEMA_RETURN_IF_ERROR(
      At(name, reading.Reserve(corners->size(), 2 * sizeof(Vec3))));
  return ModelFile{.rig = RigOfMesh(name, JoinCorners(*corners))};
}

}  // namespace kinema::formats
