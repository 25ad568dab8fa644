#ifndef KINEMA_CLIENT_CLI_CREDENTIALS_H_
#define KINEMA_CLIENT_CLI_CREDENTIALS_H_

#include "absl/status/statusor.h"
#include "client/cli/invocation.h"
#include "client/sdk/client.h"

namespace kinema::cli {

// From the command line, or else from the environment, with their files read.
absl::StatusOr<sdk::Credentials> CredentialsOf(const Invocation& call);

}  // namespace kinema::cli

#endif  // KINEMA_CLIENT_CLI_CREDENTIALS_H_
