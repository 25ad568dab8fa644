#include "server/session/receipts.h"

#include <algorithm>
#include <charconv>
#include <ctime>
#include <string_view>
#include <utility>

#include "core/base/names.h"
#include "core/base/status.h"
#include "proto/wire/asset_names.h"
#include "server/history/workshop.h"

namespace kinema::session {
namespace {

constexpr ptrdiff_t kMostUnnumbered = 64;
constexpr ptrdiff_t kMostCallers = 1024;
constexpr int64_t kSecondsToKeepCallers = 600;
constexpr size_t kLongestRequestId = 128;

// An id of the form @CALLER/NUMBER. A caller waits for each answer before its
// next request, so its last receipt is enough: Ongaro, "Consensus: bridging
// theory and practice", 2014, section 6.3.
struct Numbered {
  // Empty for any other id.
  std::string_view caller;
  uint64_t number = 0;
};

Numbered NumberedOf(std::string_view id) {
  const size_t slash = id.rfind('/');
  if (!id.starts_with('@') || slash == std::string_view::npos) return {};
  Numbered numbered = {id.substr(0, slash)};
  const auto [end, error] = std::from_chars(
      id.data() + slash + 1, id.data() + id.size(), numbered.number);
  return error == std::errc() && end == id.data() + id.size() ? numbered
                                                              : Numbered();
}

std::string_view CallerOf(const stored::Receipt& receipt) {
  return NumberedOf(receipt.request_id()).caller;
}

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
    if (const Numbered asked = NumberedOf(id); !asked.caller.empty()) {
      const auto last = std::ranges::find(receipts_, asked.caller, CallerOf);
      if (last != receipts_.end() &&
          NumberedOf(last->request_id()).number >= asked.number)
        return absl::AbortedError(fmt::format(
            "request_id: {} comes after a later request of its caller",
            Quoted(id)));
      found.receipt.set_time(std::time(nullptr));
    }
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
  const std::string_view caller = CallerOf(receipt);
  const bool numbered = !caller.empty();
  const auto is_alike = [&](const stored::Receipt& other) {
    return CallerOf(other).empty() != numbered;
  };
  if (numbered) {
    std::erase_if(receipts_, [&](const stored::Receipt& other) {
      return is_alike(other) &&
             (CallerOf(other) == caller ||
              other.time() < receipt.time() - kSecondsToKeepCallers);
    });
  }
  if (std::ranges::count_if(receipts_, is_alike) >=
      (numbered ? kMostCallers : kMostUnnumbered))
    receipts_.erase(std::ranges::find_if(receipts_, is_alike));
  receipts_.push_back(std::move(receipt));
}

bool Receipts::Finish(const std::string& id) {
  if (receipts_.empty() || receipts_.back().request_id() != id ||
      receipts_.back().finished())
    return false;
  receipts_.back().set_finished(true);
  return true;
}

}  // namespace kinema::session
