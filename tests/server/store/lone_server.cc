#include "tests/server/store/lone_server.h"

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "tests/server/store/changes.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

class LoneServer final : public store::Store {
 public:
  explicit LoneServer(store::postgres::SharedStore shared)
      : store_(std::move(shared.store)), registry_(std::move(shared.registry)) {
    Must(registry_->Join("here"));
    Must(registry_->Renew());
    for (const store::Listing& session : Must(store_->List()))
      fences_[session.id] =
          Must(registry_->Claim(session.id)).value_or(store::Listing()).fence;
  }
  ~LoneServer() override { registry_->Leave().IgnoreError(); }

  absl::Status Commit(std::span<const store::Change* const> changes) override {
    std::vector<store::Change> fenced;
    for (const store::Change* change : changes) {
      int64_t& fence = fences_[change->session.id];
      if (change->kind == store::Change::Kind::kCreate)
        fence = Must(registry_->NewFence());
      fenced.emplace_back(*change).session.fence = fence;
    }
    return test::Commit(*store_, fenced);
  }

  absl::StatusOr<std::vector<store::Listing>> List() override {
    return store_->List();
  }
  absl::StatusOr<store::Records> Read(store::SessionId id) override {
    return store_->Read(id);
  }
  absl::Status PutUpload(const store::Blob& blob) override {
    return store_->PutUpload(blob);
  }
  std::optional<uint64_t> SizeOfUpload(const std::string& sha256) override {
    return store_->SizeOfUpload(sha256);
  }
  absl::StatusOr<store::Bytes> ReadBlob(const std::string& sha256) override {
    return store_->ReadBlob(sha256);
  }
  store::Pin PinBlobs(std::vector<std::string> hashes) override {
    return store_->PinBlobs(std::move(hashes));
  }
  absl::Status Collect() override { return store_->Collect(); }
  absl::StatusOr<bool> Shrink() override { return store_->Shrink(); }
  uint64_t SizeInBytes() override { return store_->SizeInBytes(); }

 private:
  const std::unique_ptr<store::Store> store_;
  const std::unique_ptr<store::Registry> registry_;
  std::map<store::SessionId, int64_t> fences_;
};

}  // namespace

std::unique_ptr<store::Store> OpenAsLoneServer(
    store::postgres::Options options) {
  // Nothing renews it.
  options.lease = std::chrono::hours(1);
  return std::make_unique<LoneServer>(Must(store::postgres::Open(options)));
}

}  // namespace kinema::test
