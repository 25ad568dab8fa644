#include "server/rpc/access.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <ctime>
#include <fstream>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "core/base/status.h"
#include "openssl/crypto.h"
#include "openssl/hmac.h"
#include "openssl/rand.h"
#include "proto/wire/asset_names.h"

namespace kinema::rpc {
namespace {

// A signed token is this, and in base64 its claims and then their signature.
constexpr std::string_view kSignedPrefix = "k1.";
using Claims = std::array<int64_t, 3>;

// In a time that tells nothing of either.
bool AreEqual(std::string_view a, std::string_view b) {
  const std::string first = wire::Sha256(a), second = wire::Sha256(b);
  return CRYPTO_memcmp(first.data(), second.data(), first.size()) == 0;
}

absl::StatusOr<std::string> NewToken() {
  std::string bytes(24, '\0');
  if (RAND_bytes(reinterpret_cast<unsigned char*>(bytes.data()),
                 static_cast<int>(bytes.size())) != 1)
    return absl::InternalError(
        "there are no random numbers to make a token from");
  return absl::BytesToHexString(bytes);
}

// It appears whole or not at all, and only its owner can read it.
std::error_code WritePrivately(const std::filesystem::path& path,
                               const std::string& text) {
  std::string unfinished = path.string() + ".XXXXXX";
  const int file = mkostemp(unfinished.data(), O_CLOEXEC);
  const bool written =
      file >= 0 && write(file, text.data(), text.size()) == std::ssize(text) &&
      fsync(file) == 0 && rename(unfinished.c_str(), path.c_str()) == 0;
  const std::error_code error(written ? 0 : errno, std::generic_category());
  if (file >= 0) close(file);
  if (file >= 0 && !written) unlink(unfinished.c_str());
  return error;
}

}  // namespace

absl::Status Grant::CheckCurrent() const {
  return expiry == 0 || std::time(nullptr) < expiry
             ? absl::OkStatus()
             : absl::UnauthenticatedError("the token has expired");
}

absl::Status Grant::CheckControl(std::string_view what) const {
  return control ? absl::OkStatus()
                 : absl::PermissionDeniedError(fmt::format(
                       "the token may only view, and {} takes control", what));
}

absl::Status Grant::CheckAllSessions(std::string_view what) const {
  return session == 0
             ? absl::OkStatus()
             : absl::PermissionDeniedError(fmt::format(
                   "the token is for one session, and {} takes one for all",
                   what));
}

std::string Gate::Sign(const Grant& grant) const {
  const Claims claims = {grant.control ? 1 : 0, grant.session, grant.expiry};
  std::array<unsigned char, sizeof(claims) + EVP_MAX_MD_SIZE> bytes{};
  std::memcpy(bytes.data(), claims.data(), sizeof(claims));
  unsigned size = 0;
  if (HMAC(EVP_sha256(), token_.data(), static_cast<int>(token_.size()),
           bytes.data(), sizeof(claims), &bytes[sizeof(claims)],
           &size) == nullptr) {
    throw std::bad_alloc();
  }
  return std::string(kSignedPrefix) +
         absl::WebSafeBase64Escape({reinterpret_cast<const char*>(bytes.data()),
                                    sizeof(claims) + size});
}

absl::StatusOr<Grant> Gate::Admit(std::string_view authorization) const {
  constexpr std::string_view kScheme = "bearer ";
  if (!is_guarded()) return Grant();
  if (absl::AsciiStrToLower(
          std::string(authorization.substr(0, kScheme.size()))) != kScheme)
    return absl::UnauthenticatedError(
        "the server needs a token, sent as `authorization: Bearer TOKEN`");
  const std::string_view token = authorization.substr(kScheme.size());
  if (AreEqual(token, token_)) return Grant();
  if (!view_token_.empty() && AreEqual(token, view_token_))
    return Grant{.control = false};

  std::string bytes;
  Claims claims{};
  if (token.starts_with(kSignedPrefix) &&
      absl::WebSafeBase64Unescape(
          std::string(token.substr(kSignedPrefix.size())), &bytes)) {
    std::memcpy(claims.data(), bytes.data(),
                std::min(sizeof(claims), bytes.size()));
  }
  const Grant grant = {claims[0] == 1, claims[1], claims[2]};
  if (!AreEqual(token, Sign(grant)))
    return absl::UnauthenticatedError("the token is not one of this server's");
  KINEMA_RETURN_IF_ERROR(grant.CheckCurrent());
  return grant;
}

absl::Status CheckToken(std::string_view token) {
  const auto fits = [](char c) {
    return absl::ascii_isalnum(c) ||
           std::string_view("-._~+/=").find(c) != std::string_view::npos;
  };
  if (!token.empty() && token.size() <= 1024 &&
      std::ranges::all_of(token, fits))
    return absl::OkStatus();
  return Invalid(
      "a token has 1 to 1024 letters, digits and characters from -._~+/=");
}

absl::StatusOr<std::string> KeepToken(const std::filesystem::path& file) {
  if (file.empty()) return NewToken();
  std::error_code error;
  if (!std::filesystem::exists(file, error)) {
    KINEMA_ASSIGN_OR_RETURN(std::string token, NewToken());
    error = WritePrivately(file, token + "\n");
    if (!error) return token;
    return absl::FailedPreconditionError(fmt::format(
        "cannot keep the token in {}: {}", file.string(), error.message()));
  }
  std::string token;
  std::ifstream input(file);
  if (!input)
    return absl::FailedPreconditionError("cannot read the token in " +
                                         file.string());
  std::getline(input, token);
  absl::StripAsciiWhitespace(&token);
  const absl::Status fit = CheckToken(token);
  if (fit.ok()) return token;
  return Invalid("{}: {}", file.string(), std::string(fit.message()));
}

}  // namespace kinema::rpc
