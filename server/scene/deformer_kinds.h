// A reader for each kind of deformer. One that fails notes its error, and may
// give null.

#ifndef KINEMA_SERVER_SCENE_DEFORMER_KINDS_H_
#define KINEMA_SERVER_SCENE_DEFORMER_KINDS_H_

#include <memory>
#include <string>
#include <string_view>

#include "server/scene/deform_reader.h"

namespace kinema::scene {

using DeformerPtr = std::shared_ptr<const deform::Deformer>;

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

// In warp_reader.cc.
DeformerPtr ReadPull(const Binding& at, const v1::Pull& given);
DeformerPtr ReadFormula(const Binding& at, const v1::WarpFormula& given);
DeformerPtr ReadLattice(const Binding& at, const v1::Lattice& given);
DeformerPtr ReadTaper(const Binding& at, const v1::Taper& given);
DeformerPtr ReadTwist(const Binding& at, const v1::Twist& given);
DeformerPtr ReadBend(const Binding& at, const v1::Bend& given);

// In binding_reader.cc.
DeformerPtr ReadPolyline(const Binding& at, const v1::Polyline& given);
DeformerPtr ReadCage(const Binding& at, const v1::Cage& given);
DeformerPtr ReadHandles(const Binding& at, const v1::Handles& given);
DeformerPtr ReadSubdivide(const Binding& at, const v1::Subdivide& given);

// In morph_reader.cc.
DeformerPtr ReadKeyShapes(const Binding& at, const v1::KeyShapes& given);
DeformerPtr ReadMorph(const Binding& at, const v1::Morph& given);
bool MakesItsOwnMesh(const v1::Morph& given);
std::shared_ptr<const deform::Source> ReadMorphAsSource(DeformReader& read,
                                                        const std::string& path,
                                                        const v1::Morph& given,
                                                        const Mesh& start);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_DEFORMER_KINDS_H_
