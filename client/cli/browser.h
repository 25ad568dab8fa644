// Sends the user's browser to the viewer.

#ifndef KINEMA_CLIENT_CLI_BROWSER_H_
#define KINEMA_CLIENT_CLI_BROWSER_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace kinema::cli {

// The session and the token may be empty.
std::string ViewerUrl(std::string_view web_address, std::string_view session,
                      bool tls = false, std::string_view token = "");

// Starts $BROWSER or xdg-open, if there is a display, and does not wait for it.
absl::Status OpenInBrowser(std::string url);

}  // namespace kinema::cli

#endif  // KINEMA_CLIENT_CLI_BROWSER_H_
