#include "client/render/framing.h"

#include <algorithm>

#include "fmt/core.h"

namespace kinema::render {
namespace {

using footage::Box;
using footage::Form;

// Without the few strays that would leave the rest tiny.
Box BoxOfMost(const footage::Piece& piece) {
  constexpr size_t kSamples = 2048;
  const std::vector<Vec3>& points = piece.vertices().positions;
  const size_t count = std::min(points.size(), kSamples), strays = count / 100;
  Box box;
  std::vector<float> values(count);
  for (int axis = 0; axis < 3; ++axis) {
    for (size_t i = 0; i < count; ++i)
      values[i] = points[i * points.size() / count][axis];
    std::ranges::sort(values);
    const float low = values[strays], high = values[count - 1 - strays];
    box.min[axis] =
        std::max(values.front(), low - (high - low) / 2) - piece.RadiusOf(0);
    box.max[axis] =
        std::min(values.back(), high + (high - low) / 2) + piece.RadiusOf(0);
  }
  return box;
}

// The vertices that reach farthest in each of 26 directions.
std::vector<Vec3> Extremes(std::span<const Vec3> points, float margin) {
  constexpr size_t kMostTried = 4096;
  const size_t stride = points.size() / kMostTried + 1;
  std::vector<Vec3> extremes;
  for (int i = 0; i < 27; ++i) {
    const Vec3 way = Unit(Vec3(glm::ivec3(i % 3, i / 3 % 3, i / 9) - 1));
    Vec3 best = points[0];
    for (size_t k = 0; k < points.size(); k += stride) {
      if (dot(points[k] - best, way) > 0) best = points[k];
    }
    extremes.push_back(best + way * margin);
  }
  return extremes;
}

std::vector<Vec3> OutlineOf(const footage::Piece& piece) {
  if (piece.form == Form::kSurface || piece.form == Form::kCurves)
    return Extremes(piece.vertices().positions, piece.radius);
  const auto half = [&] {
    return footage::Vec3At(piece.drawable().volume().size()) / 2.0F;
  };
  const std::array<Vec3, 8> corners =
      (piece.form == Form::kPoints ? BoxOfMost(piece) : Box{-half(), half()})
          .Corners();
  return {corners.begin(), corners.end()};
}

}  // namespace

absl::StatusOr<std::optional<View>> ViewThrough(const v1::Frame& frame,
                                                const std::string& camera) {
  std::string names;
  for (const v1::NodeFrame& node : frame.nodes()) {
    const v1::CameraDrawable* lens = footage::CameraOf(node);
    if (lens == nullptr) continue;
    names += fmt::format("{}\"{}\"", names.empty() ? "" : ", ", node.name());
    if (camera.empty() ? node.id() != frame.camera() : node.name() != camera)
      continue;
    const Matrix pose = footage::WorldMatrix(node);
    const Vec3 forward = Unit(pose[2], {0, 0, 1});
    const Vec3 left =
        Unit(cross(Vec3(pose[1]), forward), footage::AxesAbout(forward)[0]);
    return View{{pose[3], glm::quat_cast(
                              glm::mat3(left, cross(forward, left), forward))},
                lens->field_of_view_degrees(),
                lens->aspect(),
                lens->near(),
                lens->far()};
  }
  if (camera.empty()) return std::nullopt;
  return absl::NotFoundError(fmt::format(
      "there is no camera named \"{}\" at step {}; the scene has {}", camera,
      frame.step(), names.empty() ? "none" : names));
}

View ViewFrom(Vec3 eye, Vec3 target) {
  const Vec3 forward = Unit(target - eye, {0, 0, -1});
  const Vec3 left = Unit(cross(Vec3(0, 1, 0), forward), {-1, 0, 0});
  return {.pose = {eye, glm::quat_cast(
                            glm::mat3(left, cross(forward, left), forward))}};
}

void Framing::See(const v1::Frame& frame,
                  std::span<const footage::Piece> pieces) {
  // Beyond this many, a piece's copies count as one box.
  constexpr size_t kMostBoxes = 64;
  for (const v1::NodeFrame& node : frame.nodes())
    origins_.Grow(footage::Vec3At(node.position()));
  for (const footage::Piece& piece : pieces) {
    if (piece.form == Form::kPlane) continue;
    const std::vector<Vec3> corners = OutlineOf(piece);
    std::vector<Vec3> placed;
    for (const footage::Placement& placement : piece.placements) {
      for (const Vec3 corner : corners)
        placed.push_back(footage::Point(placement.matrix, corner));
    }
    if (piece.placements.size() > kMostBoxes) {
      const std::array<Vec3, 8> all = footage::BoxAround(placed).Corners();
      placed.assign(all.begin(), all.end());
    }
    std::ranges::copy_if(placed, std::back_inserter(points_),
                         [](Vec3 point) { return dot(point, point) < 1e30F; });
  }
}

std::vector<Vec3> Framing::Outline() const {
  Box box = points_.empty() ? origins_ : footage::BoxAround(points_);
  if (!points_.empty() && box.min != box.max) return points_;
  if (box.empty()) box.Grow(Vec3(0));
  const std::array<Vec3, 8> corners =
      Box{box.min - 0.5F, box.max + 0.5F}.Corners();
  return {corners.begin(), corners.end()};
}

Box Framing::bounds() const { return footage::BoxAround(Outline()); }

View Framing::Choose(float azimuth_degrees, float elevation_degrees,
                     float aspect) const {
  constexpr float kFill = 0.85F;
  const float azimuth = glm::radians(azimuth_degrees);
  const float elevation =
      glm::radians(std::clamp(elevation_degrees, -89.9F, 89.9F));
  View view =
      ViewFrom({std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
                std::cos(azimuth) * std::cos(elevation)},
               Vec3(0));
  const Vec2 slope = Vec2(aspect, 1) * kFill *
                     std::tan(glm::radians(view.field_of_view_degrees / 2));
  // Slide each pair of the frustum's sides in until both touch; the eye is
  // where they meet.
  Vec2 high(-kFar), low(-kFar);
  for (const Vec3 point : Outline()) {
    const Vec3 seen = conjugate(view.pose.rotation) * point;
    high = max(high, Vec2(seen) - slope * seen.z);
    low = max(low, -Vec2(seen) - slope * seen.z);
  }
  const Vec2 depth = -(high + low) / (2.0F * slope);
  view.pose.position = view.pose.rotation *
                       Vec3((high - low) / 2.0F, std::min(depth.x, depth.y));
  return view;
}

}  // namespace kinema::render
