#include <cmath>
#include <string>
#include <vector>

#include "tests/server/formats/models.h"

namespace kinema::formats {
namespace {

const std::string kTrcHeader =
    "PathFileType\t4\t(X/Y/Z)\ttake\n"
    "DataRate\tNumFrames\tNumMarkers\tUnits\n"
    "50.0\t2\t2\tm\n"
    "Frame#\tTime\tknee\t\t\ttoe\t\t\n"
    "\t\tX1\tY1\tZ1\tX2\tY2\tZ2\n";
const std::string kTrc = kTrcHeader +
                         "1\t0.00\t1.5\t2\t-3\t4\t5\t6\n"
                         "2\t0.02\t7\t8\t9\t10\t11\t12.25\n";

ModelFile ExpectTake(const std::string& text) {
  ModelFile model = Must(Read("a.trc", text));
  EXPECT_THAT(JointNames(model), ElementsAre("knee", "toe"));
  EXPECT_EQ(model.markers->rate, 50);
  EXPECT_THAT(model.markers->points,
              ElementsAre(Vec3{1.5, 2, -3}, Vec3{4, 5, 6}, Vec3{7, 8, 9},
                          Vec3{10, 11, 12.25}));
  return model;
}

TEST(Trc, ACommaAmongDecimalPointsMayMarkThousands) {
  EXPECT_TRUE(Fails(Read("a.trc", Replaced(kTrc, "\t7\t", "\t1,340\t")),
                    {"a.trc:", "1,340", "thousands"}));
  ExpectTake(Replaced(Replaced(kTrc, "1.5", "1.500"), ".", ","));
}

TEST(Trc, ReadsWhatEditorsAndSpreadsheetsSave) {
  auto ways = AsPeopleSaveIt(Replaced(kTrc, "\t", " "));
  ways["with tabs"] = kTrc;
  ways["commas"] = Replaced(kTrc, "\t", ",");
  ways["semicolons"] = Replaced(Replaced(kTrc, "\t", ";"), ".", ",");
  ways["a quoted decimal comma"] = Replaced(ways["commas"], "1.5", "\"1,5\"");
  ways["empty rows"] = Replaced(ways["commas"], "\n", "\n,,,\n");
  ways["a title"] = "Walk 3, left foot\nSubject 7\n" + kTrc;
  ways["a minus sign"] = Replaced(kTrc, "-", "\u2212");
  ways["a unit spelt out"] = Replaced(kTrc, "\tm\n", "\tMetres\n");
  ways["virtual markers"] = Replaced(kTrc, "2\tm", "1\tm");
  ways["capitals"] = Replaced(kTrc, "DataRate", "DATARATE");
  for (const auto& [way, bytes] : ways) {
    SCOPED_TRACE(way);
    EXPECT_THAT(ExpectTake(bytes).warnings, IsEmpty());
  }
}

TEST(Trc, AMarkerWithoutALabelShiftsNoOther) {
  const ModelFile model = ExpectTake(Replaced(
      Replaced(Replaced(kTrc, "\ttoe", "\t\t\t\ttoe"), "-3", "-3\t0\t0\t1"),
      "\t9", "\t9\t0\t0\t1"));
  EXPECT_THAT(model.warnings, IsEmpty());
  ExpectTake(Replaced(kTrc, "knee\t\t\t", "knee\t"));
}

TEST(Trc, WarnsOfWhatDoesNotAddUp) {
  const auto with = [](std::string_view from, std::string_view to) {
    return Replaced(kTrc, from, to);
  };
  EXPECT_TRUE(Warns(ExpectTake(with("50.0\t2", "50.0\t3")), {"2 frames", "3"}));
  EXPECT_TRUE(Warns(ExpectTake(with("2\tm", "5\tm")), {"2 markers", "5"}));
  EXPECT_TRUE(Warns(ExpectTake(with("0.02", "0.08")), {"0.08 s", "0.02 s"}));
  EXPECT_TRUE(
      Warns(ExpectTake(with("12.25", "12.25\t13")), {"a.trc:7", "column 8"}));
  EXPECT_TRUE(
      Warns(ExpectTake(with("Y1\tZ1", "Z1\tY1")), {"a.trc:5", "X, Y and Z"}));
  EXPECT_TRUE(Warns(Must(Read("a.trc", kTrcHeader + "1 0 4 5 6")),
                    {"a.trc:6", "short"}));
  EXPECT_TRUE(Warns(ExpectTake(kTrc + "END"), {"a.trc:8", "no frame"}));

  const ModelFile cut = Must(Read("a.trc", with("\t12.25", "")));
  EXPECT_TRUE(Warns(cut, {"a.trc:7", "columns 6 to 8"}));
  EXPECT_TRUE(std::isnan(cut.markers->points[3].x));
}

TEST(Markers, AreNoMoreThanASkeletonHolds) {
  std::string labels;
  for (int i = 0; i <= 65536; ++i)
    labels += " m" + std::to_string(1'000'000'000 + i);
  EXPECT_TRUE(Fails(Read("a.trc", "DataRate\n60\nFrame# Time" + labels + "\n1"),
                    {"65536 markers"}));
}

}  // namespace
}  // namespace kinema::formats
