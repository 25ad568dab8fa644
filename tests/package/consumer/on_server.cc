// Runs a scene for 30 steps on a server of its own, the kinema-server on PATH,
// and prints its hash and heights.

#include <kinema/sdk.h>

#include <iostream>

absl::Status Run(const char* path) {
  const auto server = kinema::sdk::PrivateServer::Start();
  if (!server.ok()) return server.status();
  const auto client = kinema::sdk::Client::Connect(server->address());
  if (!client.ok()) return client.status();

  kinema::sdk::SceneFiles files;
  const auto source = files.OpenScene(path);
  if (!source.ok()) return source.status();
  kinema::v1::CreateSessionRequest create;
  *create.mutable_source() = *source;
  const auto created = client->Create(create, files);
  if (!created.ok()) return created.status();

  kinema::v1::StepSessionRequest step;
  step.set_session(created->session().name());
  step.set_steps(30);
  step.mutable_frame()->set_hash(true);
  const auto reached = client->Step(step);
  if (!reached.ok()) return reached.status();
  kinema::sdk::FrameDecoder decoder;
  if (absl::Status status = decoder.Take(reached->frame()); !status.ok())
    return status;

  std::cout << reached->frame().hash() << '\n';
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
