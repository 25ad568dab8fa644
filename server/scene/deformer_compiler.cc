#include "server/scene/deformer_compiler.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/str_split.h"
#include "core/deform/biharmonic.h"
#include "core/deform/cage.h"
#include "core/deform/fine_shapes.h"
#include "core/deform/handles.h"
#include "core/deform/lattice.h"
#include "core/deform/morph/morphs.h"
#include "core/deform/polyline.h"
#include "core/deform/subdivision.h"
#include "core/deform/warps.h"
#include "core/motion/formula.h"

namespace kinema::scene {
namespace {

using Bound = std::shared_ptr<const deform::Deformer>;

// One deformer's message, at its path, with what reaches it.
struct Binding {
  std::string Field(std::string_view name) const {
    return JoinPath(path, name);
  }
  void Fail(std::string_view name, const absl::Status& error) const {
    read.values().Fail(Field(name), error);
  }
  // Round the mesh, in the deformer's own space.
  Bounds Around() const {
    const Affine inverse = Inverse(placement).value_or(Affine());
    Bounds box;
    for (const Vec3 point : rest.mesh.positions) box.Grow(inverse.Point(point));
    return box.empty() ? Bounds{Vec3::All(-0.5F), Vec3::All(0.5F)} : box;
  }

  DeformReader& read;
  std::string path;
  deform::Rest& rest;
  Affine placement;
};

Bound ReadPull(const Binding& at, const v1::Pull& given) {
  auto pull = std::make_shared<deform::Pull>();
  pull->offset = at.read.Vector(at.Field("offset"), given.offset());
  pull->radius = at.read.Number(
      at.Field("radius"), given.has_radius() ? given.radius() : 1, kPositive);
  pull->falloff =
      static_cast<deform::Falloff>(std::max<int>(given.falloff(), 1) - 1);
  if (given.over_surface() && at.read.ok())
    pull->distances =
        deform::DistancesOverMesh(at.rest.mesh, at.placement.origin);
  return pull;
}

template <typename Message>
Bound ReadAxial(const Binding& at, deform::AxialWarp::Kind kind,
                const Message& given, const char* amount, double value) {
  auto warp = std::make_shared<deform::AxialDeformer>();
  const Bounds box = at.Around();
  warp->kind = kind;
  warp->amount = at.read.Number(at.Field(amount), value);
  warp->from = at.read.Number(at.Field("from"),
                              given.has_from() ? given.from() : box.min.y);
  warp->to =
      at.read.Number(at.Field("to"), given.has_to() ? given.to() : box.max.y);
  if (!given.has_from() && !given.has_to() &&
      box.size().y <= 1e-6F * Length(box.size()))
    at.Fail("", Invalid("acts along Y, in which the mesh is flat; turn the "
                        "deformer with its `rotation`"));
  return warp;
}

Bound ReadFormula(const Binding& at, const v1::WarpFormula& given) {
  auto warp = std::make_shared<deform::FormulaWarp>();
  warp->text = given.position();
  warp->variables = {"x", "y", "z", "t"};
  for (const auto& [name, value] : std::map<std::string, double>(
           given.values().begin(), given.values().end())) {
    if (std::ranges::count(warp->variables, name) > 0)
      at.Fail("values", Invalid("{} is taken", name));
    warp->variables.push_back(name);
    warp->values.push_back(at.read.Number(at.Field("values." + name), value));
  }
  const absl::StatusOr<Formula> formula =
      Formula::Parse(warp->text, warp->variables);
  at.Fail("position", formula.status());
  if (formula.ok() && formula->width() != 3)
    at.Fail("position",
            Invalid("must be three expressions, not {}", formula->width()));
  for (const absl::string_view word :
       absl::StrSplit(warp->text, absl::ByAnyChar(" \t\r\n,()+-*/^<>=!&|?:")))
    at.read.reads_time |= word == "t";
  return warp;
}

Bound ReadLattice(const Binding& at, const v1::Lattice& given) {
  auto lattice = std::make_shared<deform::Lattice>();
  lattice->basis = ToBasis(given.basis());
  const std::array counts = {given.resolution().x(), given.resolution().y(),
                             given.resolution().z()};
  const Bounds box = at.Around();
  lattice->size = given.has_size()
                      ? at.read.values().Extent(at.Field("size"), given.size(),
                                                kNonNegative)
                      : 2 * Max(Abs(box.min), Abs(box.max));
  for (int axis = 0; axis < 3; ++axis) {
    const std::string name =
        at.Field(fmt::format("resolution.{}", "xyz"[axis]));
    const bool is_flat = lattice->size[axis] <= 1e-6F * Length(lattice->size);
    lattice->counts[axis] = is_flat ? 1 : 4;
    if (given.has_resolution())
      lattice->counts[axis] = at.read.Count(
          name, counts[axis], 1,
          lattice->basis == deform::Basis::kBezier ? deform::kMostBezierPoints
                                                   : 64);
    if (is_flat && lattice->counts[axis] > 1)
      at.read.values().Fail(
          name,
          Invalid("must be 1, since the lattice has no size along that axis"));
  }
  lattice->fade = at.read.Number(at.Field("fade"), given.fade(), kNonNegative);
  lattice->controls = at.read.Controls(
      at.path, deform::LatticePoints(lattice->counts, lattice->size), given);
  return lattice;
}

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

Bound ReadPolyline(const Binding& at, const v1::Polyline& given) {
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

Bound ReadCage(const Binding& at, const v1::Cage& given) {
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

Bound ReadHandles(const Binding& at, const v1::Handles& given) {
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

Bound ReadSubdivide(const Binding& at, const v1::Subdivide& given) {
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

bool IsStretchOf(const v1::Shape& key, const Node& node) {
  return node.shape &&
         ((key.has_box() && node.shape->kind == ShapeKind::kBox) ||
          (key.has_cylinder() && node.shape->kind == ShapeKind::kCylinder) ||
          (key.has_sphere() && node.shape->kind == ShapeKind::kSphere));
}

Bound ReadKeyShapes(const Binding& at, const v1::KeyShapes& given) {
  auto shapes = std::make_shared<deform::KeyShapes>();
  const deform::Points& rest = at.rest.mesh.positions;
  for (const v1::KeyShape& key : given.keys()) {
    const std::string name = Indexed("keys", shapes->keys.size());
    deform::Points moves =
        at.read.MeshOf(at.Field(name + ".shape"), key.shape(), kUsualSegments)
            .positions;
    if (moves.size() != rest.size() &&
        IsStretchOf(key.shape(), at.read.node())) {
      // Its own cut depends on its proportions.
      const Vec3 to = BoundsOf(moves).size(),
                 from = Max(BoundsOf(rest).size(), Vec3::All(1e-9F));
      moves = rest;
      for (Vec3& point : moves)
        point = point * Vec3{to.x / from.x, to.y / from.y, to.z / from.z};
    }
    if (moves.size() != rest.size())
      at.Fail(name + ".shape", Invalid("has {} vertices, and the mesh {}; "
                                       "`morph` takes shapes that differ",
                                       moves.size(), rest.size()));
    if (!at.read.ok()) break;
    std::ranges::transform(moves, rest, moves.begin(), std::minus());
    shapes->keys.push_back(
        {std::move(moves),
         at.read.Number(at.Field(name + ".weight"), key.weight())});
  }
  return shapes;
}

deform::MorphMethod MethodOf(const v1::Morph& given) {
  return static_cast<deform::MorphMethod>(std::max<int>(given.method(), 1) - 1);
}

deform::MorphPlan ReadMorphPlan(DeformReader& read, const std::string& path,
                                const v1::Morph& given) {
  deform::MorphPlan plan = {
      MethodOf(given), read.MeshOf(path + ".to", given.to(), kUsualSegments),
      read.Number(path + ".amount", given.amount(), kZeroToOne)};
  const auto refuse = [&](const char* field, bool is_wrong, const char* use) {
    if (is_wrong)
      read.values().Fail(JoinPath(path, field), Invalid("is only for {}", use));
  };
  refuse("resolution", given.has_resolution() && !Remeshes(plan.method),
         "`method: slices` and `distance`");
  refuse("axis",
         given.axis() != v1::UP_AXIS_UNSPECIFIED &&
             plan.method != deform::MorphMethod::kSlices,
         "`method: slices`");
  refuse("moving_points",
         !given.moving_points().empty() && !given.to().has_curve(), "curves");
  refuse(
      "method",
      given.method() != v1::MORPH_METHOD_UNSPECIFIED && given.to().has_curve(),
      "surfaces");
  if (given.has_resolution())
    plan.resolution =
        read.Count(path + ".resolution", given.resolution(), 4, 192);
  if (given.axis() != v1::UP_AXIS_UNSPECIFIED) plan.axis = given.axis() - 1;
  return plan;
}

Bound ReadMorph(const Binding& at, const v1::Morph& given) {
  if (Remeshes(MethodOf(given)))
    at.Fail("method",
            Invalid("makes a new mesh, and so must be the first deformer of a "
                    "`shape`; a model's file can be that, as `shape: {{mesh: "
                    "{{file: ...}}}}`"));
  const deform::MorphPlan plan = ReadMorphPlan(at.read, at.path, given);
  std::vector<deform::MovingPoint> moving;
  for (const v1::MovingPoint& point : given.moving_points()) {
    const std::string path = at.Field(Indexed("moving_points", moving.size()));
    const float from =
        at.read.values().Number(path + ".from", point.from(), kZeroToOne);
    deform::MovingPoint& made = moving.emplace_back(
        from, point.has_to() ? at.read.values().Number(path + ".to", point.to(),
                                                       kZeroToOne)
                             : from);
    for (const v1::Vec3& via : point.via())
      made.via.push_back(
          at.read.Vector(Indexed(path + ".via", made.via.size()), via));
  }
  if (!at.read.ok()) return nullptr;
  const bool has_curve =
      !plan.target.curve_sizes.empty() || !at.rest.mesh.curve_sizes.empty();
  return at.read.Take(
      at.path, has_curve
                   ? deform::BindCurveMorph(plan, std::move(moving), at.rest)
                   : deform::BindMeshMorph(plan, at.rest, at.read.claim()));
}

Bound Bind(const Binding& at, const v1::Deformer& given) {
  using Kind = deform::AxialWarp::Kind;
  switch (given.kind_case()) {
    case v1::Deformer::kPull:
      return ReadPull(at, given.pull());
    case v1::Deformer::kTaper:
      return ReadAxial(at, Kind::kTaper, given.taper(), "factor",
                       given.taper().has_factor() ? given.taper().factor() : 1);
    case v1::Deformer::kTwist:
      return ReadAxial(at, Kind::kTwist, given.twist(), "degrees",
                       given.twist().degrees());
    case v1::Deformer::kBend:
      return ReadAxial(at, Kind::kBend, given.bend(), "degrees",
                       given.bend().degrees());
    case v1::Deformer::kFormula:
      return ReadFormula(at, given.formula());
    case v1::Deformer::kLattice:
      return ReadLattice(at, given.lattice());
    case v1::Deformer::kPolyline:
      return ReadPolyline(at, given.polyline());
    case v1::Deformer::kCage:
      return ReadCage(at, given.cage());
    case v1::Deformer::kHandles:
      return ReadHandles(at, given.handles());
    case v1::Deformer::kSubdivide:
      return ReadSubdivide(at, given.subdivide());
    case v1::Deformer::kKeyShapes:
      return ReadKeyShapes(at, given.key_shapes());
    default:
      return ReadMorph(at, given.morph());
  }
}

bool ActsOnSpace(const v1::Deformer& given) {
  return given.kind_case() <= v1::Deformer::kLattice;
}
bool AddsVertices(const v1::Deformer& given) {
  return given.has_subdivide() || given.has_morph();
}

absl::Status CheckUse(const v1::Deformer& given, StackUse use) {
  if (given.kind_case() == v1::Deformer::KIND_NOT_SET)
    return Invalid(
        "needs one of pull, taper, twist, bend, formula, lattice, polyline, "
        "cage, handles, subdivide, key_shapes and morph");
  if (!ActsOnSpace(given) && (given.has_position() || given.has_rotation() ||
                              !given.carrier().empty()))
    return Invalid(
        "only a pull, taper, twist, bend, formula or lattice has a position, a "
        "rotation or a carrier");
  if (AddsVertices(given) && given.has_strength())
    return InField("strength",
                   Invalid("does not go with `subdivide` or `morph`"));
  if (use == StackUse::kChangingMesh &&
      (!ActsOnSpace(given) || given.pull().over_surface()))
    return Invalid(
        "is bound to vertices, and this mesh's come and go; a pull, taper, "
        "twist, bend, formula or lattice can move it");
  if (use != StackUse::kMesh && AddsVertices(given))
    return Invalid("adds vertices, which {}",
                   use == StackUse::kImage
                       ? "an image has none of; see `image.morph`"
                       : "control points cannot take");
  return absl::OkStatus();
}

}  // namespace

deform::Stack ReadStack(DeformReader& read, const std::string& path,
                        const DeformerList& list, StackUse use,
                        deform::Rest& rest, int first) {
  constexpr int kMostDeformers = 64;
  deform::Stack stack;
  if (list.size() > kMostDeformers)
    read.values().Fail(path, TooLarge("takes at most {}", kMostDeformers));
  for (int i = first; i < list.size() && read.ok(); ++i) {
    const v1::Deformer& given = list[i];
    const std::string own = Indexed(path, i);
    read.values().Fail(own, CheckUse(given, use));
    if (!read.ok()) break;
    deform::Stage& stage = stack.stages.emplace_back();
    if (ActsOnSpace(given)) stage.placement = read.Placement(own, given);
    if (!AddsVertices(given))
      stage.strength = read.Number(own + ".strength",
                                   given.has_strength() ? given.strength() : 1);
    const Affine placement =
        ToAffine({read.values().Vector(own, given.position()),
                  read.values().Rotation(own, given.rotation())});
    const std::string& kind = v1::Deformer::descriptor()
                                  ->FindFieldByNumber(given.kind_case())
                                  ->name();
    stage.deformer = Bind({read, JoinPath(own, kind), rest, placement}, given);
  }
  return stack;
}

std::shared_ptr<const deform::Source> ReadRemeshingMorph(
    DeformReader& read, const std::string& path, const v1::Deformer& given,
    const Mesh& start) {
  if (!given.has_morph() || !Remeshes(MethodOf(given.morph()))) return nullptr;
  read.values().Fail(path, CheckUse(given, StackUse::kMesh));
  const deform::MorphPlan plan =
      ReadMorphPlan(read, path + ".morph", given.morph());
  return read.ok() ? read.Take(path + ".morph", deform::MakeRemeshingMorph(
                                                    plan, start, read.claim()))
                   : nullptr;
}

}  // namespace kinema::scene
