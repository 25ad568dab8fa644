// Deformers that move space, and with it any point.

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <string>

#include "absl/strings/str_split.h"
#include "core/deform/lattice.h"
#include "core/deform/warps.h"
#include "core/motion/formula.h"
#include "server/scene/deformer_kinds.h"

namespace kinema::scene {
namespace {

template <typename Message>
DeformerPtr ReadAxial(const Binding& at, deform::AxialWarp::Kind kind,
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

}  // namespace

DeformerPtr ReadPull(const Binding& at, const v1::Pull& given) {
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

DeformerPtr ReadFormula(const Binding& at, const v1::WarpFormula& given) {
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

DeformerPtr ReadLattice(const Binding& at, const v1::Lattice& given) {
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

DeformerPtr ReadTaper(const Binding& at, const v1::Taper& given) {
  return ReadAxial(at, deform::AxialWarp::Kind::kTaper, given, "factor",
                   given.has_factor() ? given.factor() : 1);
}

DeformerPtr ReadTwist(const Binding& at, const v1::Twist& given) {
  return ReadAxial(at, deform::AxialWarp::Kind::kTwist, given, "degrees",
                   given.degrees());
}

DeformerPtr ReadBend(const Binding& at, const v1::Bend& given) {
  return ReadAxial(at, deform::AxialWarp::Kind::kBend, given, "degrees",
                   given.degrees());
}

}  // namespace kinema::scene
