// A plant as curves, or as tubes and leaves. It has the same vertices at any
// age.

#ifndef KINEMA_CORE_NATURE_PLANT_H_
#define KINEMA_CORE_NATURE_PLANT_H_

#include <span>

#include "core/deform/sources.h"
#include "core/nature/turtle.h"

namespace kinema::nature {

class Plant final : public deform::Source {
 public:
  // In full growth and still air. Stems have look 0, and leaves look 1.
  deform::Rest RestOf(const PropertyValues& values) const;
  Branches BranchesAt(const PropertyValues& values,
                      std::span<const Vec3> bends) const;

  deform::Form Make(const deform::Inputs& inputs) const override;
  std::span<const Vec3> HiddenInputs(
      const deform::Inputs& inputs) const override;

  Word word;
  Slot<float> growth, length, degrees, radius, leaf_size;
  Slot<Vec3> tropism;
  // Round a stem, or 0 for curves.
  int sides = 0;
  // Branches::length in full growth.
  float grown_length = 0;

 private:
  Habit HabitOf(const PropertyValues& values) const;
};

}  // namespace kinema::nature

#endif  // KINEMA_CORE_NATURE_PLANT_H_
