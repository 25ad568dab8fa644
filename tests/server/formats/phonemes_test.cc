#include "server/formats/phonemes.h"

#include <algorithm>
#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "server/formats/filter_program.h"
#include "tests/server/formats/models.h"

namespace kinema::formats {
namespace {

using ::testing::HasSubstr;

absl::StatusOr<std::vector<std::string>> Pronounced(
    const std::vector<std::string_view>& clauses,
    const std::string& language = "en-us") {
  return PhonemesOf(clauses, language);
}

TEST(Phonemes, EachClauseGetsItsOwnSounds) {
  EXPECT_THAT(Must(Pronounced({"Me,", "...", "you\nsee?", "[[ppkkppkk]]"})),
              ElementsAre("m_ˈiː ", "", "j_uː s_ˈiː ", HasSubstr("k")));
}

TEST(Phonemes, ALongClauseLosesNoWord) {
  constexpr int kWords = 400;
  std::string clause;
  for (int i = 0; i < kWords; ++i) clause += "мама ";
  const std::string sounds = Must(Pronounced({clause}, "ru")).at(0);
  EXPECT_EQ(std::ranges::count(sounds, 'm'), 2 * kWords);
}

TEST(Phonemes, ASymbolThatHarmsEspeakLeavesLaterTextsAlone) {
  const std::vector<std::string> before = Must(Pronounced({"hello"}));
  const auto harmed = Pronounced({"\u058d<"});
  EXPECT_TRUE(harmed.ok() || Fails(harmed, {"cannot be pronounced"}));
  EXPECT_EQ(Must(Pronounced({"hello"})), before);
}

TEST(Phonemes, ALanguageIsAName) {
  EXPECT_TRUE(Fails(Pronounced({"hello"}, "klingonese"), {"no language"}));
  EXPECT_TRUE(Fails(Pronounced({"hello"}, "gmw/en"), {"no language"}));
}

constexpr std::chrono::seconds kAmplePatience(60);

TEST(FilterThrough, PassesMoreThanAPipeHolds) {
  const std::string input(1 << 20, 'a');
  EXPECT_EQ(Must(FilterThrough({"tr", "a", "b"}, input, kAmplePatience)),
            std::string(input.size(), 'b'));
}

TEST(FilterThrough, TellsHowAProgramFailed) {
  const auto status = [](const std::vector<std::string>& command) {
    return FilterThrough(command, "", kAmplePatience).status();
  };
  EXPECT_TRUE(absl::IsNotFound(status({"kinema-has-no-such-program"})));
  EXPECT_TRUE(absl::IsInvalidArgument(status({"false"})));
  EXPECT_TRUE(absl::IsAborted(status({"sh", "-c", "kill -KILL $$"})));
  EXPECT_TRUE(absl::IsDeadlineExceeded(
      FilterThrough({"sleep", "600"}, "", std::chrono::milliseconds(10))
          .status()));
}

}  // namespace
}  // namespace kinema::formats
