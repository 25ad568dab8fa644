#include "tests/core/figure/figures.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/str_replace.h"
#include "core/base/status.h"

namespace kinema::test {

absl::StatusOr<TestWorld> Figures(const std::string& nodes,
                                  TestWorld::Files files) {
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator("examples/assets")) {
    const std::string name =
        entry.path().lexically_relative("examples/assets").string();
    if (entry.is_regular_file() && nodes.find(name) != std::string::npos)
      files[name] = ReadFile(entry.path()).value_or("");
  }
  return TestWorld::FromText("nodes: [" + nodes + "]", files);
}

std::vector<Vec3> SkinOf(TestWorld& scene, std::string_view node) {
  const std::span<const Vec3> points =
      std::get<SkeletonDrawable>(
          scene.Look(node, {.vertices = true}).drawables.at(0).kind)
          .vertices.positions;
  return {points.begin(), points.end()};
}

float MorphWeight(TestWorld& scene, std::string_view node,
                  std::string_view morph) {
  const SkeletonDrawable drawn =
      std::get<SkeletonDrawable>(scene.Look(node).drawables.at(0).kind);
  const std::vector<float> weights(drawn.morph_weights.begin(),
                                   drawn.morph_weights.end());
  return weights.at(std::ranges::find(drawn.rig->morph_names, morph) -
                    drawn.rig->morph_names.begin());
}

std::string SkeletonNamed(const std::vector<std::string>& names,
                          const std::string& left, const std::string& right,
                          float leg) {
  std::string joints = fmt::format(
      "{{name: '{0}', offset: [0, {3}, 0]}}, {{name: '{1}', parent: '{0}', "
      "offset: [0, 0.3, 0]}}, {{name: '{2}', parent: '{1}', offset: [0, 0.25, "
      "0]}}",
      names[0], names[1], names[2], 2 * leg + 0.1F);
  for (const float out : {1.0F, -1.0F}) {
    const std::array<Vec3, 6> offsets = {{{0.09F, -0.02F, 0},
                                          {0, -leg, 0},
                                          {0, -leg, 0},
                                          {0.18F, 0.15F, 0},
                                          {0.2F, -0.2F, 0},
                                          {0.18F, -0.18F, 0}}};
    const auto name = [&](size_t i) {
      return absl::StrReplaceAll(names[i], {{"$", out > 0 ? left : right}});
    };
    for (size_t i = 0; i < offsets.size(); ++i)
      joints += fmt::format(
          ", {{name: '{}', parent: '{}', offset: [{}, {}, 0]}}", name(3 + i),
          name(i % 3 == 0 ? i / 3 : 2 + i), out * offsets[i].x, offsets[i].y);
  }
  return "skeleton: {joints: [" + joints + "]}";
}

}  // namespace kinema::test
