#include "server/formats/phonemes.h"

#include <dlfcn.h>

#include <algorithm>
#include <mutex>

#include "absl/strings/ascii.h"
#include "core/base/names.h"
#include "core/base/status.h"

namespace kinema::formats {
namespace {

// It is loaded when first needed, so that a server runs without it.
struct Espeak {
  Espeak() {
    constexpr int kWithoutSound = 2, kWithoutExiting = 0x8000;
    void* library = dlopen("libespeak-ng.so.1", RTLD_NOW);
    if (library == nullptr) return;
    const auto initialize =
        reinterpret_cast<int (*)(int, int, const char*, int)>(
            dlsym(library, "espeak_Initialize"));
    set_voice = reinterpret_cast<decltype(set_voice)>(
        dlsym(library, "espeak_SetVoiceByName"));
    to_phonemes = reinterpret_cast<decltype(to_phonemes)>(
        dlsym(library, "espeak_TextToPhonemes"));
    speak = reinterpret_cast<decltype(speak)>(dlsym(library, "espeak_Synth"));
    is_ready = initialize != nullptr && set_voice != nullptr &&
               speak != nullptr && to_phonemes != nullptr &&
               initialize(kWithoutSound, 0, nullptr, kWithoutExiting) > 0;
  }

  bool is_ready = false;
  int (*set_voice)(const char*) = nullptr;
  const char* (*to_phonemes)(const void**, int, int) = nullptr;
  int (*speak)(const void*, size_t, unsigned, int, unsigned, unsigned,
               unsigned*, void*) = nullptr;
  // The library has one voice and one buffer.
  std::mutex mutex;
};

}  // namespace

absl::StatusOr<std::string> PhonemesOf(const std::string& text,
                                       const std::string& language) {
  constexpr int kUtf8 = 1, kIpaWithUnderscores = 2 | '_' << 8;
  static auto* const espeak = new Espeak;
  if (!espeak->is_ready)
    return InField("text", absl::UnimplementedError(
                               "needs espeak-ng on the server (Debian's "
                               "libespeak-ng1); or give `phonemes`"));
  // The library would take anything else for a path.
  const bool is_name =
      language.size() <= 24 && std::ranges::all_of(language, [](char c) {
        return absl::ascii_isalnum(c) || c == '-';
      });
  const std::scoped_lock lock(espeak->mutex);
  if (!is_name || espeak->set_voice(language.c_str()) != 0)
    return InField(
        "language",
        Invalid("espeak-ng has no language {}; `espeak-ng --voices` lists them",
                Quoted(language)));
  // Setting a voice queues a copy of it, which only speaking frees.
  constexpr int kFromACharacter = 1;
  espeak->speak("", 1, 0, kFromACharacter, 0, kUtf8, nullptr, nullptr);
  std::string phonemes;
  for (const void* rest = text.c_str(); rest != nullptr;) {
    const char* clause = espeak->to_phonemes(&rest, kUtf8, kIpaWithUnderscores);
    if (clause == nullptr) break;
    phonemes.append(clause).push_back(' ');
  }
  return phonemes;
}

}  // namespace kinema::formats
