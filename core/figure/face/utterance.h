// Timed sounds, and what the mouth, the head and the hands make of them.

#ifndef KINEMA_CORE_FIGURE_FACE_UTTERANCE_H_
#define KINEMA_CORE_FIGURE_FACE_UTTERANCE_H_

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/figure/face/vocabulary.h"

namespace kinema::figure {

enum class Alphabet : uint8_t { kIpa, kArpabet, kSampa };

struct Sound {
  static constexpr int kSilence = -1, kNoShape = -2;
  bool is_vowel() const { return viseme >= 9; }

  // Counted from kFirstViseme. A breath such as h has no shape of its own.
  int viseme = kSilence;
  bool is_stressed = false, is_long = false;
  float start = 0, end = 0;
};

// A diphthong is two. Nothing if the symbol is unknown.
std::optional<std::vector<Sound>> SoundsOf(std::string_view symbol,
                                           Alphabet alphabet);

// A stretch of text up to a mark of punctuation.
struct Clause {
  // In IPA, with `_` between phonemes and spaces between words.
  std::string phonemes;
  char mark = '.';
};

// Each from 0 to 1.
struct Emphasis {
  float nod = 0, brows = 0;
  // How far the hands are raised, and how far each has struck.
  float hands = 0;
  std::array<float, 2> beats = {};
};

class Utterance {
 public:
  // With times by rule, after Klatt, "Linguistic Uses of Segmental Duration in
  // English", 1976.
  explicit Utterance(std::span<const Clause> clauses);
  // In order, and not overlapping.
  explicit Utterance(std::span<const Sound> sounds);

  float duration() const { return sounds_.back().end - kRest; }

  // Each sound pulls the mouth toward its shape, more as it is nearer and as it
  // matters more. Cohen and Massaro, "Modeling Coarticulation in Synthetic
  // Visual Speech", 1993.
  std::array<float, kVisemeCount> VisemesAt(float time) const;
  // Beats fall on stressed syllables. Cassell, Vilhjalmsson and Bickmore,
  // "BEAT", 2001.
  Emphasis EmphasisAt(float time) const;

 private:
  static constexpr float kRest = 0.3F;

  struct Accent {
    float time = 0, strength = 0;
    bool lifts_brows = false;
  };

  // Takes the accents of the sounds from `first` on.
  void Accentuate(size_t first, char mark);

  // With silence wherever nothing is said, and at both ends.
  std::vector<Sound> sounds_ = {{.start = -kRest}};
  std::vector<Accent> accents_;
};

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_FACE_UTTERANCE_H_
