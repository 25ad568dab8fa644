#ifndef KINEMA_CORE_WORLD_FIELD_SAMPLES_H_
#define KINEMA_CORE_WORLD_FIELD_SAMPLES_H_

#include <span>

#include "core/world/force_fields.h"

namespace kinema {

struct FieldSample {
  Vec3 acceleration, wind;
  float drag = 0;
};

// At `time` seconds into the step.
void SampleFields(const Forces& forces, float time,
                  std::span<const Vec3> points, std::span<FieldSample> samples);

}  // namespace kinema

#endif  // KINEMA_CORE_WORLD_FIELD_SAMPLES_H_
