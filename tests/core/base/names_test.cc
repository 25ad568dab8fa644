#include "core/base/names.h"

#include <string>
#include <vector>

#include "core/base/status.h"
#include "core/base/utf8.h"
#include "gtest/gtest.h"

namespace kinema {
namespace {

TEST(Names, TheLongestKnownOneIsTakenFromAnAddress) {
  const auto exists = [](std::string_view name) {
    return name == "Cube" || name == "Cube.001";
  };
  std::string_view address = "Cube.001.position.x";
  EXPECT_EQ(TakeName(address, exists), "Cube.001");
  EXPECT_EQ(address, ".position.x");
  address = "Sphere/joint.rotation";
  EXPECT_EQ(TakeName(address, exists), "Sphere");
}

TEST(Names, AnyNameSurvivesBeingPutInAnAddress) {
  for (const char* name : {"plain", "a.b", "a/b[2]", "\"q\"", "back\\.slash"}) {
    const std::string text = NameInAddress(name) + ".scale";
    std::string_view address = text;
    EXPECT_EQ(TakeName(address, [](std::string_view) { return false; }), name);
    EXPECT_EQ(address, ".scale");
  }
}

TEST(Names, AnUnknownOneGetsTheNearestOrAList) {
  const std::vector<std::string> known = {"radius", "b_Head_05"};
  EXPECT_EQ(SuggestName("raduis", known), "; did you mean \"radius\"?");
  EXPECT_EQ(SuggestName("head", known), "; did you mean \"b_Head_05\"?");
  EXPECT_EQ(SuggestName("zzz", known), R"(; there are "radius", "b_Head_05")");
}

TEST(Names, ASuggestionTellsOfAnAccentStoredApart) {
  const std::vector<std::string> known = {"cafe\u0301"};
  EXPECT_NE(SuggestName("caf\u00e9", known).find("accent"), std::string::npos);
  EXPECT_EQ(SuggestName("cafe", known).find("accent"), std::string::npos);
}

TEST(Names, QuotingMakesAnyBytesShortAndPrintable) {
  EXPECT_EQ(Quoted("é\n\xff"), R"("é\x0a\xff")");
  EXPECT_LT(Quoted(std::string(100000, 'x')).size(), 200);
}

TEST(Utf8, RefusesOverlongFormsSurrogatesAndCutCharacters) {
  EXPECT_TRUE(IsUtf8("aé漢😀"));
  for (const char* bad :
       {"\xc0\x80", "\xed\xa0\x80", "\xe6\xbc", "\xf4\x90\x80\x80", "\x80"}) {
    EXPECT_FALSE(IsUtf8(bad)) << Quoted(bad);
  }
}

TEST(FieldPaths, GrowOutwardAsAnErrorIsPassedUp) {
  const absl::Status error =
      InField("nodes", InField("[2]", InField("radius", Invalid("bad"))));
  EXPECT_EQ(FieldOf(error), "nodes[2].radius");
  EXPECT_TRUE(InField("nodes", absl::OkStatus()).ok());
}

}  // namespace
}  // namespace kinema
