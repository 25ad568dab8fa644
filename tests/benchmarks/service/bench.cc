#include "tests/benchmarks/service/bench.h"

#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <fstream>

#include "fmt/core.h"
#include "tests/server/session/messages.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

Words Command(const std::filesystem::path& data, const Words& flags) {
  Words command = {KINEMA_SERVER_PROGRAM,
                   "--listen=127.0.0.1:0",
                   "--web=off",
                   "--log-level=warn",
                   "--data",
                   data};
  command.insert(command.end(), flags.begin(), flags.end());
  return command;
}

}  // namespace

const char* const kCartPole = R"(nodes:
  - {name: cart, position: [0, 1, 0], shape: {box: {size: [0.4, 0.2, 0.2]}}, rigid: {mass: 1, can_sleep: false}}
  - {name: rail, position: [0, 1, 0], joint: {body: cart, slider: {axis: [1, 0, 0]}}}
  - {name: pole, position: [0, 1.5, 0], shape: {capsule: {radius: 0.02, length: 1}}, rigid: {mass: 0.1, can_sleep: false}}
  - {name: pivot, position: [0, 1, 0], joint: {body: pole, to: cart, hinge: {axis: [0, 0, 1]}}}
)";

v1::StepSessionRequest Control(const std::string& name) {
  return FromText<v1::StepSessionRequest>(fmt::format(
      "session: '{}' edits {{push {{target: 'cart' force {{x: 0.01}}}}}} "
      "values: ['cart.position.x', 'cart.rigid.velocity.x', 'pole.rotation', "
      "'pole.rigid.angular_velocity.z']",
      name));
}

const char* const kYard = R"(nodes:
  - {name: ground, shape: {plane: {}}, collider: {}}
  - {name: crates, position: [0, 0.6, 0], shape: {box: {}}, rigid: {}, copies: {count: [3, 3, 3], spacing: 1.1, jitter: [0.03, 0, 0.03]}}
  - {name: jet, position: [5, 0, 0], particles: {per_second: 300, lifetime: 1, velocity: [0, 5, 0], spread_degrees: 20}}
  - {name: flag, position: [9, 2, 0], shape: {grid: {resolution: 8}}, cloth: {pins: [{vertices: [0, 7]}]}}
)";

Bench::Bench(const Words& flags)
    : server_(Command(data_.path(), flags)),
      address_(server_.AwaitLine("grpc ")),
      client_(Must(sdk::Client::Connect(address_))) {}

void CreateOn(const sdk::Client& client, const std::string& name,
              const std::string& scene, const std::string& options) {
  v1::CreateSessionRequest request = CreateRequest(name, scene);
  *request.mutable_options() = FromText<v1::SessionOptions>(options);
  sdk::SceneFiles files;
  Must(client.Create(request, files));
}

double ProcessorSecondsOf(pid_t process) {
  clockid_t clock = 0;
  timespec time{};
  if (clock_getcpuclockid(process, &clock) != 0 ||
      clock_gettime(clock, &time) != 0)
    throw std::runtime_error("the server is gone");
  return static_cast<double>(time.tv_sec) +
         1e-9 * static_cast<double>(time.tv_nsec);
}

double ResidentMegabytesOf(pid_t process) {
  double size = 0, resident = 0;
  std::ifstream("/proc/" + std::to_string(process) + "/statm") >> size >>
      resident;
  return resident * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
}

double Bench::DiskMegabytes() const {
  double bytes = 0;
  for (const auto& file : std::filesystem::directory_iterator(data_.path()))
    bytes += static_cast<double>(file.file_size());
  return bytes / 1e6;
}

double Median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.at(values.size() / 2);
}

}  // namespace kinema::test
