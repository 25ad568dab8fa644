// Runs a scene for 30 steps in this process, and prints its hash and heights.

#include <kinema/core.h>

#include <iostream>

absl::Status Run(const char* path) {
  auto simulation = kinema::Simulation::Open(path);
  if (!simulation.ok()) return simulation.status();
  if (absl::Status status = simulation->Step(30); !status.ok()) return status;

  kinema::v1::FrameOptions options;
  options.set_hash(true);
  const auto frame = simulation->Look(options);
  if (!frame.ok()) return frame.status();
  kinema::sdk::FrameDecoder decoder;
  if (absl::Status status = decoder.Take(*frame); !status.ok()) return status;

  std::cout << frame->hash() << '\n';
  for (const kinema::sdk::Node& node : decoder.nodes())
    std::cout << node.name << ' ' << node.position[1] << '\n';
  return absl::OkStatus();
}

int main(int argc, char** argv) {
  const absl::Status status =
      argc == 2 ? Run(argv[1]) : absl::InvalidArgumentError("name one scene");
  if (!status.ok()) std::cerr << status.message() << '\n';
  return status.ok() ? 0 : 1;
}
