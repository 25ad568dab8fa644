#include "core/motion/formula.h"

#include <cmath>
#include <numbers>

#include "gtest/gtest.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

double Value(const std::string& text, double t) {
  return Must(Formula::Parse(text)).At(t)[0];
}

TEST(Formulas, MatchTheSameArithmeticInCpp) {
  Formula formula =
      Must(Formula::Parse("0.25 + abs(sin(4 * t)) * exp(-0.5 * t), t^2, pi"));
  ASSERT_EQ(formula.width(), 3);
  for (const double t : {0.0, 0.3, 1e4}) {
    const Numbers at = formula.At(t);
    EXPECT_DOUBLE_EQ(at[0],
                     0.25 + std::abs(std::sin(4 * t)) * std::exp(-0.5 * t));
    EXPECT_DOUBLE_EQ(at[1], t * t);
    EXPECT_DOUBLE_EQ(at[2], std::numbers::pi);
  }
}

TEST(Formulas, HaveTheFunctionsOfAShadingLanguage) {
  EXPECT_EQ(Value("mod(t, 2)", -0.5), 1.5);
  EXPECT_EQ(Value("fract(t)", -0.25), 0.75);
  EXPECT_EQ(Value("clamp(t, 0, 1)", 3), 1);
  EXPECT_EQ(Value("mix(2, 6, t)", 0.25), 3);
  EXPECT_EQ(Value("smoothstep(0, 4, t)", 1), 0.15625);
  EXPECT_EQ(Value("step(1, t) + floor(t)", 1.5), 2);
  EXPECT_EQ(Value("t <= 1 ? 5 : 7", 1), 5);
  EXPECT_EQ(Value("-t^2", 3), -9);
  EXPECT_DOUBLE_EQ(Value("log(e)", 0), 1);
}

TEST(Formulas, BadOnesSayWhy) {
  EXPECT_TRUE(Fails(Formula::Parse("sine(t)"), {"sine", "did you mean"}));
  EXPECT_TRUE(Fails(Formula::Parse("2 * (t"), {"parenthesis"}));
  EXPECT_TRUE(Fails(Formula::Parse("t = 3"), {"assign"}));
  EXPECT_TRUE(Fails(Formula::Parse("rnd()"), {"unknown name"}));
  EXPECT_TRUE(Fails(Formula::Parse("1, 2, 3, 4, 5"), {"5 expressions"}));
  EXPECT_TRUE(Fails(Formula::Parse(std::string(1 << 20, '(')), {"longer"}));
  EXPECT_FALSE(Formula::Parse(" ").ok());
  EXPECT_FALSE(Formula::Parse("\"text\"").ok());
}

}  // namespace
}  // namespace kinema::test
