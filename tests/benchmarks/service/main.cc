// kinema_service_benchmarks WORKLOAD [SERVER FLAGS] prints one JSON object, for
// scripts/bench.

#include <iostream>
#include <map>
#include <string>

#include "nlohmann/json.hpp"
#include "tests/benchmarks/service/bench.h"

int main(int argc, char** argv) {
  namespace test = kinema::test;
  const std::map<std::string, test::Figures (*)(const test::Words&)> workloads =
      {{"lock_step", test::LockStep},     {"storage", test::Storage},
       {"pile_stream", test::PileStream}, {"watchers", test::Watchers},
       {"sessions", test::ManySessions},  {"churn", test::Churn},
       {"cluster", test::ManyServers}};
  if (argc < 2 || !workloads.contains(argv[1])) {
    std::cerr << "name a workload of the service\n";
    return 2;
  }
  std::cout << nlohmann::json(workloads.at(argv[1])({argv + 2, argv + argc}))
            << '\n';
}
