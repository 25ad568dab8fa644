#include "server/session/receipts.h"

#include <algorithm>
#include <utility>

#include "core/base/names.h"
#include "core/base/status.h"
#include "proto/wire/asset_names.h"
#include "server/history/workshop.h"

namespace kinema::session {
namespace {

constexpr size_t kMostReceipts = 64;
constexpr size_t kLongestRequestId = 128;

uint64_t Fingerprint(const google::protobuf::MessageLite& request) {
  const std::string hash =
      wire::Sha256(request.GetTypeName() + history::SerializeInOrder(request));
  return std::stoull(hash.substr(0, 16), nullptr, 16);
}

}  // namespace

absl::Status CheckRequestId(const std::string& id) {
  if (id.size() <= kLongestRequestId) return absl::OkStatus();
  return Invalid("request_id: has {} bytes, and the limit is {}", id.size(),
                 kLongestRequestId);
}

absl::StatusOr<Receipts::Found> Receipts::Find(
    const std::string& id, const google::protobuf::MessageLite& request) const {
  Found found;
  if (id.empty()) return found;
  KINEMA_RETURN_IF_ERROR(CheckRequestId(id));
  const uint64_t fingerprint = Fingerprint(request);
  const auto earlier =
      std::ranges::find(receipts_, id, &stored::Receipt::request_id);
  if (earlier == receipts_.end()) {
    found.receipt.set_request_id(id);
    found.receipt.set_fingerprint(fingerprint);
    return found;
  }
  if (earlier->fingerprint() != fingerprint)
    return Invalid("request_id: {} was that of another request", Quoted(id));
  if (earlier->overtaken()) {
    return absl::AbortedError(
        fmt::format("request_id: {} was cut short, and another call has "
                    "changed the session since",
                    Quoted(id)));
  }
  return Found{*earlier, /*is_repeat=*/true};
}

void Receipts::Add(stored::Receipt receipt) {
  if (!receipts_.empty() && !receipts_.back().finished())
    receipts_.back().set_overtaken(true);
  if (receipt.request_id().empty()) return;
  receipts_.push_back(std::move(receipt));
  if (receipts_.size() > kMostReceipts) receipts_.pop_front();
}

bool Receipts::Finish(const std::string& id) {
  if (receipts_.empty() || receipts_.back().request_id() != id ||
      receipts_.back().finished())
    return false;
  receipts_.back().set_finished(true);
  return true;
}

}  // namespace kinema::session
