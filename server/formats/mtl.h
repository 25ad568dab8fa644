#ifndef KINEMA_SERVER_FORMATS_MTL_H_
#define KINEMA_SERVER_FORMATS_MTL_H_

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "core/geometry/material.h"
#include "server/formats/reading.h"

namespace kinema::formats {

using MaterialsByName = std::map<std::string, Material, std::less<>>;

// Adds the materials of the MTL file `name`. A fault in them is a warning,
// since the mesh is of use without.
absl::Status ReadMtl(std::string_view name, std::string_view bytes,
                     Reading& reading, MaterialsByName& materials);

}  // namespace kinema::formats

#endif  // KINEMA_SERVER_FORMATS_MTL_H_
