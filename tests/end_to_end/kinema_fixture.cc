#include "tests/end_to_end/kinema_fixture.h"

#include <cmath>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace kinema::test {

std::vector<Json> JsonLines(const std::string& text) {
  std::vector<Json> values;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    values.push_back(Json::parse(line));
  }
  return values;
}

testing::AssertionResult Refused(
    const Outcome& outcome, int status,
    std::initializer_list<std::string_view> parts) {
  if (outcome.status != status || !outcome.output.empty()) {
    return testing::AssertionFailure() << outcome;
  }
  for (const std::string_view part : parts) {
    if (outcome.errors.find(part) == std::string::npos) {
      return testing::AssertionFailure() << "no " << part << " in " << outcome;
    }
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult Near(const Json& vector,
                              const std::vector<double>& expected,
                              double tolerance) {
  bool near = vector.size() == expected.size();
  for (size_t i = 0; near && i < expected.size(); ++i) {
    near = std::abs(vector[i].get<double>() - expected[i]) <= tolerance;
  }
  if (near) return testing::AssertionSuccess();
  return testing::AssertionFailure() << vector << " is not within " << tolerance
                                     << " of " << Json(expected);
}

KinemaTest::KinemaTest()
    : launch_{.folder = folder_.path(),
              .environment = {{"TMPDIR", temporary_.path()}}} {
  Write("scene.yaml", kScene);
}

void KinemaTest::StartServer(const std::string& listen, const std::string& web,
                             const Words& flags) {
  Words command = {KINEMA_SERVER_PROGRAM, "--listen", listen, "--web", web,
                   "--threads=2"};
  command.insert(command.end(), flags.begin(), flags.end());
  // Any before it is killed first.
  server_.reset();
  server_ = std::make_unique<Process>(command, server_launch_);
  address_ = server_->AwaitLine("grpc ");
  launch_.environment["KINEMA_SERVER"] = address_;
}

std::unique_ptr<Process> KinemaTest::Start(Words arguments) const {
  arguments.insert(arguments.begin(), KINEMA_CLI);
  return std::make_unique<Process>(std::move(arguments), launch_);
}

Outcome KinemaTest::Kinema(Words arguments) const {
  return Start(std::move(arguments))->Wait();
}

std::string KinemaTest::Output(Words arguments) const {
  Outcome outcome = Kinema(std::move(arguments));
  if (outcome.status != 0) {
    throw std::runtime_error(testing::PrintToString(outcome));
  }
  return std::move(outcome.output);
}

Json KinemaTest::Frame(Words arguments) const {
  arguments.emplace_back("--json");
  std::vector<Json> frames = JsonLines(Output(std::move(arguments)));
  EXPECT_EQ(frames.size(), 1);
  return std::move(frames.at(0));
}

std::vector<Json> KinemaTest::Sessions() const {
  return JsonLines(Output({"list", "--json"}));
}

void KinemaTest::AwaitSession(const std::string& key, const Json& value) const {
  Await(key + " to be " + value.dump(), [&] {
    const std::vector<Json> sessions = Sessions();
    return !sessions.empty() && sessions[0].at(key) == value;
  });
}

void KinemaTest::Write(const std::string& name, std::string_view bytes) const {
  folder_.Write(name, bytes);
}

bool KinemaTest::LeftNoFiles() const {
  return std::filesystem::is_empty(temporary_.path());
}

}  // namespace kinema::test
