#include "core/deform/polyline.h"

#include <utility>

#include "core/geometry/shape.h"

namespace kinema::deform {
namespace {

// At each corner, half-way between the segments that meet there.
Points CornerTangents(const Points& line) {
  Points tangents(line.size());
  for (size_t i = 0; i + 1 < line.size(); ++i) {
    const Vec3 way = Normalized(line[i + 1] - line[i], {});
    tangents[i] = Normalized(tangents[i] + way, Normalized(way));
    tangents[i + 1] = Normalized(way);
  }
  return tangents;
}

}  // namespace

Polyline::Polyline(ControlPoints controls, Slot<float> radius,
                   std::span<const Vec3> vertices)
    : controls_(std::move(controls)), radius_(radius), ties_(vertices.size()) {
  const Points& line = controls_.rest;
  const Points tangents = CornerTangents(line);
  ForEachIndex(vertices.size(), kPointsInChunk, [&](size_t vertex) {
    Tie& tie = ties_[vertex];
    tie.distance = kInfinity;
    float best = kInfinity;
    for (uint32_t i = 0; i + 1 < line.size(); ++i) {
      const float after = Dot(vertices[vertex] - line[i], tangents[i]);
      const float before = Dot(line[i + 1] - vertices[vertex], tangents[i + 1]);
      const float distance =
          ProximityToSegment(line[i], line[i + 1], 0, vertices[vertex])
              .distance;
      // Round a corner two segments are as near, and the planes decide.
      const float rank = distance - 1e-3F * std::min({after, before, 0.0F});
      if (!(rank < best)) continue;
      best = rank;
      const float past = std::max(after, 0.0F),
                  all = past + std::max(before, 0.0F);
      tie = {i, all > 0 ? past / all : 0.5F, distance};
    }
  });
}

void Polyline::Apply(const Inputs& inputs, Points& points) const {
  const Points& rest = controls_.rest;
  const Points posed = controls_.Posed(inputs);
  if (posed == rest) return;
  const Points was = CornerTangents(rest), is = CornerTangents(posed);
  // Each turn goes on from the one before, so that none twists.
  std::vector<Quat> turns(rest.size());
  Quat turn;
  for (size_t i = 0; i < rest.size(); ++i)
    turns[i] = turn =
        Normalized(RotationBetween(Rotate(turn, was[i]), is[i]) * turn);
  const float radius = radius_ ? inputs[radius_] : kInfinity;
  ForEachIndex(points.size(), kPointsInChunk, [&](size_t vertex) {
    const auto [i, share, distance] = ties_[vertex];
    const Quat blend =
        Normalized(turns[i] * (1 - share) + turns[i + 1] * share);
    const Vec3 moved =
        Lerp(posed[i], posed[i + 1], share) +
        Rotate(blend, points[vertex] - Lerp(rest[i], rest[i + 1], share));
    points[vertex] =
        Lerp(points[vertex], moved, SmoothStep(2 - 2 * distance / radius));
  });
}

}  // namespace kinema::deform
