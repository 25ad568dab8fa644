#include "core/fluid/water/layer.h"

#include <algorithm>
#include <cmath>

#include "core/fluid/looks.h"

namespace kinema::fluid {
namespace {

class LayerSurface final : public WaterSurface {
 public:
  LayerSurface(const Layer& layer, const LayerState& state)
      : layer_(layer), state_(state) {}

  WaterPoint At(Vec2 point) const override {
    const Plan& plan = layer_.plan;
    const Plan::Spot spot = plan.SpotOf(point);
    const float depth = spot.Read(state_.depths);
    if (layer_.is_ripples()) return {depth};
    const Vec2 pitch = plan.pitch();
    const float bed = spot.Read(state_.bed);
    return {
        bed + (depth > Layer::kDry ? depth : 0),
        bed,
        {plan.SpotOf({point.x - pitch.x / 2, point.y}).Read(state_.speeds[0]),
         0,
         plan.SpotOf({point.x, point.y - pitch.y / 2}).Read(state_.speeds[1])}};
  }

 private:
  const Layer& layer_;
  const LayerState& state_;
};

}  // namespace

void LayerState::Fields(FieldVisitor& visit) {
  visit("bed", bed);
  visit("depths", depths);
  visit("speeds_x", speeds[0]);
  visit("speeds_z", speeds[1]);
  visit("displaced", displaced);
  visit("substeps", substeps);
}

float Layer::AreaOf(int column, int row) const {
  const auto share = [](int at, int count) {
    return at == 0 || at + 1 == count ? 0.5F : 1;
  };
  return plan.pitch().x * plan.pitch().y * share(column, plan.columns) *
         share(row, plan.rows);
}

void Layer::AddPieces(int64_t /*step*/, Pieces& pieces) const {
  const std::vector<float> zeros(plan.count());
  pieces.Add(LayerState{zeros, zeros, {zeros, zeros}, zeros});
}

void Layer::Begin(std::span<const float> ground, float /*gravity*/,
                  NodeState& state) const {
  if (is_ripples()) return;
  auto& layer = state.pieces.Mutable<LayerState>();
  for (size_t i = 0; i < ground.size(); ++i) {
    layer.bed[i] = ground[i] == -kInfinity ? -depth : ground[i];
    layer.depths[i] = std::max(-layer.bed[i], 0.0F);
  }
}

bool Layer::IsSound(const NodeView& view) const {
  const auto& layer = view.state.pieces.Get<LayerState>();
  const auto fits = [&](const std::vector<float>& values) {
    return values.size() == plan.count() &&
           std::ranges::all_of(values,
                               [](float x) { return std::isfinite(x); });
  };
  return fits(layer.bed) && fits(layer.depths) && fits(layer.displaced) &&
         std::ranges::all_of(layer.speeds, fits);
}

std::unique_ptr<WaterSurface> Layer::SurfaceOf(const NodeView& view) const {
  return std::make_unique<LayerSurface>(*this,
                                        view.state.pieces.Get<LayerState>());
}

void Layer::Look(const NodeView& view, const LookOptions& /*options*/,
                 Arena& arena, NodeFrame& frame) const {
  // The depths in metres at which it shows fully, and has half of its colour.
  constexpr float kVisibleDepth = 0.004F, kClearDepth = 0.1F;
  const auto& layer = view.state.pieces.Get<LayerState>();
  const Material material =
      WaterMaterialOr(view, {0.1F, 0.4F, 0.65F, 0.9F}, 0.12F);
  const auto positions = arena.Allocate<Vec3>(plan.count());
  const auto colors =
      arena.Allocate<ColorBytes>(is_ripples() ? 0 : plan.count());
  double volume = 0, fastest = 0, highest = 0;
  for (size_t i = 0; i < positions.size(); ++i) {
    const float thickness = layer.depths[i];
    positions[i] = mesh->positions[i] + Vec3{0, layer.bed[i] + thickness, 0};
    highest = std::max<double>(highest, std::abs(thickness));
    if (is_ripples()) continue;
    volume += (thickness - layer.displaced[i]) *
              AreaOf(static_cast<int>(i % plan.columns),
                     static_cast<int>(i / plan.columns));
    const float pace = std::hypot(layer.speeds[0][i], layer.speeds[1][i]);
    fastest = std::max<double>(fastest, pace);
    // White water is that which outruns its own waves.
    const float froude = pace / std::sqrt(9.81F * std::max(thickness, 0.02F));
    colors[i] = Tint(material.color, kClearDepth / (kClearDepth + thickness),
                     std::min((froude - 1) / 3, 0.6F));
    colors[i][3] = static_cast<uint8_t>(
        colors[i][3] *
        std::fmin(std::fmax(thickness / kVisibleDepth, 0.0F), 1.0F));
  }
  if (is_ripples()) {
    frame.signals.push_back({"max_amplitude", highest});
  } else {
    frame.signals.push_back({"volume", volume});
    frame.signals.push_back({"max_speed", fastest});
  }
  frame.signals.push_back({"substeps", layer.substeps});
  Draw(view, material, positions, colors, arena, frame);
}

}  // namespace kinema::fluid
