// A list of deformers, bound to the mesh that they act on.

#ifndef KINEMA_SERVER_SCENE_DEFORMER_COMPILER_H_
#define KINEMA_SERVER_SCENE_DEFORMER_COMPILER_H_

#include <cstdint>
#include <memory>
#include <string>

#include "server/scene/deform_reader.h"

namespace kinema::scene {

// What a stack moves, which limits what it may hold.
enum class StackUse : uint8_t {
  kMesh,
  // Its vertices differ from frame to frame, so nothing can be bound to them.
  kChangingMesh,
  // These keep their number.
  kControlPoints,
  kImage,
};

// It starts at `first`, and leaves `rest` as the mesh that comes out.
deform::Stack ReadStack(DeformReader& read, const std::string& path,
                        const DeformerList& list, StackUse use,
                        deform::Rest& rest, int first = 0);

// Null unless the morph is of a kind that makes its own mesh.
std::shared_ptr<const deform::Source> ReadRemeshingMorph(
    DeformReader& read, const std::string& path, const v1::Deformer& given,
    const Mesh& start);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_DEFORMER_COMPILER_H_
