#include "core/fluid/liquid/liquid.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "core/fluid/liquid/surfacing.h"
#include "core/fluid/looks.h"
#include "core/geometry/iso_surface.h"
#include "core/geometry/vec3d.h"

namespace kinema::fluid {
namespace {

MeshDrawable DrawSurface(const LiquidState& liquid, float spacing,
                         const Affine& world, const LookOptions& options,
                         Arena& arena) {
  Mesh mesh = SurfaceOf(liquid.positions, liquid.crowding, spacing);
  mesh.normals.resize(mesh.positions.size());
  const std::optional<Affine> inverse = Inverse(world);
  Vertices vertices;
  if (options.vertices || !inverse) {
    const auto positions = arena.Allocate<Vec3>(mesh.positions.size());
    const auto normals = arena.Allocate<Vec3>(mesh.positions.size());
    std::ranges::copy(mesh.positions, positions.begin());
    FindVertexNormals(mesh.triangles, positions, normals);
    vertices = {positions, normals};
  }
  for (Vec3& position : mesh.positions)
    position = inverse.value_or(Affine()).Point(position);
  FindVertexNormals(mesh.triangles, mesh.positions, mesh.normals);
  for (Vec3& normal : mesh.normals) normal = Normalized(normal);
  return {std::make_shared<const Mesh>(std::move(mesh)), vertices};
}

// Fast particles are paler, so that the flow shows.
std::span<const ColorBytes> TintBySpeed(std::span<const Vec3> velocities,
                                        float spacing, Color color,
                                        Arena& arena) {
  const auto colors = arena.Allocate<ColorBytes>(velocities.size());
  color.a = 1;
  std::ranges::transform(velocities, colors.begin(), [&](Vec3 velocity) {
    const float squared = SquaredLength(velocity);
    return ToBytes(
        Lerp(color, {0.9F, 0.96F, 1, 1}, squared / (squared + 500 * spacing)));
  });
  return colors;
}

void AddLiquidSignals(const Liquid& source, const NodeView& view,
                      NodeFrame& frame) {
  const auto& liquid = view.state.pieces.Get<LiquidState>();
  const PropertyValues& values = view.state.properties;
  Vec3d places, speeds;
  double squared = 0, pressure = 0;
  for (size_t i = 0; i < liquid.positions.size(); ++i) {
    places += Vec3d::From(liquid.positions[i]);
    speeds += Vec3d::From(liquid.velocities[i]);
    squared += SquaredLength(liquid.velocities[i]);
    pressure += liquid.pressures[i] * values.Get(source.density);
  }
  const auto count = static_cast<double>(liquid.positions.size());
  const double volume = std::pow(source.spacing, 3);
  const double mass = volume * values.Get(source.density);
  const double kinetic = mass * squared / 2;
  const double potential = -mass * Dot(Vec3d::From(view.gravity), places) *
                           values.Get(source.gravity_scale);
  frame.signals.insert(frame.signals.end(),
                       {{"count", count},
                        {"left_out", static_cast<double>(liquid.left_out)},
                        {"drained", static_cast<double>(liquid.drained)},
                        {"mass", count * mass},
                        {"density_error", liquid.report.density_error},
                        {"mean_pressure", pressure / std::max(count, 1.0)},
                        {"kinetic_energy", kinetic},
                        {"potential_energy", potential},
                        {"energy", kinetic + potential},
                        {"momentum_x", mass * speeds.x},
                        {"momentum_y", mass * speeds.y},
                        {"momentum_z", mass * speeds.z},
                        {"substeps", liquid.report.substeps},
                        {"iterations", liquid.report.iterations}});
}

}  // namespace

void LiquidState::Fields(FieldVisitor& visit) {
  visit("positions", positions);
  visit("velocities", velocities);
  visit("ids", ids);
  visit("crowding", crowding);
  visit("pressures", pressures);
  visit("gradients", gradients);
  visit("births", births);
  visit("left_out", left_out);
  visit("drained", drained);
  visit("anchor", anchor);
  visit("poured", poured);
  visit("report", report);
}

void Liquid::AddPieces(int64_t /*step*/, Pieces& pieces) const {
  pieces.Add(LiquidState());
}

bool Liquid::IsSound(const NodeView& view) const {
  const auto& liquid = view.state.pieces.Get<LiquidState>();
  const size_t count = liquid.positions.size();
  const auto finite = [](Vec3 value) { return IsFinite(value); };
  return count <= most_particles && liquid.velocities.size() == count &&
         liquid.ids.size() == count && liquid.crowding.size() == count &&
         liquid.pressures.size() == count &&
         liquid.gradients.size() == count * gradient_count() &&
         IsFinite(liquid.anchor) && liquid.poured >= 0 && liquid.poured <= 1 &&
         std::ranges::all_of(liquid.positions, finite) &&
         std::ranges::all_of(liquid.velocities, finite);
}

void Liquid::Look(const NodeView& view, const LookOptions& options,
                  Arena& arena, NodeFrame& frame) const {
  const auto& liquid = view.state.pieces.Get<LiquidState>();
  const PropertyValues& values = view.state.properties;
  Material material = WaterMaterialOr(view, {0.16F, 0.52F, 0.88F, 0.8F}, 0.08F);
  // So a cupful has its colour as much as a lake does.
  material.opacity_meters = 10 * spacing;
  if (options.surfaces || values.Get(surface) >= 0.5F) {
    if (!liquid.positions.empty()) {
      frame.drawables.push_back(
          {DrawSurface(liquid, spacing, view.state.world, options, arena),
           material});
    }
  } else {
    const auto radii = arena.Allocate<float>(1);
    // A ball of a particle's volume.
    radii[0] = 0.62F * spacing;
    frame.drawables.push_back(
        {PointsDrawable{liquid.positions, radii,
                        view.node.material->IsChosen(values)
                            ? std::span<const ColorBytes>()
                            : TintBySpeed(liquid.velocities, spacing,
                                          material.color, arena),
                        liquid.ids, /*merged=*/true},
         material});
  }
  AddLiquidSignals(*this, view, frame);
}

}  // namespace kinema::fluid
