// Assertions about statuses and small vectors.

#ifndef KINEMA_TESTS_SUPPORT_MATCHERS_H_
#define KINEMA_TESTS_SUPPORT_MATCHERS_H_

#include <initializer_list>
#include <ostream>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "core/base/math.h"
#include "gtest/gtest.h"

namespace kinema {

std::ostream& operator<<(std::ostream& out, const Vec3& v);
std::ostream& operator<<(std::ostream& out, const Quat& q);

namespace test {

// The value, or an exception that fails the test with the error.
template <typename T>
T Must(absl::StatusOr<T> result) {
  if (!result.ok()) throw std::runtime_error(result.status().ToString());
  return *std::move(result);
}
void Must(const absl::Status& status);

// EXPECT_TRUE(Fails(status, {"a.yaml:3", "radius"})): an error whose message
// holds every one of `parts`.
testing::AssertionResult Fails(const absl::Status& status,
                               std::initializer_list<std::string_view> parts);
template <typename T>
testing::AssertionResult Fails(const absl::StatusOr<T>& result,
                               std::initializer_list<std::string_view> parts) {
  return Fails(result.status(), parts);
}

testing::AssertionResult Near(Vec3 actual, Vec3 expected, float tolerance);

// As rotations, so q is near -q.
testing::AssertionResult Near(Quat actual, Quat expected, float radians);

}  // namespace test
}  // namespace kinema

#endif  // KINEMA_TESTS_SUPPORT_MATCHERS_H_
