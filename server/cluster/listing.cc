#include "server/cluster/listing.h"

#include <future>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "core/base/status.h"
#include "server/session/naming.h"
#include "server/session/page.h"

namespace kinema::cluster {
namespace {

constexpr std::chrono::milliseconds kWaitForHolders(500);

using Holders = std::map<std::string, store::Member>;

absl::StatusOr<v1::ListSessionsResponse> ListStored(
    const v1::ListSessionsRequest& request, store::Registry& registry,
    Holders& holders) {
  KINEMA_ASSIGN_OR_RETURN(std::string last,
                          session::LastNameIn(request.page_token()));
  session::Page page(request);
  const int at_once = request.labels().empty() ? page.capacity() + 1 : 1000;
  while (true) {
    KINEMA_ASSIGN_OR_RETURN(const std::vector<store::Place> places,
                            registry.Page(last, at_once));
    for (const auto& [listing, holder] : places) {
      v1::Session session = session::HeadOf(listing).session();
      session.set_server(holder.address);
      session.set_dormant(holder.term == 0);
      session.clear_watcher_count();
      session.set_activity(session.speed() > 0 ? v1::ACTIVITY_PLAYING
                                               : v1::ACTIVITY_PAUSED);
      if (!page.Offer(std::move(session))) return std::move(page).Take();
      if (holder.term != 0) holders[holder.address] = holder;
      last = listing.name;
    }
    if (std::ssize(places) < at_once) return std::move(page).Take();
  }
}

}  // namespace

absl::StatusOr<v1::ListSessionsResponse> ListAll(
    const v1::ListSessionsRequest& request, const std::string& token,
    store::Registry& registry, const session::Host& host, Peers& peers) {
  Holders holders;
  KINEMA_ASSIGN_OR_RETURN(v1::ListSessionsResponse response,
                          ListStored(request, registry, holders));
  std::vector<std::future<session::Reply>> replies;
  for (const auto& [address, holder] : holders) {
    if (holder.term == registry.self().term) continue;
    const auto reply = std::make_shared<std::promise<session::Reply>>();
    replies.push_back(reply->get_future());
    peers.Call({holder, "ListSessions", session::Encoded(request), token,
                kWaitForHolders},
               [reply](session::Reply answer) {
                 reply->set_value(std::move(answer));
               });
  }
  KINEMA_ASSIGN_OR_RETURN(v1::ListSessionsResponse held, host.List(request));
  for (std::future<session::Reply>& reply : replies)
    held.MergeFromString(std::string(reply.get().value_or(absl::Cord())));
  std::map<std::pair<std::string, std::string>, v1::Session*> live;
  for (v1::Session& session : *held.mutable_sessions())
    live[{session.name(), session.server()}] = &session;
  for (v1::Session& session : *response.mutable_sessions()) {
    const auto found = live.find({session.name(), session.server()});
    if (found != live.end()) session.Swap(found->second);
  }
  return response;
}

}  // namespace kinema::cluster
