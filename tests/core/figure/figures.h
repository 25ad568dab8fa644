// Worlds with the examples' figures in them.

#ifndef KINEMA_TESTS_CORE_FIGURE_FIGURES_H_
#define KINEMA_TESTS_CORE_FIGURE_FIGURES_H_

#include <string>
#include <vector>

#include "core/base/isometry.h"
#include "core/base/status.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/core/rigid/rigid_scene.h"
#include "tests/support/files.h"
#include "tests/support/matchers.h"
#include "tests/support/scenes.h"

namespace kinema::test {

// `nodes` is a list without its brackets, and names the examples' assets by
// their paths in that folder.
absl::StatusOr<TestWorld> Figures(const std::string& nodes,
                                  TestWorld::Files files = {});

// In world space.
std::vector<Vec3> SkinOf(TestWorld& scene, std::string_view node);
float MorphWeight(TestWorld& scene, std::string_view node,
                  std::string_view morph);

// A skeleton's field. The names are of the hips, the chest and the head, and
// then for each side, with `$` for its name: thigh, shin, foot, upper arm,
// forearm and hand. Its arms are at 45 degrees.
std::string SkeletonNamed(const std::vector<std::string>& names,
                          const std::string& left, const std::string& right,
                          float leg = 0.42F);

}  // namespace kinema::test

#endif  // KINEMA_TESTS_CORE_FIGURE_FIGURES_H_
