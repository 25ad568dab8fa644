// Requests and scenes that the service's tests share.

#ifndef KINEMA_TESTS_SERVER_SESSION_MESSAGES_H_
#define KINEMA_TESTS_SERVER_SESSION_MESSAGES_H_

#include <string>

#include "kinema/v1/service.pb.h"
#include "tests/support/proto_text.h"

namespace kinema::test {

// The ball's height is the time.
inline constexpr const char* kScene = R"(
rate: 10
nodes:
  - name: ball
    shape: {sphere: {radius: 0.5}}
    tracks: [{property: position.y, formula: t}]
  - name: spray
    particles: {per_second: 200, velocity: [0, 3, 0], spread_degrees: 30}
)";

// More steps than a test could ever wait for.
inline constexpr const char* kEndless = "steps: 1000000000000";

inline v1::CreateSessionRequest CreateRequest(
    const std::string& name, const std::string& yaml = kScene) {
  v1::CreateSessionRequest request;
  request.set_name(name);
  request.mutable_source()->mutable_text()->set_content(yaml);
  return request;
}

}  // namespace kinema::test

#endif  // KINEMA_TESTS_SERVER_SESSION_MESSAGES_H_
