// The commands. Each prints its results and returns its error. CANCELLED
// without a message says that nobody reads the results any more.

#ifndef KINEMA_CLIENT_CLI_COMMANDS_H_
#define KINEMA_CLIENT_CLI_COMMANDS_H_

#include "absl/status/status.h"
#include "client/cli/invocation.h"

namespace kinema::cli {

absl::Status Run(const Invocation& call);
absl::Status Check(const Invocation& call);
absl::Status View(const Invocation& call);
absl::Status Render(const Invocation& call);
absl::Status Export(const Invocation& call);
absl::Status Create(const Invocation& call);
absl::Status List(const Invocation& call);
absl::Status Delete(const Invocation& call);
absl::Status Step(const Invocation& call);
absl::Status Play(const Invocation& call);
absl::Status Pause(const Invocation& call);
absl::Status Show(const Invocation& call);
absl::Status Watch(const Invocation& call);
absl::Status Edit(const Invocation& call);
absl::Status Query(const Invocation& call);
absl::Status Seek(const Invocation& call);
absl::Status Reset(const Invocation& call);
absl::Status Fork(const Invocation& call);
absl::Status Frames(const Invocation& call);
absl::Status Save(const Invocation& call);
absl::Status Load(const Invocation& call);
absl::Status Status(const Invocation& call);
absl::Status Token(const Invocation& call);

}  // namespace kinema::cli

#endif  // KINEMA_CLIENT_CLI_COMMANDS_H_
