#include "client/footage/geometry.h"

#include <algorithm>
#include <cmath>

namespace kinema::footage {

Matrix MatrixAt(const Floats& numbers, size_t index) {
  const auto column = [&](size_t i) {
    return Vec4(Vec3At(numbers, 4 * index + i), i == 3 ? 1 : 0);
  };
  return {column(0), column(1), column(2), column(3)};
}

glm::mat3 NormalMatrix(const Matrix& matrix) {
  const float size = std::max(ScaleOf(matrix), 1e-18F);
  const Vec3 x = matrix[0] / size, y = matrix[1] / size, z = matrix[2] / size;
  const glm::mat3 cofactors = {cross(y, z), cross(z, x), cross(x, y)};
  return dot(x, cofactors[0]) < 0 ? -cofactors : cofactors;
}

Matrix InverseOf(const Matrix& matrix) {
  const glm::dmat4 exact(matrix);
  return std::abs(determinant(exact)) > 1e-36 ? Matrix(inverse(exact))
                                              : kIdentity;
}

float ScaleOf(const Matrix& matrix) {
  return std::max({length(matrix[0]), length(matrix[1]), length(matrix[2])});
}

// Duff et al., "Building an Orthonormal Basis, Revisited", 2017.
glm::mat3 AxesAbout(Vec3 unit) {
  const float sign = std::copysign(1.0F, unit.z);
  const float a = -1 / (sign + unit.z), b = unit.x * unit.y * a;
  return {Vec3(1 + sign * unit.x * unit.x * a, sign * b, -sign * unit.x),
          Vec3(b, sign + unit.y * unit.y * a, -unit.y), unit};
}

Pose Pose::Of(const Matrix& matrix) {
  const glm::mat3 axes(matrix);
  Pose pose = {.position = matrix[3],
               .scale = {length(axes[0]), length(axes[1]), length(axes[2])}};
  const float hand = determinant(glm::dmat3(axes)) < 0 ? -1 : 1;
  pose.scale.x *= hand;
  // An axis that is scaled to nothing takes its direction from the others.
  const Vec3 x = Unit(axes[0] * hand, Unit(cross(axes[1], axes[2]), {1, 0, 0}));
  const Vec3 y = Unit(axes[1] - x * dot(x, axes[1]),
                      Unit(cross(axes[2], x), AxesAbout(x)[0]));
  if (Largest(abs(pose.scale)) > 0)
    pose.rotation = normalize(glm::quat_cast(glm::mat3(x, y, cross(x, y))));
  return pose;
}

Pose Pose::Of(const v1::NodeFrame& node) {
  return {Vec3At(node.position()), QuatAt(node.rotation()),
          node.scale().empty() ? Vec3(1) : Vec3At(node.scale())};
}

Pose Pose::Of(const v1::Instances& instances, size_t index) {
  return {
      Vec3At(instances.positions(), index),
      QuatAt(instances.rotations(), index),
      instances.scales().empty() ? Vec3(1) : Vec3At(instances.scales(), index)};
}

Matrix Pose::ToMatrix() const {
  const glm::mat3 axes = glm::mat3_cast(rotation);
  return {Vec4(axes[0] * scale.x, 0), Vec4(axes[1] * scale.y, 0),
          Vec4(axes[2] * scale.z, 0), Vec4(position, 1)};
}

bool HasShear(const Matrix& matrix) {
  const Matrix plain = Pose::Of(matrix).ToMatrix();
  return ScaleOf(matrix - plain) > 1e-3F * ScaleOf(matrix);
}

Matrix WorldMatrix(const v1::NodeFrame& node) {
  return node.matrix().empty() ? Pose::Of(node).ToMatrix()
                               : MatrixAt(node.matrix());
}

std::array<Vec3, 8> Box::Corners() const {
  std::array<Vec3, 8> corners;
  for (int i = 0; i < 8; ++i)
    corners[i] = mix(min, max, glm::bvec3(i & 1, i & 2, i & 4));
  return corners;
}

Box BoxAround(std::span<const Vec3> points) {
  Box box;
  for (const Vec3 point : points) box.Grow(point);
  return box;
}

float ToLinear(float srgb) {
  return srgb <= 0.04045F ? srgb / 12.92F
                          : std::pow((srgb + 0.055F) / 1.055F, 2.4F);
}

float ToSrgb(float linear) {
  return linear <= 0.0031308F ? linear * 12.92F
                              : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

Vec4 LinearColor(const Floats& srgb) {
  Vec4 color = {0, 0, 0, 1};
  for (int i = 0; i < std::min(srgb.size(), 4); ++i)
    color[i] = i == 3 ? srgb[i] : ToLinear(srgb[i]);
  return color;
}

std::vector<Vec4> LinearColors(const std::string& bytes) {
  static const auto table = [] {
    std::array<float, 256> linear;
    for (int i = 0; i < 256; ++i)
      linear[i] = ToLinear(static_cast<float>(i) / 255);
    return linear;
  }();
  std::vector<Vec4> colors(bytes.size() / 4);
  const auto* byte = reinterpret_cast<const uint8_t*>(bytes.data());
  for (Vec4& color : colors) {
    color = {table[byte[0]], table[byte[1]], table[byte[2]],
             static_cast<float>(byte[3]) / 255};
    byte += 4;
  }
  return colors;
}

std::array<uint8_t, 4> ColorBytes(Vec4 linear) {
  const auto byte = [](float share) {
    return static_cast<uint8_t>(
        std::lround(255 * std::fmin(std::fmax(share, 0.0F), 1.0F)));
  };
  return {byte(ToSrgb(linear.r)), byte(ToSrgb(linear.g)),
          byte(ToSrgb(linear.b)), byte(linear.a)};
}

}  // namespace kinema::footage
