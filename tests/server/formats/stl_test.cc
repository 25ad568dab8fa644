#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "tests/server/formats/models.h"

namespace kinema::formats {
namespace {

constexpr const char* kSquare = R"(solid square
 facet normal 0 0 1
  outer loop
   vertex 0 0 0
   vertex 2.5 0 0
   vertex 2.5e0 1 0
  endloop
 endfacet
 FACET NORMAL 0 0 0
  OUTER LOOP
   VERTEX 0 0 0
   VERTEX 2.5 1 0
   VERTEX 0 1 0
  ENDLOOP
 ENDFACET
endsolid square
)";

std::string BinarySquare(std::string title, float width = 2.5F) {
  using Facet = std::array<float, 12>;
  title.resize(80, ' ');
  title += std::string("\2\0\0\0", 4);
  for (const Facet& facet : {Facet{0, 0, 1, 0, 0, 0, width, 0, 0, width, 1, 0},
                             Facet{0, 0, 0, 0, 0, 0, width, 1, 0, 0, 1, 0}}) {
    title.append(reinterpret_cast<const char*>(facet.data()), sizeof(facet));
    title += "ab";
  }
  return title;
}

void ExpectSquare(const std::string& bytes) {
  const ModelFile model = Must(Read("parts/a.STL", bytes));
  EXPECT_THAT(JointNames(model), ElementsAre("a"));
  EXPECT_THAT(
      FirstMesh(model).positions,
      ElementsAre(Vec3{}, Vec3{2.5, 0, 0}, Vec3{2.5, 1, 0}, Vec3{0, 1, 0}));
  EXPECT_THAT(FirstMesh(model).triangles,
              ElementsAre(Triangle{0, 1, 2}, Triangle{0, 2, 3}));
}

TEST(Stl, ReadsTextHoweverItWasSaved) {
  ExpectSquare(kSquare);
  for (const auto& [way, bytes] : AsPeopleSaveIt(kSquare)) {
    SCOPED_TRACE(way);
    ExpectSquare(bytes);
  }
}

TEST(Stl, ReadsBinaryEvenIfItStartsLikeTextOrIsPadded) {
  ExpectSquare(BinarySquare("exported"));
  ExpectSquare(BinarySquare("solid square"));
  ExpectSquare(BinarySquare("solid square") + "\r\n");
}

TEST(Stl, SaysWhatIsWrong) {
  EXPECT_TRUE(Fails(Read("a.stl", BinarySquare("").substr(0, 150)),
                    {"cut short", "1 of its 2"}));
  EXPECT_TRUE(Fails(Read("a.stl", BinarySquare("", NAN)), {"not finite"}));
  EXPECT_TRUE(Fails(Read("a.stl", Replaced(kSquare, "2.5 0 0", "2.5 x 0")),
                    {"a.stl:5", "3 finite numbers"}));
  EXPECT_TRUE(Fails(Read("a.stl", Replaced(kSquare, "vertex 0 0 0", "")),
                    {"a.stl:7", "3 vertices"}));
  EXPECT_TRUE(Fails(Read("a.stl", "solid a\nendsolid a"), {"no triangles"}));
}

TEST(Stl, AFacetMayLieOnAnyNumberOfLines) {
  ExpectSquare(Replaced(kSquare, "\n  ", " "));
  ExpectSquare(Replaced(kSquare, "end", "end "));
  ExpectSquare(Replaced(kSquare, "square", "vertex 1"));
}

TEST(Stl, WarnsOfACountThatIsTooLow) {
  std::string bytes = BinarySquare("");
  bytes[80] = 0;
  ExpectSquare(bytes);
  EXPECT_TRUE(Warns(Must(Read("a.stl", bytes)), {"says 0", "2 are read"}));
  bytes[80] = 1;
  EXPECT_TRUE(Warns(Must(Read("a.stl", bytes)), {"says 1", "room for 2"}));
}

}  // namespace
}  // namespace kinema::formats
