// Reads a word as stems and leaves.

#ifndef KINEMA_CORE_NATURE_TURTLE_H_
#define KINEMA_CORE_NATURE_TURTLE_H_

#include <span>
#include <vector>

#include "core/base/transform.h"
#include "core/nature/l_system.h"

namespace kinema::nature {

struct Habit {
  float generation = 0;
  // Of a step, a turn, the trunk and a leaf.
  float length = 1, degrees = 0, radius = 0, leaf_size = 0;
  // What stems turn toward, by its length in radians for each.
  Vec3 tropism;
};

struct Stem {
  // The stem that it grows from, or -1.
  int parent = -1;
  // Whether it carries on that one's branch.
  bool continues = false;
  Vec3 start, end;
  // Of unit length. `side` turns as little as it can from stem to stem.
  Vec3 heading, side;
  float start_radius = 0, end_radius = 0;
};

struct Leaf {
  // It lies along +Y, and faces +Z.
  Transform placement;
};

struct Branches {
  std::vector<Stem> stems;
  std::vector<Leaf> leaves;
  // Of all its stems, in steps.
  float length = 0;
};

// A word always gives the same stems and leaves, in the same order. `bends` is
// empty, or a rotation vector for each stem, which carries all beyond it.
// Without
// `!` in the word, a plant of `grown_length` has the habit's radius at its
// foot.
Branches Walk(const Word& word, const Habit& habit, float grown_length,
              std::span<const Vec3> bends);

}  // namespace kinema::nature

#endif  // KINEMA_CORE_NATURE_TURTLE_H_
