// Deformers that are bound to the vertices of one mesh.

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/deform/biharmonic.h"
#include "core/deform/cage.h"
#include "core/deform/fine_shapes.h"
#include "core/deform/handles.h"
#include "core/deform/polyline.h"
#include "core/deform/subdivision.h"
#include "server/scene/deformer_kinds.h"

namespace kinema::scene {
namespace {

// Keeps binding to some seconds.
void CheckBindingWork(const Binding& at, size_t parts) {
  constexpr double kMostPairs = 3e8;
  if (static_cast<double>(at.rest.mesh.positions.size()) *
          static_cast<double>(parts) >
      kMostPairs)
    at.Fail(
        "",
        TooLarge("{} vertices times {} parts of it are more than {:g} to bind",
                 at.rest.mesh.positions.size(), parts, kMostPairs));
}

}  // namespace

DeformerPtr ReadPolyline(const Binding& at, const v1::Polyline& given) {
  deform::Points points = at.read.Places(at.Field("points"), given.points());
  if (points.size() < 2 || std::ranges::adjacent_find(points) != points.end())
    at.Fail("points", Invalid("needs at least two, each apart from the next"));
  CheckBindingWork(at, points.size());
  const Slot<float> radius =
      given.has_radius()
          ? at.read.Number(at.Field("radius"), given.radius(), kPositive)
          : Slot<float>();
  deform::ControlPoints controls =
      at.read.Controls(at.path, std::move(points), given);
  return at.read.ok() ? std::make_shared<deform::Polyline>(
                            std::move(controls), radius, at.rest.mesh.positions)
                      : nullptr;
}

DeformerPtr ReadCage(const Binding& at, const v1::Cage& given) {
  if (given.has_shape() != given.points().empty())
    at.Fail("",
            Invalid("takes either the `points` of a polygon, or a `shape`"));
  Mesh mesh =
      given.has_shape()
          ? deform::Welded(at.read.MeshOf(at.Field("shape"), given.shape(), 1))
          : Mesh{.positions =
                     at.read.Places(at.Field("points"), given.points())};
  if (given.shape().has_curve())
    at.Fail("shape",
            Invalid("must be a closed surface; give a polygon as `points`"));
  CheckBindingWork(at, std::max(mesh.positions.size(), mesh.triangles.size()));
  deform::ControlPoints controls =
      at.read.Controls(at.path, std::move(mesh.positions), given);
  if (!at.read.ok()) return nullptr;
  const auto coordinates = static_cast<deform::Coordinates>(
      std::max<int>(given.coordinates(), 1) - 1);
  auto cage = at.read.Take(
      at.path,
      deform::Cage::Bind(std::move(controls), std::move(mesh.triangles),
                         coordinates, at.rest.mesh.positions, at.read.claim()));
  if (cage && cage->left_out() > 0) {
    at.read.context().Warn(
        at.path, fmt::format("{} of {} vertices lie outside the cage, and stay "
                             "where they are; mean_value moves those too",
                             cage->left_out(), at.rest.mesh.positions.size()));
  }
  return cage;
}

DeformerPtr ReadHandles(const Binding& at, const v1::Handles& given) {
  constexpr uint64_t kBytesPerCell = 12'000;
  auto handles = std::make_shared<deform::Handles>();
  const int count = given.points_size();
  if (count < 1 || count > 128)
    at.Fail("points", Invalid("takes from 1 to 128, not {}", count));
  std::vector<std::array<Vec3, 2>> ends;
  for (int i = 0; i < count && at.read.ok(); ++i) {
    const v1::Handle& one = given.points(i);
    const std::string path = at.Field(Indexed("points", i));
    const Vec3 position =
        at.read.values().Vector(path + ".position", one.position());
    ends.push_back({position, one.has_tip() ? at.read.values().Vector(
                                                  path + ".tip", one.tip())
                                            : position});
    if (one.has_parent() &&
        (std::cmp_greater_equal(one.parent(), i) || !one.carrier().empty()))
      at.read.values().Fail(
          path + ".parent",
          Invalid("must be an earlier handle, and cannot go with a carrier"));
    handles->handles.push_back(
        {position, at.read.Vector(path + ".offset", one.offset()),
         at.read.Scale(path + ".scale",
                       one.has_scale() ? &one.scale() : nullptr),
         at.read.Rotation(path + ".rotation", one.rotation()),
         one.has_parent() ? std::optional<int>(one.parent()) : std::nullopt,
         at.read.Carrier(path + ".carrier", one.carrier())});
  }
  std::vector<std::array<uint32_t, 2>> edges;
  for (int i = 0; i < given.edges_size() && at.read.ok(); i += 2) {
    const auto is_point = [&](int k) {
      return k < given.edges_size() && given.edges(k) < ends.size() &&
             ends[given.edges(k)][0] == ends[given.edges(k)][1];
    };
    if (!is_point(i) || !is_point(i + 1) ||
        given.edges(i) == given.edges(i + 1) || i >= 2048) {
      at.Fail(Indexed("edges", i),
              Invalid("must start a pair of indices of two handles without "
                      "tips, of up to 1024 pairs"));
    } else {
      edges.push_back({given.edges(i), given.edges(i + 1)});
    }
  }
  const int cells =
      given.has_cells()
          ? at.read.Count(at.Field("cells"), given.cells(), 100, 20'000)
          : 3000;
  at.Fail("cells", at.read.context().Reserve(cells, kBytesPerCell, "cells"));
  at.Fail("", at.read.context().Reserve(
                  static_cast<double>(at.rest.mesh.positions.size()) * count,
                  sizeof(float), "weights"));
  if (at.read.ok())
    handles->weights = at.read.Take(
        at.path, deform::BiharmonicWeights(at.rest.mesh, {ends, edges, cells}));
  return handles;
}

DeformerPtr ReadSubdivide(const Binding& at, const v1::Subdivide& given) {
  deform::SubdivisionRules rules = {
      .is_loop = given.scheme() == v1::SUBDIVISION_SCHEME_LOOP,
      .keeps_corners = !given.round_corners()};
  if (given.has_levels())
    rules.levels = at.read.Count(at.Field("levels"), given.levels(), 1, 12);
  if (given.has_crease_degrees())
    rules.crease_radians = Radians(at.read.values().Number(
        at.Field("crease_degrees"), given.crease_degrees(), {0, 180}));
  for (int i = 0; i < given.creases_size(); ++i) {
    const v1::Crease& crease = given.creases(i);
    const std::string name = Indexed("creases", i);
    const float sharpness =
        crease.has_sharpness()
            ? at.read.values().Number(at.Field(name + ".sharpness"),
                                      crease.sharpness(), kNonNegative)
            : deform::kInfinitelySharp;
    if (crease.vertices().empty() ||
        std::ranges::max(crease.vertices()) >= at.rest.mesh.positions.size())
      at.Fail(name + ".vertices",
              Invalid("must be some of the mesh's {}, counted from 0",
                      at.rest.mesh.positions.size()));
    for (int k = crease.vertices_size() == 1 ? 0 : 1;
         k < crease.vertices_size(); ++k)
      rules.creases.push_back(
          {{crease.vertices(std::max(k - 1, 0)), crease.vertices(k)},
           sharpness});
  }
  return at.read.ok()
             ? at.read.Take(at.path, deform::BindSubdivision(rules, at.rest,
                                                             at.read.claim()))
             : nullptr;
}

}  // namespace kinema::scene
