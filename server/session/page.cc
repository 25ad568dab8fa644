#include "server/session/page.h"

#include <algorithm>
#include <cstdint>

#include "server/session/naming.h"

namespace kinema::session {
namespace {

constexpr int kDefaultPageSize = 100;
constexpr uint32_t kMaxPageSize = 1000;

}  // namespace

stored::Head HeadOf(const store::Listing& listing) {
  stored::Head head;
  if (!head.ParseFromString(listing.head) ||
      head.session().name() != listing.name) {
    head.Clear();
    head.mutable_session()->set_name(listing.name);
    head.mutable_session()->set_fault("its record is damaged");
  }
  return head;
}

Page::Page(const v1::ListSessionsRequest& request)
    : request_(request),
      capacity_(
          request.page_size() == 0
              ? kDefaultPageSize
              : static_cast<int>(std::min(request.page_size(), kMaxPageSize))) {
}

bool Page::Offer(v1::Session session) {
  const auto& own = session.options().labels();
  for (const auto& [key, value] : request_.labels()) {
    if (!own.contains(key) || own.at(key) != value) return true;
  }
  if (response_.sessions_size() == capacity_) {
    response_.set_next_page_token(
        PageToken(response_.sessions().rbegin()->name()));
    return false;
  }
  *response_.add_sessions() = std::move(session);
  return true;
}

}  // namespace kinema::session
