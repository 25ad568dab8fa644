#include "core/deform/image/picture.h"

#include <algorithm>

#include "core/world/look.h"

namespace kinema::deform {
namespace {

// Corners are in pixels, of `canvas` and of `image`.
void DrawTriangle(const std::array<Vec3, 3>& at, const Affine& sources,
                  const Pixels& image, Pixels& canvas) {
  constexpr float kSlack = 1e-4F;
  const float area = Cross(at[1] - at[0], at[2] - at[0]).z;
  if (!(std::abs(area) > 1e-12F && std::abs(area) < kInfinity)) return;
  const Bounds box = BoundsOf(at);
  const auto first = [](float place, int count) {
    return static_cast<int>(
        std::clamp(std::ceil(place - 0.5F), 0.0F, static_cast<float>(count)));
  };
  for (int y = first(box.min.y - kSlack, canvas.height);
       y < first(box.max.y + kSlack, canvas.height); ++y) {
    for (int x = first(box.min.x - kSlack, canvas.width);
         x < first(box.max.x + kSlack, canvas.width); ++x) {
      const Vec3 point = {static_cast<float>(x) + 0.5F,
                          static_cast<float>(y) + 0.5F, 0};
      const Vec3 weights = Vec3{Cross(at[1] - point, at[2] - point).z,
                                Cross(at[2] - point, at[0] - point).z,
                                Cross(at[0] - point, at[1] - point).z} /
                           area;
      if (std::min({weights.x, weights.y, weights.z}) < -kSlack) continue;
      const Vec3 source = sources.Vector(weights);
      canvas.at(x, y) = image.Sample(source.x, source.y);
    }
  }
}

}  // namespace

Mesh PictureSheet(Vec2 size, const Pixels& pixels) {
  constexpr int kPixelsInSpan = 4;
  Mesh sheet = MakeGrid(size, pixels.width / kPixelsInSpan + 2,
                        pixels.height / kPixelsInSpan + 2);
  for (Vec3& point : sheet.positions) point = {point.x, -point.z, 0};
  sheet.normals.clear();
  return sheet;
}

Pixels Picture::Warped(const Pixels& image, const Inputs& inputs) const {
  Points moved = sheet.positions;
  stack.Apply(inputs, moved);
  if (moved == sheet.positions) return image;
  const auto in_pixels = [&](Vec3 point) {
    return Vec3{(point.x / size.x + 0.5F) * static_cast<float>(image.width),
                (0.5F - point.y / size.y) * static_cast<float>(image.height),
                0};
  };
  Pixels canvas(image.width, image.height);
  for (const auto [a, b, c] : sheet.triangles) {
    DrawTriangle(
        {in_pixels(moved[a]), in_pixels(moved[b]), in_pixels(moved[c])},
        {in_pixels(sheet.positions[a]), in_pixels(sheet.positions[b]),
         in_pixels(sheet.positions[c])},
        image, canvas);
  }
  return canvas;
}

void Picture::Look(const NodeView& view, const LookOptions& /*options*/,
                   Arena& arena, NodeFrame& frame) const {
  const Inputs inputs = InputsOf(view);
  const Pixels shown =
      Warped(morph ? morph->Between(pixels, inputs) : pixels, inputs);
  const std::span<ColorBytes> bytes =
      arena.Allocate<ColorBytes>(shown.all.size());
  ForEachIndex(bytes.size(), kPointsInChunk,
               [&](size_t i) { bytes[i] = BytesOf(shown.all[i]); });
  frame.drawables.push_back(
      {.kind = ImageDrawable{shown.width, shown.height, size, bytes},
       .instances = LookAtCopies(view, arena)});
}

}  // namespace kinema::deform
