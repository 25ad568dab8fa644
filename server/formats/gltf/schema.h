#ifndef KINEMA_SERVER_FORMATS_GLTF_SCHEMA_H_
#define KINEMA_SERVER_FORMATS_GLTF_SCHEMA_H_

#include "absl/status/statusor.h"
#include "nlohmann/json_fwd.hpp"
#include "server/formats/reading.h"

namespace kinema::formats::gltf {

// The fields of a glTF document that Kinema reads, and no others. Each has its
// proper type and length, numbers fit a float, and references are in range; an
// error names the field. tinygltf checks little of this and passes over a
// mistyped field in silence, so it is given nothing else.
absl::StatusOr<nlohmann::json> KnownFields(const nlohmann::json& document,
                                           Reading& reading);

}  // namespace kinema::formats::gltf

#endif  // KINEMA_SERVER_FORMATS_GLTF_SCHEMA_H_
