#include "client/cli/credentials.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <system_error>

#include "absl/strings/ascii.h"

namespace kinema::cli {
namespace {

std::string GivenOr(const std::string& given, const char* variable) {
  const char* value = std::getenv(variable);
  return given.empty() && value != nullptr ? value : given;
}

// With no path it leaves `text` alone.
absl::Status ReadInto(const std::string& path, std::string& text) {
  if (path.empty()) return absl::OkStatus();
  std::ostringstream bytes;
  if (!(bytes << std::ifstream(path, std::ios::binary).rdbuf()))
    return absl::FailedPreconditionError("cannot read " + path);
  text = std::move(bytes).str();
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<sdk::Credentials> CredentialsOf(const Invocation& call) {
  const Connection& given = call.connection;
  sdk::Credentials credentials;
  if (given.token_file.empty())
    credentials.token = GivenOr(given.token, "KINEMA_TOKEN");
  const std::string token_file = GivenOr(given.token_file, "KINEMA_TOKEN_FILE");
  std::error_code ignored;
  absl::Status status;
  // The variable is also the server's, which makes the file only if it needs a
  // token.
  if (credentials.token.empty() &&
      (!given.token_file.empty() ||
       std::filesystem::exists(token_file, ignored)))
    status = ReadInto(token_file, credentials.token);
  absl::StripAsciiWhitespace(&credentials.token);
  status.Update(
      ReadInto(GivenOr(given.authority, "KINEMA_CA"), credentials.authority));
  status.Update(ReadInto(GivenOr(given.certificate, "KINEMA_CERT"),
                         credentials.certificate));
  status.Update(ReadInto(GivenOr(given.key, "KINEMA_KEY"), credentials.key));
  if (!status.ok()) return status;
  const std::string tls = GivenOr("", "KINEMA_TLS");
  credentials.tls = given.tls || tls == "1" || tls == "true" ||
                    !credentials.authority.empty() ||
                    !credentials.certificate.empty();
  return credentials;
}

}  // namespace kinema::cli
