// Rewriting, as in Prusinkiewicz and Lindenmayer, "The Algorithmic Beauty of
// Plants", 1990: bracketed, stochastic and parametric.

#ifndef KINEMA_CORE_NATURE_L_SYSTEM_H_
#define KINEMA_CORE_NATURE_L_SYSTEM_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/base/random.h"

namespace kinema::nature {

struct Production {
  // Such as `A(l, w)`, `l > 0.1` and `F(l)[+A(l / 2, w)]`.
  std::string from, when, to;
  // Its share of the chance, among those that apply.
  double weight = 1;
};

struct Grammar {
  std::string axiom;
  std::vector<Production> rules;
  // Names that every expression may use.
  std::map<std::string, double> constants;
  int generations = 0;
};

// The last generation, with what each of its symbols came to in each earlier
// one, so that any generation is that word with smaller numbers.
struct Word {
  struct Symbol {
    char letter = 0;
    // Whether its number is its own, and not a multiple of the plant's angle.
    bool has_parameter = false;
  };

  // Between generations it goes linearly.
  float ValueOf(size_t symbol, float generation) const;

  std::vector<Symbol> symbols;
  int generations = 0;
  // For each symbol, one for each generation from 0.
  std::vector<float> values;
};

inline constexpr size_t kMostSymbols = 1'000'000;

// `random(generation)` is asked for only if there is chance in the rules. An
// error says its field.
absl::StatusOr<Word> Derive(const Grammar& grammar,
                            const std::function<Random(int)>& random);

}  // namespace kinema::nature

#endif  // KINEMA_CORE_NATURE_L_SYSTEM_H_
