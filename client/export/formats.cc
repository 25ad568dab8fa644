#include "client/export/formats.h"

#include <algorithm>
#include <array>

namespace kinema::exporting {

absl::StatusOr<Format> FormatOf(const footage::OutputName& output) {
  static constexpr auto kFormats = std::to_array<Format>({
      {".glb", OpenGltf},
      {".gltf", OpenGltf},
      {".usda", OpenUsd},
      {".usd", OpenUsd},
      {.suffix = ".pvd", .open = OpenVtkSeries, .is_data = true},
      {.suffix = ".vtp",
       .open = OpenVtkStills,
       .is_still = true,
       .is_data = true},
      {.suffix = ".vtk",
       .open = OpenVtkStills,
       .is_still = true,
       .is_data = true},
      {.suffix = ".obj", .open = OpenObj, .is_still = true},
      {.suffix = ".ply", .open = OpenPly, .is_still = true},
      {.suffix = ".bvh", .open = OpenBvh, .is_data = true},
      {.suffix = ".csv", .open = OpenCsv, .is_data = true},
  });
  const auto* format =
      std::ranges::find(kFormats, output.suffix(), &Format::suffix);
  if (format == kFormats.end()) {
    std::string known;
    for (const Format& other : kFormats)
      known += fmt::format(" {}", other.suffix);
    return absl::InvalidArgumentError(fmt::format(
        "-o must end in one of{}{}", known,
        output.suffix().starts_with(".usd")
            ? "; usdcat and usdzip make USD's other kinds from .usda"
            : ""));
  }
  if (output.is_numbered() && !format->is_still) {
    return absl::InvalidArgumentError(fmt::format(
        "a {} file holds all the frames, so its name takes no number",
        format->suffix));
  }
  return *format;
}

}  // namespace kinema::exporting
