#include "core/deform/patch.h"

#include <algorithm>

namespace kinema::deform {
namespace {

// The cubic B-spline that is centred on 0.
float Bump(float distance) {
  distance = std::abs(distance);
  return distance >= 2
             ? 0
             : CubicWeights(distance -
                            std::floor(distance))[distance < 1 ? 1 : 0];
}

}  // namespace

Points Patch::Sample(const Points& points) const {
  std::array<std::vector<RowWeights>, 2> rows;
  for (int axis = 0; axis < 2; ++axis) {
    rows[axis].resize(samples[axis]);
    for (int i = 0; i < samples[axis]; ++i)
      WeighRow(basis, counts[axis],
               static_cast<float>(i) / static_cast<float>(samples[axis] - 1),
               rows[axis][i]);
  }
  Points surface(rows[0].size() * rows[1].size());
  ForEachIndex(rows[1].size(), 16, [&](size_t row) {
    const RowWeights& v = rows[1][row];
    Points line(counts[0]);
    for (int j = 0; j < v.count; ++j) {
      for (int i = 0; i < counts[0]; ++i)
        line[i] += points[(v.first + j) * counts[0] + i] * v.weights[j];
    }
    Vec3* out = &surface[row * samples[0]];
    for (const RowWeights& u : rows[0]) {
      for (int i = 0; i < u.count; ++i)
        *out += line[u.first + i] * u.weights[i];
      ++out;
    }
  });
  return surface;
}

Mesh Patch::RestMesh() const {
  Mesh mesh = MakeGrid({1, 1}, samples[0], samples[1]);
  mesh.positions = Sample(controls.rest);
  mesh.normals.clear();
  return mesh;
}

void Patch::AddDetail(const Detail& detail, Vec3 offset, const Points& coarser,
                      Points& surface) const {
  std::array<float, 2> pitch = {}, middle = {};
  std::array<int, 2> low = {}, high = {}, nearest = {};
  for (int axis = 0; axis < 2; ++axis) {
    pitch[axis] = static_cast<float>(samples[axis] - 1) /
                  static_cast<float>((counts[axis] - 1) << detail.level);
    middle[axis] = pitch[axis] * static_cast<float>(detail.point[axis]);
    nearest[axis] = static_cast<int>(std::lround(middle[axis]));
    low[axis] = std::max(static_cast<int>(middle[axis] - 2 * pitch[axis]), 0);
    high[axis] = std::min(static_cast<int>(middle[axis] + 2 * pitch[axis]),
                          samples[axis] - 1);
  }
  const auto near = [&](int i, int j) {
    return coarser[std::clamp(nearest[1] + j, 0, samples[1] - 1) * samples[0] +
                   std::clamp(nearest[0] + i, 0, samples[0] - 1)];
  };
  const Vec3 across = Normalized(near(1, 0) - near(-1, 0), {1, 0, 0});
  const Vec3 normal = Normalized(Cross(near(0, 1) - near(0, -1), across));
  // Scaled so that the surface itself moves by the offset there.
  const Vec3 move =
      Affine{across, normal, Cross(across, normal)}.Vector(offset) /
      (Bump(0) * Bump(0));
  for (int j = low[1]; j <= high[1]; ++j) {
    for (int i = low[0]; i <= high[0]; ++i)
      surface[j * samples[0] + i] +=
          move * (Bump((static_cast<float>(i) - middle[0]) / pitch[0]) *
                  Bump((static_cast<float>(j) - middle[1]) / pitch[1]));
  }
}

Form Patch::Make(const Inputs& inputs) const {
  Points surface = Sample(controls.Posed(inputs)), coarser;
  int level = 0;
  for (const Detail& detail : details) {
    if (std::exchange(level, detail.level) != detail.level) coarser = surface;
    AddDetail(detail, inputs[detail.offset], coarser, surface);
  }
  return {std::move(surface)};
}

}  // namespace kinema::deform
