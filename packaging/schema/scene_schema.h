#ifndef KINEMA_PACKAGING_SCHEMA_SCENE_SCHEMA_H_
#define KINEMA_PACKAGING_SCHEMA_SCENE_SCHEMA_H_

#include <string>

#include "google/protobuf/descriptor.h"

namespace kinema::packaging {

// A JSON Schema (draft 7) of the YAML and JSON that server/text reads as a
// Scene. Descriptions are the comments in `commented`, a pool of the same
// protos, since compiled descriptors have none.
std::string SceneSchema(const google::protobuf::DescriptorPool& commented);

}  // namespace kinema::packaging

#endif  // KINEMA_PACKAGING_SCHEMA_SCENE_SCHEMA_H_
