#ifndef KINEMA_SERVER_FORMATS_GLTF_MATERIALS_H_
#define KINEMA_SERVER_FORMATS_GLTF_MATERIALS_H_

#include "core/geometry/material.h"
#include "server/formats/gltf/document.h"
#include "server/formats/reading.h"

namespace kinema::formats::gltf {

// A texture that cannot be had is left out with a warning.
Material ReadMaterial(const Document& document, int index, Reading& reading);

}  // namespace kinema::formats::gltf

#endif  // KINEMA_SERVER_FORMATS_GLTF_MATERIALS_H_
