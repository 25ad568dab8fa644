// A world's properties, as GetSession lists them.

#ifndef KINEMA_SERVER_SCENE_PROPERTY_LIST_H_
#define KINEMA_SERVER_SCENE_PROPERTY_LIST_H_

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/engine/world.h"
#include "kinema/v1/service.pb.h"

namespace kinema::scene {

// Those of the scene and of every node, but not of their joints and copies.
std::vector<v1::Property> ListAllProperties(const World& world);

// One property, or all those of a node, joint or copy.
absl::StatusOr<std::vector<v1::Property>> ListProperties(
    const World& world, std::string_view address);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_PROPERTY_LIST_H_
