// The real CLI and the real server, in a folder and on ports of the test's own.

#ifndef KINEMA_TESTS_END_TO_END_KINEMA_FIXTURE_H_
#define KINEMA_TESTS_END_TO_END_KINEMA_FIXTURE_H_

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"
#include "tests/support/files.h"
#include "tests/support/process.h"

namespace kinema::test {

using Json = nlohmann::json;

// More steps than any test waits for.
inline constexpr const char* kEndless = "1000000000000";

// `ball` moves along X at 1 m/s and carries `pea`; `spray` emits particles.
inline constexpr const char* kScene = R"(nodes:
  - name: ball
    shape: {sphere: {radius: 0.2}}
    tracks: [{property: position.x, formula: t}]
  - {name: pea, parent: ball, position: [0, 1, 0]}
  - name: spray
    particles: {per_second: 120, lifetime: 2, velocity: [0, 5, 0], spread_degrees: 20}
)";

std::vector<Json> JsonLines(const std::string& text);

// Ended with `status`, printed no results, and has every part in its errors.
testing::AssertionResult Refused(const Outcome& outcome, int status,
                                 std::initializer_list<std::string_view> parts);

testing::AssertionResult Near(const Json& vector,
                              const std::vector<double>& expected,
                              double tolerance = 1e-5);

// Has `scene.yaml`, which holds kScene, in the CLI's working folder.
class KinemaTest : public testing::Test {
 protected:
  KinemaTest();

  // From here on, KINEMA_SERVER names this server.
  void StartServer(const std::string& listen = "127.0.0.1:0",
                   const std::string& web = "off", const Words& flags = {});

  std::unique_ptr<Process> Start(Words arguments) const;
  Outcome Kinema(Words arguments) const;
  // The output of a call that has to succeed.
  std::string Output(Words arguments) const;
  // The one frame that a call prints, given --json.
  Json Frame(Words arguments) const;
  std::vector<Json> Sessions() const;
  // Waits until the only session, or the first by name, is so.
  void AwaitSession(const std::string& key, const Json& value) const;

  void Write(const std::string& name, std::string_view bytes) const;
  // Whether the CLI's TMPDIR is empty.
  bool LeftNoFiles() const;

  TemporaryFolder folder_;
  TemporaryFolder temporary_;
  Launch launch_;
  Launch server_launch_ = {.folder = folder_.path()};
  std::unique_ptr<Process> server_;
  std::string address_;
};

}  // namespace kinema::test

#endif  // KINEMA_TESTS_END_TO_END_KINEMA_FIXTURE_H_
