#include "client/export/job.h"

#include <algorithm>

#include "absl/strings/ascii.h"

namespace kinema::exporting {

void Job::WarnOfCamerasAndLights(const v1::Frame& frame) {
  for (const v1::NodeFrame& node : frame.nodes()) {
    if (footage::CameraOf(node) != nullptr || footage::LightOf(node) != nullptr)
      Warn("cameras and lights are left out; glTF and USD keep them",
           node.name());
  }
}

std::vector<std::string> Job::Warnings() const {
  constexpr size_t kMostNamed = 4;
  std::vector<std::string> warnings;
  for (const auto& [loss, nodes] : losses_) {
    std::string names;
    auto name = nodes.begin();
    for (size_t i = 0; i < std::min(nodes.size(), kMostNamed); ++i)
      names += (i == 0 ? "" : ", ") + *name++;
    if (nodes.size() > kMostNamed)
      names += fmt::format(" and {} more", nodes.size() - kMostNamed);
    warnings.push_back(fmt::format("{}: {}", names, loss));
  }
  return warnings;
}

std::vector<Piece> Job::Flatten(footage::Flattener& flattener,
                                const Snapshot& snapshot) {
  std::vector<Piece> pieces = flattener.Flatten(snapshot);
  for (const Piece& piece : pieces) {
    if (piece.drawable().shape().kind() == v1::SHAPE_KIND_PLANE)
      Warn(fmt::format("an endless plane is cut to a square of {:g} m",
                       kPlaneSize),
           piece.node->name());
  }
  return pieces;
}

std::string Job::TextureFile(const Snapshot& snapshot, uint64_t image) {
  std::string& name = textures_[image];
  if (!name.empty()) return name;
  const footage::Image& file = *snapshot.images.at(image);
  name = fmt::format("{}_textures/{}.{}", OneWord(output_.stem()),
                     textures_.size(),
                     file.media_type() == "image/png" ? "png" : "jpg");
  staging_.Write(name, file.data());
  return name;
}

std::string Identifiers::Take(const std::string& wish) {
  constexpr size_t kLongest = 120;
  std::string stem = wish.substr(0, kLongest);
  std::ranges::replace_if(
      stem, [](char c) { return !absl::ascii_isalnum(c); }, '_');
  if (stem.empty() || absl::ascii_isdigit(stem[0])) stem.insert(0, "_");
  // Some file systems take no notice of case.
  int& uses = uses_[absl::AsciiStrToLower(stem)];
  if (++uses == 1) return stem;
  while (
      !uses_.emplace(absl::AsciiStrToLower(fmt::format("{}_{}", stem, uses)), 1)
           .second)
    ++uses;
  return fmt::format("{}_{}", stem, uses);
}

std::string OneWord(std::string text) {
  std::ranges::replace_if(
      text,
      [](char c) {
        return absl::ascii_isspace(c) || absl::ascii_iscntrl(c) ||
               std::string_view("/\\#@{}").find(c) != std::string_view::npos;
      },
      '_');
  return text.empty() ? "_" : text;
}

}  // namespace kinema::exporting
