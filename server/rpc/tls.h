#ifndef KINEMA_SERVER_RPC_TLS_H_
#define KINEMA_SERVER_RPC_TLS_H_

#include <filesystem>
#include <optional>
#include <string>

#include "absl/status/statusor.h"

namespace kinema::rpc {

struct TlsFiles {
  std::filesystem::path certificate, key, client_authority;
};

// In PEM.
struct Tls {
  // Nothing if no certificate is named. Says what is wrong with a file, which
  // gRPC would not.
  static absl::StatusOr<std::optional<Tls>> Read(const TlsFiles& files);

  std::string certificate_chain;
  std::string key;
  // If there is one, clients must show a certificate that it has signed.
  std::string client_authority;
};

}  // namespace kinema::rpc

#endif  // KINEMA_SERVER_RPC_TLS_H_
