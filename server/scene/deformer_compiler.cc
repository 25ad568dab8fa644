#include "server/scene/deformer_compiler.h"

#include "server/scene/deformer_kinds.h"

namespace kinema::scene {
namespace {

DeformerPtr Bind(const Binding& at, const v1::Deformer& given) {
  switch (given.kind_case()) {
    case v1::Deformer::kPull:
      return ReadPull(at, given.pull());
    case v1::Deformer::kTaper:
      return ReadTaper(at, given.taper());
    case v1::Deformer::kTwist:
      return ReadTwist(at, given.twist());
    case v1::Deformer::kBend:
      return ReadBend(at, given.bend());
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
  if (!given.has_morph() || !MakesItsOwnMesh(given.morph())) return nullptr;
  read.values().Fail(path, CheckUse(given, StackUse::kMesh));
  return ReadMorphAsSource(read, path + ".morph", given.morph(), start);
}

}  // namespace kinema::scene
