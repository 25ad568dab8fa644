#include "server/scene/speech_reader.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "core/base/status.h"
#include "server/formats/phonemes.h"
#include "server/scene/values.h"

namespace kinema::scene {
namespace {

absl::StatusOr<figure::Utterance> ReadSpokenText(const v1::Speech& speech) {
  constexpr size_t kLongestText = 20'000;
  const std::string& text = speech.text();
  if (text.size() > kLongestText)
    return InField("text", TooLarge("may have up to {} bytes", kLongestText));
  std::vector<std::string_view> parts;
  for (size_t start = 0, end = 0; start < text.size(); start = ++end) {
    // A point within a number or a name ends nothing.
    while (end + 1 < text.size() && (std::string_view(".,;:?!").find(
                                         text[end]) == std::string_view::npos ||
                                     !absl::ascii_isspace(text[end + 1])))
      ++end;
    parts.push_back(std::string_view(text).substr(start, end + 1 - start));
  }
  KINEMA_ASSIGN_OR_RETURN(
      std::vector<std::string> phonemes,
      formats::PhonemesOf(
          parts, speech.language().empty() ? "en-us" : speech.language()));
  std::vector<figure::Clause> clauses;
  clauses.reserve(parts.size());
  for (size_t i = 0; i < parts.size(); ++i)
    clauses.push_back({std::move(phonemes[i]), parts[i].back()});
  figure::Utterance utterance(clauses);
  if (utterance.duration() <= 0)
    return InField("text", Invalid("has nothing to pronounce"));
  return utterance;
}

absl::StatusOr<figure::Utterance> ReadTimedPhonemes(const v1::Speech& speech) {
  constexpr double kLongestSpeech = 36'000;
  const auto alphabet =
      static_cast<figure::Alphabet>(std::max<int>(speech.alphabet(), 1) - 1);
  std::vector<figure::Sound> all;
  ValueReader read;
  float last = 0;
  for (int i = 0; i < speech.phonemes_size(); ++i) {
    const v1::TimedPhoneme& given = speech.phonemes(i);
    const std::string field = Indexed("phonemes", i);
    const double usual_end =
        i + 1 < speech.phonemes_size()
            ? std::max(speech.phonemes(i + 1).start(), given.start())
            : given.start() + 0.1;
    const float start =
        std::max(read.Number(field + ".start", given.start(),
                             {std::max(last - 1e-3, 0.0), kLongestSpeech}),
                 last);
    last = std::max(
        read.Number(field + ".end", given.has_end() ? given.end() : usual_end,
                    {given.start(), kLongestSpeech}),
        start);
    KINEMA_RETURN_IF_ERROR(read.status());
    const std::optional<std::vector<figure::Sound>> sounds =
        figure::SoundsOf(given.phoneme(), alphabet);
    if (!sounds)
      return InField(
          field + ".phoneme",
          Invalid("{} is not a sound of {}; is the `alphabet` right?",
                  Quoted(given.phoneme()),
                  std::array{"IPA", "ARPAbet",
                             "SAMPA"}[static_cast<int>(alphabet)]));
    const auto at = [&](size_t part) {
      return Lerp(
          start, last,
          static_cast<float>(part) / static_cast<float>(sounds->size()));
    };
    for (size_t k = 0; k < sounds->size(); ++k) {
      figure::Sound& sound = all.emplace_back((*sounds)[k]);
      sound.start = at(k);
      sound.end = at(k + 1);
    }
  }
  return figure::Utterance(all);
}

}  // namespace

absl::StatusOr<figure::Utterance> ReadUtterance(const v1::Speech& speech,
                                                CompileContext& context) {
  constexpr uint64_t kBytesPerSound = 64;
  if (speech.text().empty() == speech.phonemes().empty())
    return Invalid("takes either a `text` or `phonemes`");
  KINEMA_RETURN_IF_ERROR(context.Reserve(
      static_cast<double>(speech.ByteSizeLong()), kBytesPerSound, "sounds"));
  return speech.text().empty() ? ReadTimedPhonemes(speech)
                               : ReadSpokenText(speech);
}

}  // namespace kinema::scene
