#include <algorithm>
#include <utility>

#include "core/base/status.h"
#include "core/deform/morph/morphs.h"

namespace kinema::deform {
namespace {

// How far along a list of ascending numbers `value` is: an index, and a share
// of the way to the next.
std::pair<size_t, float> PlaceAmong(std::span<const float> ascending,
                                    float value) {
  const size_t i =
      std::clamp<size_t>(
          std::ranges::upper_bound(ascending, value) - ascending.begin(), 1,
          ascending.size() - 1) -
      1;
  const float width = ascending[i + 1] - ascending[i];
  return {i, width > 0 ? std::clamp((value - ascending[i]) / width, 0.0F, 1.0F)
                       : 0};
}

std::vector<float> SharesAlong(const Points& curve) {
  std::vector<float> shares = {0};
  for (size_t i = 1; i < curve.size(); ++i)
    shares.push_back(shares.back() + Distance(curve[i - 1], curve[i]));
  const float whole = std::max(shares.back(), 1e-30F);
  for (float& share : shares) share /= whole;
  return shares;
}

Vec3 Along(const Points& curve, std::pair<size_t, float> place) {
  return Lerp(curve[place.first], curve[place.first + 1], place.second);
}

// Catmull and Rom's spline, evenly in time.
Vec3 Through(const Points& stops, float amount) {
  const auto last = static_cast<int>(stops.size()) - 1;
  const float along = std::clamp(amount, 0.0F, 1.0F) * static_cast<float>(last);
  const int i = std::min(static_cast<int>(along), last - 1);
  const float t = along - static_cast<float>(i);
  const auto slope = [&](int k) {
    const int low = std::max(k - 1, 0), high = std::min(k + 1, last);
    return (stops[high] - stops[low]) / static_cast<float>(high - low);
  };
  return Lerp(stops[i], stops[i + 1], t * t * (3 - 2 * t)) +
         (slope(i) * (1 - t) - slope(i + 1) * t) * (t * (1 - t));
}

struct CurveMorph final : Deformer {
  struct Spot {
    // On the first curve, and among the moving points.
    std::pair<size_t, float> source, between;
    Vec3 target;
  };

  void Apply(const Inputs& inputs, Points& points) const override {
    const float share = inputs[amount];
    // How far each moving point's path is from a straight one.
    Points detours;
    for (size_t i = 0; i < moving.size(); ++i) {
      Points stops = {Along(points, anchors[i].source)};
      for (const Slot<Vec3> via : moving[i].via) stops.push_back(inputs[via]);
      stops.push_back(anchors[i].target);
      detours.push_back(
          Through(stops, share) -
          Lerp(stops.front(), stops.back(), std::clamp(share, 0.0F, 1.0F)));
    }
    Points moved;
    for (const auto& [source, between, target] : spots)
      moved.push_back(
          Lerp(Along(points, source), target, share) +
          Along(detours, {between.first, SmoothStep(between.second)}));
    points = std::move(moved);
  }

  Slot<float> amount;
  std::vector<MovingPoint> moving;
  std::vector<Spot> spots, anchors;
};

}  // namespace

DeformerOr BindCurveMorph(const MorphPlan& plan,
                          std::vector<MovingPoint> moving, Rest& rest) {
  constexpr int kLeastSpans = 64;
  const Points &start = rest.mesh.positions, &end = plan.target.positions;
  if (rest.mesh.curve_sizes.size() != 1 ||
      plan.target.curve_sizes.size() != 1 || start.size() < 2 || end.size() < 2)
    return Invalid(
        "turns one curve into one curve, or a surface into a surface");
  if (moving.empty() || moving.front().from > 0 || moving.front().to > 0)
    moving.insert(moving.begin(), {0, 0});
  if (moving.back().from < 1 || moving.back().to < 1) moving.push_back({1, 1});
  std::vector<float> froms, tos;
  for (const MovingPoint& point : moving) {
    if (!froms.empty() &&
        (point.from <= froms.back() || point.to <= tos.back()))
      return InField("moving_points",
                     Invalid("must ascend along both curves, which start "
                             "together and end together"));
    froms.push_back(point.from);
    tos.push_back(point.to);
  }
  const std::vector<float> own = SharesAlong(start), other = SharesAlong(end);
  const auto carried = [](std::span<const float> a, std::span<const float> b,
                          float value) {
    const auto [i, share] = PlaceAmong(a, value);
    return Lerp(b[i], b[i + 1], share);
  };
  // The corners of both, so that each end is exact.
  std::vector<float> shares = own;
  for (const float share : other) shares.push_back(carried(tos, froms, share));
  shares.insert(shares.end(), froms.begin(), froms.end());
  for (int i = 1; i < kLeastSpans; ++i)
    shares.push_back(static_cast<float>(i) / kLeastSpans);
  std::ranges::sort(shares);
  shares.erase(std::ranges::unique(
                   shares, [](float a, float b) { return b - a < 1e-6F; })
                   .begin(),
               shares.end());

  auto morph = std::make_shared<CurveMorph>();
  const auto spot_at = [&](float share) {
    return CurveMorph::Spot{
        PlaceAmong(own, share), PlaceAmong(froms, share),
        Along(end, PlaceAmong(other, carried(froms, tos, share)))};
  };
  std::ranges::transform(shares, std::back_inserter(morph->spots), spot_at);
  std::ranges::transform(froms, std::back_inserter(morph->anchors), spot_at);
  morph->amount = plan.amount;
  morph->moving = std::move(moving);
  Mesh mesh = {.curve_sizes = {static_cast<uint32_t>(shares.size())}};
  for (const CurveMorph::Spot& spot : morph->spots)
    mesh.positions.push_back(Along(start, spot.source));
  rest = {std::move(mesh)};
  return morph;
}

}  // namespace kinema::deform
