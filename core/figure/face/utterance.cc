#include "core/figure/face/utterance.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "core/figure/humanoid.h"

namespace kinema::figure {
namespace {

struct VisemeSounds {
  // By Alphabet.
  std::array<std::string_view, 3> symbols;
  // The seconds that it usually takes, and how strongly it shapes the lips.
  float seconds, dominance;
};

// MPEG-4's fourteen, and then those without a shape.
constexpr std::array<VisemeSounds, kVisemeCount + 1> kVisemeSounds = {{
    {{"p b m ɓ", "p b m em", "p b m"}, 0.08F, 9},
    {{"f v ɱ ʋ ɸ β", "f v", "f v"}, 0.085F, 6},
    {{"θ ð", "th dh", "T D"}, 0.065F, 1.5F},
    {{"t d ɾ ʈ ɖ", "t d dx", "t d 4"}, 0.06F, 0.6F},
    {{"k g ɡ ŋ x ɣ q χ c ɟ ç", "k g ng", "k g N x C"}, 0.07F, 0.4F},
    {{"tʃ dʒ ʃ ʒ ɕ ʑ ʂ ʐ", "ch jh sh zh", "tS dZ S Z"}, 0.095F, 2.5F},
    {{"s z", "s z", "s z"}, 0.085F, 1.5F},
    {{"n l ɲ ɫ ʎ ɳ ɭ ɬ", "n l el en", "n l J 5"}, 0.06F, 0.6F},
    {{"r ɹ ɻ ʁ ʀ ɚ", "r er", "r R"}, 0.07F, 1.2F},
    {{"a ɑ æ ʌ ɐ ä", "aa ae ah", "a A { V 6"}, 0.095F, 1},
    {{"e ɛ ə ɜ ɝ ɘ ɤ", "eh ax", "e E @ 3"}, 0.075F, 1},
    {{"i ɪ ɨ ᵻ j ɯ ʝ", "ih iy ix y", "i I j"}, 0.07F, 1},
    {{"o ɔ ɒ ø œ ɵ", "ao", "o O Q 2 9"}, 0.095F, 1.6F},
    {{"u ʊ w y ʏ ʉ ɥ ʍ", "uh uw ux w", "u U w y Y"}, 0.075F, 2.2F},
    {{"h ɦ ʔ", "hh q", "h ?"}, 0.05F, 0},
}};

const VisemeSounds& RowOf(const Sound& sound) {
  return kVisemeSounds[sound.viseme >= 0 ? sound.viseme : kVisemeCount];
}

// Takes the longest symbol that `text` starts with.
std::optional<int> TakeViseme(std::string_view& text, Alphabet alphabet) {
  std::optional<int> best;
  size_t longest = 0;
  for (int viseme = 0; viseme <= kVisemeCount; ++viseme) {
    const std::string_view symbols =
        kVisemeSounds[viseme].symbols[static_cast<int>(alphabet)];
    for (const absl::string_view symbol : absl::StrSplit(
             absl::string_view(symbols.data(), symbols.size()), ' ')) {
      if (symbol.size() <= longest ||
          !text.starts_with(std::string_view(symbol.data(), symbol.size())))
        continue;
      longest = symbol.size();
      best = viseme == kVisemeCount ? Sound::kNoShape : viseme;
    }
  }
  text.remove_prefix(longest);
  return best;
}

bool TakeAny(std::string_view& text,
             std::initializer_list<std::string_view> marks) {
  const auto* mark = std::ranges::find_if(
      marks, [&](std::string_view one) { return text.starts_with(one); });
  if (mark != marks.end()) text.remove_prefix(mark->size());
  return mark != marks.end();
}

// ARPAbet in lower case, with its stress in front and its diphthongs in two.
std::string SpeltOut(std::string_view symbol) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5>
      kGlides = {{{"ay", "aa.ih"},
                  {"aw", "aa.uh"},
                  {"ey", "eh.ih"},
                  {"ow", "ao.uh"},
                  {"oy", "ao.ih"}}};
  std::string text = absl::AsciiStrToLower(std::string(symbol));
  const bool is_stressed = text.ends_with('1');
  if (!text.empty() && absl::ascii_isdigit(text.back())) text.pop_back();
  for (const auto& [glide, parts] : kGlides) {
    if (text == glide) text = parts;
  }
  return is_stressed ? "'" + text : text;
}

// 1 at 0, rising over `before` and falling over `after`.
float Pulse(float time, float before, float after) {
  return Ramp(-before, 0, time) - Ramp(0, after, time);
}

}  // namespace

std::optional<std::vector<Sound>> SoundsOf(std::string_view symbol,
                                           Alphabet alphabet) {
  if (symbol.empty() || symbol == "sil" || symbol == "sp" || symbol == "spn" ||
      symbol == "_")
    return std::vector<Sound>(1);
  const std::string spelt =
      alphabet == Alphabet::kArpabet ? SpeltOut(symbol) : std::string(symbol);
  std::vector<Sound> sounds;
  bool is_stressed = false;
  for (std::string_view text = spelt; !text.empty();) {
    if (TakeAny(text, {"ˈ", "'", "\""})) {
      is_stressed = true;
    } else if (TakeAny(text, {"ː", ":"})) {
      if (!sounds.empty()) sounds.back().is_long = true;
    } else if (const std::optional<int> viseme = TakeViseme(text, alphabet)) {
      sounds.push_back({*viseme, std::exchange(is_stressed, false)});
    } else if (text.size() > 1 && static_cast<uint8_t>(text[0]) >= 0xCA &&
               static_cast<uint8_t>(text[0]) <= 0xCD) {
      // A diacritic.
      text.remove_prefix(2);
    } else if (!TakeAny(text, {".", "%", "-", "~", "="})) {
      return std::nullopt;
    }
  }
  return sounds;
}

Utterance::Utterance(std::span<const Clause> clauses) {
  const auto say = [&](Sound sound, float seconds) {
    sound.start = sounds_.back().end;
    sound.end = sound.start + seconds;
    sounds_.push_back(sound);
  };
  for (const Clause& clause : clauses) {
    const size_t first = sounds_.size();
    std::vector<Sound> sounds;
    for (const absl::string_view symbol : absl::StrSplit(
             clause.phonemes, absl::ByAnyChar("_ "), absl::SkipEmpty()))
      std::ranges::copy(SoundsOf({symbol.data(), symbol.size()}, Alphabet::kIpa)
                            .value_or(std::vector<Sound>{{Sound::kNoShape}}),
                        std::back_inserter(sounds));
    // A clause slows over its last sounds.
    for (size_t i = 0; i < sounds.size(); ++i)
      say(sounds[i], RowOf(sounds[i]).seconds *
                         (sounds[i].is_stressed ? 1.35F : 1) *
                         (sounds[i].is_long ? 1.3F : 1) *
                         (i + 3 >= sounds.size() ? 1.35F : 1));
    Accentuate(first, clause.mark);
    if (!sounds.empty())
      say({}, clause.mark == ',' || &clause == &clauses.back() ? kRest : 0.5F);
  }
}

Utterance::Utterance(std::span<const Sound> sounds) {
  constexpr float kShortestPause = 0.2F;
  size_t first = 1;
  for (const Sound& sound : sounds) {
    if (sound.viseme == Sound::kSilence) continue;
    if (sound.start > sounds_.back().end + kShortestPause)
      Accentuate(std::exchange(first, sounds_.size()), '.');
    if (sound.start > sounds_.back().end + 1e-4F)
      sounds_.push_back({.start = sounds_.back().end, .end = sound.start});
    sounds_.push_back(sound);
  }
  Accentuate(first, '.');
  sounds_.push_back(
      {.start = sounds_.back().end, .end = sounds_.back().end + kRest});
}

void Utterance::Accentuate(size_t first, char mark) {
  constexpr float kShortestBeat = 0.45F;
  // From the end, since the last stress of a clause is its strongest.
  std::vector<Accent> accents;
  for (size_t i = sounds_.size(); i-- > first;) {
    if (!sounds_[i].is_stressed ||
        (!accents.empty() &&
         accents.back().time - sounds_[i].start < kShortestBeat))
      continue;
    accents.push_back({sounds_[i].start,
                       accents.empty() || mark == '!' ? 1 : 0.55F,
                       accents.empty() && (mark == '?' || mark == '!')});
  }
  if (accents.size() > 1) accents.back().lifts_brows = true;
  accents_.insert(accents_.end(), accents.rbegin(), accents.rend());
}

std::array<float, kVisemeCount> Utterance::VisemesAt(float time) const {
  constexpr float kReach = 0.4F;
  std::array<float, kVisemeCount> weights = {};
  float total = 1e-3F;
  for (auto sound =
           std::ranges::lower_bound(sounds_, time - kReach, {}, &Sound::end);
       sound != sounds_.end() && sound->start < time + kReach; ++sound) {
    // The lips get ready for a vowel long before it, and close only when they
    // must.
    const float inset = std::min((sound->end - sound->start) / 2, 0.05F),
                early = sound->start + inset - time,
                late = time - sound->end + inset;
    const float away =
        std::max({early / (sound->is_vowel() ? 0.06F : 0.02F),
                  late / (sound->is_vowel() ? 0.04F : 0.018F), 0.0F});
    const float dominance =
        (sound->viseme == Sound::kSilence ? 1 : RowOf(*sound).dominance) *
        std::exp(-away);
    total += dominance;
    if (sound->viseme >= 0)
      weights[sound->viseme] +=
          dominance * (sound->is_vowel() && !sound->is_stressed ? 0.8F : 1);
  }
  for (float& weight : weights) weight /= total;
  return weights;
}

Emphasis Utterance::EmphasisAt(float time) const {
  constexpr float kReach = 1.5F;
  Emphasis emphasis;
  for (auto accent =
           std::ranges::lower_bound(accents_, time - kReach, {}, &Accent::time);
       accent != accents_.end() && accent->time < time + kReach; ++accent) {
    const float since = time - accent->time,
                beat = accent->strength * Pulse(since, 0.16F, 0.35F);
    emphasis.nod += accent->strength * Pulse(since - 0.08F, 0.2F, 0.3F);
    if (accent->lifts_brows)
      emphasis.brows =
          std::max(emphasis.brows, accent->strength * Pulse(since, 0.2F, 0.7F));
    emphasis.hands =
        1 - (1 - emphasis.hands) *
                (1 - Ramp(-0.7F, -0.15F, since) + Ramp(0.5F, 1.4F, since));
    // The right hand leads, and the left joins in the strongest.
    emphasis.beats[kRight] += beat;
    emphasis.beats[kLeft] += accent->strength < 1 ? 0.3F * beat : beat;
  }
  return emphasis;
}

}  // namespace kinema::figure
