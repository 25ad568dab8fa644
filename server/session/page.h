#ifndef KINEMA_SERVER_SESSION_PAGE_H_
#define KINEMA_SERVER_SESSION_PAGE_H_

#include <utility>

#include "kinema/v1/service.pb.h"
#include "server/store/store.h"
#include "stored.pb.h"

namespace kinema::session {

// One that is damaged has revision 0. It cannot wake, but it is listed and can
// be deleted.
stored::Head HeadOf(const store::Listing& listing);

// The answer to ListSessions, from sessions that are offered in order of name.
class Page {
 public:
  explicit Page(const v1::ListSessionsRequest& request);

  int capacity() const { return capacity_; }
  // Returns whether to go on.
  bool Offer(v1::Session session);
  v1::ListSessionsResponse Take() && { return std::move(response_); }

 private:
  const v1::ListSessionsRequest& request_;
  const int capacity_;
  v1::ListSessionsResponse response_;
};

}  // namespace kinema::session

#endif  // KINEMA_SERVER_SESSION_PAGE_H_
