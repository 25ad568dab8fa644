#include "tests/support/matchers.h"

#include <string>

namespace kinema {

std::ostream& operator<<(std::ostream& out, const Vec3& v) {
  return out << '[' << v.x << ", " << v.y << ", " << v.z << ']';
}

std::ostream& operator<<(std::ostream& out, const Quat& q) {
  return out << '[' << q.x << ", " << q.y << ", " << q.z << ", " << q.w << ']';
}

namespace test {

void Must(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.ToString());
}

testing::AssertionResult Fails(const absl::Status& status,
                               std::initializer_list<std::string_view> parts) {
  if (status.ok()) return testing::AssertionFailure() << "it succeeded";
  const std::string message(status.message());
  for (const std::string_view part : parts) {
    if (message.find(part) != std::string::npos) continue;
    return testing::AssertionFailure()
           << "'" << part << "' is not in: " << message;
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult Near(Vec3 actual, Vec3 expected, float tolerance) {
  const float distance = Distance(actual, expected);
  if (distance <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << actual << " is " << distance << " from " << expected;
}

testing::AssertionResult Near(Quat actual, Quat expected, float radians) {
  const float angle = AngleBetween(actual, expected);
  if (angle <= radians) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << actual << " is " << angle << " rad from " << expected;
}

}  // namespace test
}  // namespace kinema
