#include "tests/server/store/lone_server.h"

#include <map>
#include <utility>
#include <vector>

#include "tests/server/store/changes.h"
#include "tests/server/store/forwarding_store.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

class LoneServer final : public ForwardingStore {
 public:
  explicit LoneServer(store::postgres::SharedStore shared)
      : ForwardingStore(std::move(shared.store)),
        registry_(std::move(shared.registry)) {
    Must(registry_->Join("here"));
    Must(registry_->Renew());
    for (const store::Listing& session : Must(inner().List()))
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
    return test::Commit(inner(), fenced);
  }

 private:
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
