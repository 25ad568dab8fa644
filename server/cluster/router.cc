#include "server/cluster/router.h"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "core/base/status.h"
#include "google/protobuf/descriptor.h"
#include "proto/wire/asset_names.h"
#include "server/cluster/listing.h"
#include "server/cluster/scatter.h"
#include "server/cluster/wire_fields.h"

namespace kinema::cluster {
namespace {

constexpr int kClerks = 4;
constexpr int kMostRelays = 3;

// A driver's turn is passed on as the step that it holds.
std::string_view BodyOf(const Parcel& parcel) {
  return parcel.method == "DriveSession"
             ? ValueOf(parcel.request,
                       v1::DriveSessionRequest::kStepFieldNumber)
             : parcel.request;
}

std::string_view RelayedMethodOf(const Parcel& parcel) {
  return parcel.method == "DriveSession" ? "StepSession" : parcel.method;
}

}  // namespace

Router::Router(store::Registry& registry, session::Host& host,
               std::chrono::milliseconds lease, std::optional<PeerTls> tls)
    : registry_(registry),
      host_(host),
      locator_(registry, host),
      peers_(registry, std::move(tls)),
      clerks_(kClerks),
      membership_(registry, host, locator_, peers_, lease) {
  const google::protobuf::ServiceDescriptor& service =
      *v1::GetServerRequest::descriptor()->file()->service(0);
  for (int i = 0; i < service.method_count(); ++i) {
    const std::string name(service.method(i)->name());
    const auto number = [&](const char* field_name) {
      const auto* field =
          service.method(i)->input_type()->FindFieldByName(field_name);
      return field != nullptr ? field->number() : 0;
    };
    const bool makes_session = number("options") != 0;
    fields_[name] = {number("session"),
                     makes_session ? number("request_id") : 0};
  }
}

void Router::Stop() {
  stopped_ = true;
  membership_.Retire();
  peers_.Stop();
}

void Router::Leave() {
  membership_.Leave();
  clerks_.Stop();
  peers_.AwaitEnd();
}

void Router::Describe(v1::GetServerResponse& server) const {
  server.set_address(registry_.self().address);
  // Without its store, it cannot tell who is alive.
  if (!registry_.IsCurrent()) return;
  // A server that has restarted has its old term too, until that lapses.
  std::set<std::string> addresses;
  for (const store::Member& member : Living()) addresses.insert(member.address);
  server.mutable_cluster()->Add(addresses.begin(), addresses.end());
}

absl::Status Router::CheckReady() const {
  if (stopped_) return session::Stopping();
  return registry_.IsCurrent() ? absl::OkStatus() : store::Lapsed();
}

// Every call with a token for one session goes to that session's server, which
// alone knows whether it still exists.
store::Key Router::KeyOf(const Parcel& parcel) const {
  if (parcel.only != 0) return {.id = parcel.only};
  const int field = fields_.find(RelayedMethodOf(parcel))->second.session;
  return {field == 0 ? "" : std::string(ValueOf(BodyOf(parcel), field))};
}

void Router::Find(const store::Key& key, bool trust, Found found) {
  const std::optional<store::Member> known =
      key.name.empty() && key.id == 0 ? store::Member() : locator_.Recall(key);
  if (known && (known->term == 0 || trust)) {
    found(*known);
  } else {
    clerks_.Post(
        [this, key, found = std::move(found)] { found(locator_.Look(key)); });
  }
}

// Thaler and Ravishankar's rendezvous hashing, 1998: a server that comes or
// goes disturbs only its own share.
Locator::Holder Router::Gatherer(std::string_view sha256) const {
  if (sha256.empty()) return store::Member();
  KINEMA_ASSIGN_OR_RETURN(const std::vector<store::Member> living,
                          registry_.Survey());
  store::Member chosen;
  std::string highest;
  for (const store::Member& member : living) {
    std::string weight = wire::Sha256(member.address + std::string(sha256));
    if (weight < highest) continue;
    highest = std::move(weight);
    chosen = member;
  }
  return chosen.address == registry_.self().address ? store::Member() : chosen;
}

bool Router::Settle(Parcel& parcel, const Locator::Holder& holder) {
  if (!holder.ok()) {
    parcel.started(holder.status());
  } else if (holder->term == 0) {
    parcel.serve(std::move(parcel.request));
  } else if (parcel.relayed()) {
    parcel.started(Misdirected());
  } else {
    return false;
  }
  return true;
}

void Router::Deliver(const ParcelPtr& parcel, const Locator::Holder& holder,
                     const session::CallPtr& call, int attempts_left) {
  if (call->answered() || Settle(*parcel, holder)) return;
  const std::string_view body = BodyOf(*parcel);
  const std::function<void()> cancel = peers_.Call(
      {*holder, RelayedMethodOf(*parcel),
       absl::MakeCordFromExternal({body.data(), body.size()}, [parcel] {}),
       parcel->token()},
      [this, parcel, call, attempts_left](session::Reply reply) {
        if (!reply.ok()) locator_.Forget(KeyOf(*parcel));
        if (reply.status() == Misdirected() && attempts_left > 1) {
          Find(
              KeyOf(*parcel), /*trust=*/false,
              [this, parcel, call, attempts_left](const Locator::Holder& next) {
                Deliver(parcel, next, call, attempts_left - 1);
              });
        } else {
          call->Answer(std::move(reply));
        }
      });
  call->OnCancel(cancel);
  if (call->answered()) cancel();
}

void Router::List(const ParcelPtr& parcel, const session::CallPtr& call) {
  clerks_.Post([this, parcel, call] {
    v1::ListSessionsRequest request;
    if (!request.ParseFromString(parcel->request)) {
      parcel->serve(std::move(parcel->request));
      return;
    }
    const auto listed =
        ListAll(request, parcel->token(), registry_, host_, peers_);
    call->Answer(listed.ok() ? session::Reply(session::Encoded(*listed))
                             : listed.status());
  });
}

void Router::Route(Parcel whole, const session::CallPtr& call) {
  const bool for_all = whole.only == 0;
  if (whole.method == "GetServer" && for_all) {
    whole.serve(std::move(whole.request));
    return;
  }
  if (const absl::Status ready = CheckReady(); !ready.ok()) {
    whole.started(ready);
    return;
  }
  if (whole.method == "StepSessions" && for_all) {
    Scatter(std::move(whole), call, locator_, peers_, clerks_);
    return;
  }
  const auto parcel = std::make_shared<Parcel>(std::move(whole));
  const bool first_hop = for_all && !parcel->relayed();
  const Found deliver = [this, parcel, call](const Locator::Holder& holder) {
    Deliver(parcel, holder, call, kMostRelays);
  };
  const int id_field = fields_.find(parcel->method)->second.request_id;
  const std::string request_id(
      id_field == 0 ? "" : ValueOf(parcel->request, id_field));
  if (parcel->method == "ListSessions" && first_hop) {
    List(parcel, call);
  } else if (parcel->method == "UploadAsset" && first_hop) {
    // The chunks of a file have to meet on one server.
    clerks_.Post([this, parcel, deliver] {
      deliver(Gatherer(ValueOf(parcel->request,
                               v1::UploadAssetRequest::kSha256FieldNumber)));
    });
  } else if (!request_id.empty()) {
    // A repeat goes to the session that it has made.
    clerks_.Post([this, parcel, request_id, deliver] {
      const Locator::Holder made = locator_.Look({.request_id = request_id});
      if (absl::IsNotFound(made.status())) {
        Find(KeyOf(*parcel), !parcel->relayed(), deliver);
      } else {
        deliver(made);
      }
    });
  } else {
    Find(KeyOf(*parcel), !parcel->relayed(), deliver);
  }
}

void Router::Route(Parcel whole, const stream::WatcherPtr& watcher) {
  if (const absl::Status ready = CheckReady(); !ready.ok()) {
    whole.started(ready);
    return;
  }
  if (whole.relayed()) membership_.EndWithTerm(whole.relay_term, watcher);
  const auto parcel = std::make_shared<Parcel>(std::move(whole));
  Find(KeyOf(*parcel), /*trust=*/false,
       [this, parcel, watcher](const Locator::Holder& holder) {
         if (Settle(*parcel, holder)) return;
         parcel->started(absl::OkStatus());
         peers_.Stream({*holder, parcel->method, absl::Cord(parcel->request),
                        parcel->token()},
                       watcher);
       });
}

}  // namespace kinema::cluster
