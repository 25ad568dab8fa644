#ifndef KINEMA_SERVER_SESSION_RECEIPTS_H_
#define KINEMA_SERVER_SESSION_RECEIPTS_H_

#include <cstdint>
#include <deque>
#include <string>

#include "absl/status/statusor.h"
#include "stored.pb.h"

namespace kinema::session {

absl::Status CheckRequestId(const std::string& id);

// The latest requests of one session that came with an id. docs/service.md says
// which are kept.
class Receipts {
 public:
  Receipts() = default;
  explicit Receipts(const stored::Head& head)
      : receipts_(head.receipts().begin(), head.receipts().end()) {}

  // The receipt that the request was given before, or a blank one for Add. A
  // blank one has no steps, and without an id it is never kept.
  struct Found {
    stored::Receipt receipt;
    bool is_repeat = false;
  };
  absl::StatusOr<Found> Find(
      const std::string& id,
      const google::protobuf::MessageLite& request) const;

  // With every call that goes on to change the world, whether it has an id or
  // not.
  void Add(stored::Receipt receipt);
  // Of the latest. Returns whether that changed anything.
  bool Finish(const std::string& id);

  void SaveTo(stored::Head& head) const {
    head.mutable_receipts()->Add(receipts_.begin(), receipts_.end());
  }

 private:
  std::deque<stored::Receipt> receipts_;
};

}  // namespace kinema::session

#endif  // KINEMA_SERVER_SESSION_RECEIPTS_H_
