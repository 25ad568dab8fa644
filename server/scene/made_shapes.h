// The surfaces that a node can have in place of a `shape`. Each fills in the
// plan's source, and its rest mesh.

#ifndef KINEMA_SERVER_SCENE_MADE_SHAPES_H_
#define KINEMA_SERVER_SCENE_MADE_SHAPES_H_

#include "core/deform/reshaper.h"
#include "server/scene/deform_reader.h"

namespace kinema::scene {

void ReadPatch(DeformReader& read, const v1::Patch& given,
               deform::Reshaping& plan);
void ReadImplicit(DeformReader& read, const v1::Implicit& given,
                  deform::Reshaping& plan);
// One that `sways` gives its node a component for that.
void ReadPlant(DeformReader& read, const v1::Plant& given, bool sways,
               deform::Reshaping& plan);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_MADE_SHAPES_H_
