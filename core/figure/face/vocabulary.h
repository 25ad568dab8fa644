// What a face can do, in the words of ARKit, FACS, MPEG-4 and the visemes.

#ifndef KINEMA_CORE_FIGURE_FACE_VOCABULARY_H_
#define KINEMA_CORE_FIGURE_FACE_VOCABULARY_H_

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/names.h"

namespace kinema::figure {

// The movements that all else is made of: ARKit's 52 blend shapes, then the 14
// visemes, then the head's turn.
const NameList& Movements();
inline constexpr int kFirstViseme = 52, kVisemeCount = 14,
                     kHeadPitch = kFirstViseme + kVisemeCount,
                     kMovementCount = kHeadPitch + 3;

// Amounts of movements.
using Recipe = std::vector<std::pair<int, float>>;

// From text such as `mouthSmile* 0.5 jawOpen 1`, where a star stands for both
// sides.
Recipe ParseRecipe(std::string_view text);

// The movement that a morph target's name stands for, such as
// `blendShape1.eyeBlink_L` or `viseme_PP`.
std::optional<int> MovementNamed(std::string_view name);

struct Expression {
  std::string name;
  // For each unit of a positive value, and of a negative one.
  Recipe rising, falling;
};

// Ekman and Friesen, "Facial Action Coding System", 1978.
std::span<const Expression> ActionUnits();
std::span<const Expression> Emotions();
// For a model without a shape for one, as ARKit's shapes.
std::span<const Expression> VisemesByParts();
// ISO/IEC 14496-2, annex C.
std::span<const Expression> Mpeg4Parameters();

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_FACE_VOCABULARY_H_
