// A scene whose session starts again whenever one of its files is saved.

#ifndef KINEMA_CLIENT_CLI_LIVE_SCENE_H_
#define KINEMA_CLIENT_CLI_LIVE_SCENE_H_

#include <string>

#include "absl/status/statusor.h"
#include "client/cli/file_watch.h"
#include "client/cli/invocation.h"
#include "client/cli/requests.h"

namespace kinema::cli {

// Not a session, nor a scene from standard input or a pipe.
bool CanReload(const Invocation& call);

class LiveScene {
 public:
  explicit LiveScene(const Invocation& call) : call_(call) {}
  LiveScene(const LiveScene&) = delete;
  LiveScene& operator=(const LiveScene&) = delete;

  // Reads the invocation's file, which needs no server.
  absl::Status Open();
  // After Open. Gives the session's name.
  absl::StatusOr<std::string> Create(const sdk::Client& client);

  // Call now and then. True if the session started again. A scene that fails
  // to load is reported, and leaves the session as it was.
  bool ReloadIfSaved(const sdk::Client& client);

 private:
  absl::Status Reload(const sdk::Client& client);
  absl::Status ReplaceWith(const sdk::Client& client, const std::string& draft);

  const Invocation& call_;
  OpenedScene opened_;
  std::string session_;
  FileWatch watch_;
};

}  // namespace kinema::cli

#endif  // KINEMA_CLIENT_CLI_LIVE_SCENE_H_
