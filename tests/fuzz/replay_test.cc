#include <string>

#include "gtest/gtest.h"
#include "tests/fuzz/target.h"

namespace kinema::fuzz {
namespace {

class FuzzTarget : public testing::TestWithParam<Target> {};

// A broken promise aborts. Seeds that are all refused would leave a fuzzer at
// the first check.
TEST_P(FuzzTarget, KeepsItsPromisesOnItsSeedsAndAcceptsSome) {
  int accepted = 0;
  for (const std::string& seed : SeedsOf(GetParam())) {
    if (GetParam().run(seed)) ++accepted;
  }
  EXPECT_GT(accepted, 0);
}

INSTANTIATE_TEST_SUITE_P(Each, FuzzTarget, testing::ValuesIn(Targets()),
                         [](const testing::TestParamInfo<Target>& each) {
                           return std::string(each.param.name);
                         });

}  // namespace
}  // namespace kinema::fuzz
