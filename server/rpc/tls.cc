#include "server/rpc/tls.h"

#include <fstream>
#include <memory>
#include <sstream>
#include <utility>

#include "core/base/status.h"
#include "openssl/err.h"
#include "openssl/pem.h"

namespace kinema::rpc {
namespace {

// Reads the file into `text`, and returns the first thing in it.
template <typename T>
absl::StatusOr<std::shared_ptr<T>> ReadPem(
    const std::filesystem::path& path, std::string_view what, std::string& text,
    T* (*parse)(BIO*, T**, pem_password_cb*, void*), void (*free)(T*)) {
  std::ostringstream bytes;
  if (!(bytes << std::ifstream(path, std::ios::binary).rdbuf()))
    return Invalid("cannot read {}", path.string());
  text = std::move(bytes).str();
  const std::unique_ptr<BIO, decltype(&BIO_free)> input(
      BIO_new_mem_buf(text.data(), static_cast<int>(text.size())), BIO_free);
  // Without this, OpenSSL would ask the terminal for a password.
  const auto no_password = [](char* /*out*/, int /*size*/, int /*writing*/,
                              void* /*data*/) { return -1; };
  T* found = parse(input.get(), nullptr, no_password, nullptr);
  ERR_clear_error();
  if (found == nullptr)
    return Invalid("{} holds no {} in PEM", path.string(), what);
  return std::shared_ptr<T>(found, free);
}

}  // namespace

absl::StatusOr<std::optional<Tls>> Tls::Read(const TlsFiles& files) {
  if (files.certificate.empty()) return std::nullopt;
  Tls tls;
  KINEMA_ASSIGN_OR_RETURN(
      const auto certificate,
      InField("tls-cert",
              ReadPem(files.certificate, "certificate", tls.certificate_chain,
                      PEM_read_bio_X509, X509_free)));
  KINEMA_ASSIGN_OR_RETURN(
      const auto key,
      InField("tls-key", ReadPem(files.key, "unencrypted private key", tls.key,
                                 PEM_read_bio_PrivateKey, EVP_PKEY_free)));
  if (X509_check_private_key(certificate.get(), key.get()) != 1) {
    return InField("tls-key",
                   Invalid("{} is not the key of {}", files.key.string(),
                           files.certificate.string()));
  }
  if (!files.client_authority.empty()) {
    KINEMA_RETURN_IF_ERROR(InField(
        "client-ca", ReadPem(files.client_authority, "certificate",
                             tls.client_authority, PEM_read_bio_X509, X509_free)
                         .status()));
  }
  return tls;
}

}  // namespace kinema::rpc
