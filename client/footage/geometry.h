// Small vectors, and reading them from the flat arrays of a Frame.

#ifndef KINEMA_CLIENT_FOOTAGE_GEOMETRY_H_
#define KINEMA_CLIENT_FOOTAGE_GEOMETRY_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "glm/glm.hpp"
#include "glm/gtc/quaternion.hpp"
#include "kinema/v1/frame.pb.h"

namespace kinema::footage {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Quat = glm::quat;
using Matrix = glm::mat4;
using Floats = google::protobuf::RepeatedField<float>;

inline constexpr Matrix kIdentity = Matrix(1);
inline constexpr float kFar = std::numeric_limits<float>::infinity();

inline Vec3 Vec3At(const Floats& numbers, size_t index = 0) {
  const float* first = numbers.data() + 3 * index;
  return {first[0], first[1], first[2]};
}
inline Quat QuatAt(const Floats& numbers, size_t index = 0) {
  const float* first = numbers.data() + 4 * index;
  return {first[3], first[0], first[1], first[2]};
}
Matrix MatrixAt(const Floats& numbers, size_t index = 0);

template <typename T>
std::vector<T> Unpacked(const Floats& numbers) {
  std::vector<T> values(numbers.size() / T::length());
  if (!values.empty())
    std::memcpy(&values[0].x, numbers.data(), values.size() * sizeof(T));
  return values;
}

inline Vec3 Point(const Matrix& matrix, Vec3 point) {
  return matrix * Vec4(point, 1);
}
inline Vec3 Direction(const Matrix& matrix, Vec3 way) {
  return matrix * Vec4(way, 0);
}
inline float Largest(Vec3 v) { return std::max({v.x, v.y, v.z}); }

// `fallback` if it has no direction.
inline Vec3 Unit(Vec3 v, Vec3 fallback = {0, 1, 0}) {
  const float length = glm::length(v);
  return length > 1e-18F && length < kFar ? v / length : fallback;
}

// Carries normals, up to a positive factor, even if `matrix` has no inverse.
glm::mat3 NormalMatrix(const Matrix& matrix);
// The identity if there is none.
Matrix InverseOf(const Matrix& matrix);
// The most that it stretches an axis.
float ScaleOf(const Matrix& matrix);
// Orthonormal axes, of which the third is `unit`.
glm::mat3 AxesAbout(Vec3 unit);

// Scales, then turns, then moves.
struct Pose {
  // Drops any shear. A mirror comes out as a negative scale along X.
  static Pose Of(const Matrix& matrix);
  static Pose Of(const v1::NodeFrame& node);
  static Pose Of(const v1::Instances& instances, size_t index);

  Matrix ToMatrix() const;

  Vec3 position = Vec3(0);
  Quat rotation = Quat(1, 0, 0, 0);
  Vec3 scale = Vec3(1);
};

bool HasShear(const Matrix& matrix);
Matrix WorldMatrix(const v1::NodeFrame& node);

struct Box {
  bool empty() const { return min.x > max.x; }
  void Grow(Vec3 point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }
  std::array<Vec3, 8> Corners() const;

  Vec3 min = Vec3(kFar), max = Vec3(-kFar);
};

Box BoxAround(std::span<const Vec3> points);

float ToLinear(float srgb);
float ToSrgb(float linear);
// From sRGB with an optional opacity. An empty one is black.
Vec4 LinearColor(const Floats& srgb);
// From 4 bytes of sRGB and opacity for each.
std::vector<Vec4> LinearColors(const std::string& bytes);
std::array<uint8_t, 4> ColorBytes(Vec4 linear);

}  // namespace kinema::footage

#endif  // KINEMA_CLIENT_FOOTAGE_GEOMETRY_H_
