#ifndef KINEMA_SERVER_SCENE_CURVE_COMPILER_H_
#define KINEMA_SERVER_SCENE_CURVE_COMPILER_H_

#include <memory>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/geometry/shape.h"
#include "core/motion/path.h"
#include "kinema/v1/shape.pb.h"
#include "server/scene/compile_context.h"
#include "server/scene/values.h"

namespace kinema::scene {

std::vector<Vec3> ReadPoints(
    std::string_view field,
    const google::protobuf::RepeatedPtrField<v1::Vec3>& source,
    ValueReader& read);

// `over` is the curve's field of that name, compiled, or null without one.
absl::StatusOr<std::shared_ptr<const Path>> CompilePath(
    const v1::Curve& curve, const Shape* over, CompileContext& context);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_CURVE_COMPILER_H_
