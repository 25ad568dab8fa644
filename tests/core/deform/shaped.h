// The meshes that nodes come to, and how near they are to others.

#ifndef KINEMA_TESTS_CORE_DEFORM_SHAPED_H_
#define KINEMA_TESTS_CORE_DEFORM_SHAPED_H_

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry/mesh.h"
#include "gtest/gtest.h"
#include "tests/core/rigid/rigid_scene.h"
#include "tests/support/matchers.h"

namespace kinema::test {

// A world of one node, named `a`, with these fields.
absl::StatusOr<TestWorld> WorldOfOne(std::string_view fields,
                                     const TestWorld::Files& files = {});

// All that a node draws, in world space.
Mesh DrawnMesh(TestWorld& scene, std::string_view node = "a");
Mesh MeshWith(std::string_view fields, const TestWorld::Files& files = {});

// The worst distance of a vertex of `moved` from where `truth` takes that of
// `rest`.
float WorstMiss(const Mesh& rest, const Mesh& moved,
                const std::function<Vec3(Vec3)>& truth);
// The farthest that a vertex of either is from the other's surface.
float SurfaceGap(const Mesh& a, const Mesh& b);

std::string ListOf(const std::vector<Vec3>& points);
// A ring of quads.
std::string TorusObj();

}  // namespace kinema::test

#endif  // KINEMA_TESTS_CORE_DEFORM_SHAPED_H_
