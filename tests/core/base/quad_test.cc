#include "core/base/quad.h"

#include <cmath>

#include "gtest/gtest.h"

namespace kinema::test {
namespace {

TEST(Quad, HasTheCosinesAndSinesOfTheLibrary) {
  for (int i = -5000; i <= 5000; ++i) {
    const quad::Quad angles =
        quad::Quad{1e-6F, 1e-3F, 0.011F, 1.3F} * static_cast<float>(i);
    const auto [cosines, sines] = quad::CosineAndSine(angles);
    for (int lane = 0; lane < 4; ++lane) {
      ASSERT_NEAR(cosines[lane], std::cos(double{angles[lane]}), 3e-7)
          << angles[lane];
      ASSERT_NEAR(sines[lane], std::sin(double{angles[lane]}), 3e-7)
          << angles[lane];
    }
  }
}

}  // namespace
}  // namespace kinema::test
