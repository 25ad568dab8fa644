#include "core/nature/function_system.h"

#include "core/base/parallel.h"

namespace kinema::nature {

Affine FunctionSystem::Map::At(const PropertyValues& values) const {
  return ToAffine(
             {values.Get(position), values.Get(rotation), values.Get(scale)}) *
         Affine{values.Get(axes[0]), values.Get(axes[1]), values.Get(axes[2])};
}

void FunctionSystem::Look(const NodeView& view, const LookOptions& /*options*/,
                          Arena& arena, NodeFrame& frame) const {
  // Each run starts with enough of the choices before it to forget where it
  // began.
  constexpr size_t kRun = 8192, kRunUp = 256;
  constexpr float kColorShare = 0.4F;
  const PropertyValues& values = view.state.properties;
  std::vector<Affine> posed;
  std::vector<Color> tints;
  for (const Map& map : maps) {
    posed.push_back(map.At(values));
    if (map.color) tints.push_back(values.Get(map.color));
  }
  const size_t count = choices.size();
  const std::span<Vec3> positions = arena.Allocate<Vec3>(count);
  const std::span<ColorBytes> colors =
      arena.Allocate<ColorBytes>(tints.empty() ? 0 : count);
  ParallelFor(count, kRun, [&](size_t begin, size_t end) {
    Vec3 point;
    Color color;
    const auto advance = [&](size_t i) {
      point = posed[choices[i]].Point(point);
      if (!(Length(point) < kLargestNumber)) point = {};
      if (!tints.empty()) color = Lerp(color, tints[choices[i]], kColorShare);
    };
    for (size_t i = kRunUp; i > 0; --i)
      advance((begin + count * kRunUp - i) % count);
    for (size_t i = begin; i < end; ++i) {
      advance(i);
      positions[i] = view.state.world.Point(point);
      if (!tints.empty()) colors[i] = ToBytes(color);
    }
  });
  const std::span<float> radii = arena.Allocate<float>(1);
  radii[0] = values.Get(radius);
  frame.drawables.push_back(
      {PointsDrawable{positions, radii, colors},
       view.node.material ? view.node.material->At(values) : Material()});
}

}  // namespace kinema::nature
