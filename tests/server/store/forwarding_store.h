#ifndef KINEMA_TESTS_SERVER_STORE_FORWARDING_STORE_H_
#define KINEMA_TESTS_SERVER_STORE_FORWARDING_STORE_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "server/store/store.h"

namespace kinema::test {

// For a store that differs from another in a call or two.
class ForwardingStore : public store::Store {
 public:
  explicit ForwardingStore(std::unique_ptr<store::Store> inner)
      : inner_(std::move(inner)) {}

  absl::Status Commit(std::span<const store::Change* const> changes) override {
    return inner_->Commit(changes);
  }
  absl::StatusOr<std::vector<store::Listing>> List() override {
    return inner_->List();
  }
  absl::StatusOr<store::Records> Read(store::SessionId id) override {
    return inner_->Read(id);
  }
  absl::Status PutUpload(const store::Blob& blob) override {
    return inner_->PutUpload(blob);
  }
  std::optional<uint64_t> SizeOfUpload(const std::string& sha256) override {
    return inner_->SizeOfUpload(sha256);
  }
  absl::StatusOr<store::Bytes> ReadBlob(const std::string& sha256) override {
    return inner_->ReadBlob(sha256);
  }
  store::Pin PinBlobs(std::vector<std::string> hashes) override {
    return inner_->PinBlobs(std::move(hashes));
  }
  absl::Status Collect() override { return inner_->Collect(); }
  absl::StatusOr<bool> Shrink() override { return inner_->Shrink(); }
  uint64_t SizeInBytes() override { return inner_->SizeInBytes(); }

 protected:
  store::Store& inner() const { return *inner_; }

 private:
  const std::unique_ptr<store::Store> inner_;
};

}  // namespace kinema::test

#endif  // KINEMA_TESTS_SERVER_STORE_FORWARDING_STORE_H_
