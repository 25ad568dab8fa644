#include "tests/benchmarks/service/bench.h"

#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <fstream>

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

Bench::Bench(const Words& flags)
    : server_(Command(data_.path(), flags)),
      address_(server_.AwaitLine("grpc ")),
      client_(Must(sdk::Client::Connect(address_))) {}

void Bench::Create(const std::string& name, const std::string& scene,
                   const std::string& options) const {
  v1::CreateSessionRequest request = CreateRequest(name, scene);
  *request.mutable_options() = FromText<v1::SessionOptions>(options);
  sdk::SceneFiles files;
  Must(client_.Create(request, files));
}

double Bench::ProcessorSeconds() const {
  clockid_t clock = 0;
  timespec time{};
  if (clock_getcpuclockid(server_.id(), &clock) != 0 ||
      clock_gettime(clock, &time) != 0)
    throw std::runtime_error("the server is gone");
  return static_cast<double>(time.tv_sec) +
         1e-9 * static_cast<double>(time.tv_nsec);
}

double Bench::ResidentMegabytes() const {
  double size = 0, resident = 0;
  std::ifstream("/proc/" + std::to_string(server_.id()) + "/statm") >> size >>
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
