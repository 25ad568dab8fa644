#include "server/session/host.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/base/names.h"
#include "core/base/status.h"
#include "server/session/naming.h"
#include "server/session/page.h"
#include "spdlog/spdlog.h"

namespace kinema::session {
absl::Status Stopping() {
  return absl::UnavailableError("the server is stopping");
}

Host::Host(const HostLimits& limits, Executor& executor,
           scene::AssetLibrary& library, Disk disk)
    : limits_(limits),
      library_(library),
      memory_(limits.memory_bytes, [this] { MakeRoom(); }),
      workshop_(limits.scene, library, disk.store, memory_),
      journal_(disk.store != nullptr
                   ? std::make_unique<Journal>(*disk.store, *disk.executor,
                                               counters_)
                   : nullptr),
      facilities_{limits.session, executor,       workshop_,    counters_,
                  disk.store,     journal_.get(), disk.registry},
      batcher_(journal_.get()) {
  facilities_.is_held = [this](store::SessionId id) { return Holds(id); };
  facilities_.on_expiry = [this](const std::string& name, store::SessionId id) {
    facilities_.executor.Post([this, name, id] {
      if (Delete(name, id).ok())
        spdlog::info("session {} had expired", Quoted(name));
    });
  };
  facilities_.on_end = [this](const Session& session, bool released) {
    OnEnd(session, released);
  };
}

void Host::OnEnd(const Session& session, bool released) {
  const std::scoped_lock lock(mutex_);
  if (released && facilities_.registry != nullptr) {
    const auto found = sessions_.find(session.name());
    if (found != sessions_.end() && found->second.session.get() == &session)
      Forget(found);
    // If this fails, the term ends, which releases it too. A stop waits for it,
    // since ending the term meanwhile would deadlock in the database.
    ++working_;
    Journal::Group(*journal_).Add(
        {{.kind = store::Change::Kind::kRelease,
          .session = {.id = session.id(), .fence = session.fence()}},
         [this](const absl::Status&) {
           const std::scoped_lock done(mutex_);
           --working_;
           changed_.notify_all();
         }});
  }
  --working_;
  changed_.notify_all();
}

absl::Status Host::Recover() {
  if (!journal_ || facilities_.registry != nullptr) return absl::OkStatus();
  KINEMA_ASSIGN_OR_RETURN(const std::vector<store::Listing> listings,
                          facilities_.store->List());
  for (const store::Listing& listing : listings)
    KINEMA_RETURN_IF_ERROR(Adopt(listing));
  if (!listings.empty())
    spdlog::info("found {} stored sessions", listings.size());
  return absl::OkStatus();
}

absl::Status Host::Adopt(const store::Listing& listing) {
  stored::Head head = HeadOf(listing);
  if (head.session().revision() == 0)
    spdlog::error("the record of session {} is damaged", Quoted(listing.name));
  head.mutable_session()->mutable_options()->set_storage(v1::STORAGE_DISK);
  const std::scoped_lock lock(mutex_);
  if (stopped_) return Stopping();
  if (listing.fence < least_fence_) return store::Lapsed();
  Enter(listing, std::move(head), std::nullopt);
  return absl::OkStatus();
}

v1::Session Host::Enter(const store::Listing& listing, stored::Head head,
                        std::optional<history::Course> course) {
  // One that has just left, or been deleted, may still be listed.
  if (const auto old = sessions_.find(listing.name); old != sessions_.end()) {
    old->second.session->Delete();
    Forget(old);
  }
  if (facilities_.registry != nullptr)
    head.mutable_session()->set_server(facilities_.registry->self().address);
  const Entry& entry =
      sessions_[listing.name] = {Session::Start(listing.id, listing.fence, head,
                                                std::move(course), facilities_),
                                 head.request_id()};
  if (!entry.request_id.empty())
    names_by_request_[entry.request_id] = listing.name;
  by_id_[listing.id] = {listing.name};
  ++working_;
  return entry.session->Describe();
}

Host::Entries::iterator Host::Forget(Entries::iterator entry) {
  names_by_request_.erase(entry->second.request_id);
  by_id_.erase(entry->second.session->id());
  return sessions_.erase(entry);
}

bool Host::Detain(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  const auto found = sessions_.find(name);
  return stopped_ || unborn_.contains(name) ||
         (found != sessions_.end() && found->second.session->Detain());
}

void Host::DropBefore(int64_t fence) {
  const std::scoped_lock lock(mutex_);
  least_fence_ = fence;
  for (auto entry = sessions_.begin(); entry != sessions_.end();) {
    if (entry->second.session->fence() >= fence) {
      ++entry;
      continue;
    }
    entry->second.session->Drop(store::Lapsed());
    entry = Forget(entry);
  }
}

void Host::MakeRoom() {
  const Clock::time_point now = facilities_.executor.Now();
  if (!journal_ || now < next_pressing_.load()) return;
  next_pressing_ = now + std::chrono::milliseconds(100);
  facilities_.executor.Post([this] {
    const std::scoped_lock lock(mutex_);
    for (const auto& [name, entry] : sessions_) entry.session->MakeRoom();
  });
}

absl::Status Host::NotFound(const std::string& name) const {
  if (stopped_) return Stopping();
  if (name.empty()) return Invalid("session: a name is required");
  // It was here when the call was routed.
  if (facilities_.registry != nullptr) return Moving(name);
  constexpr size_t kMostCompared = 200;
  std::vector<std::string> names;
  if (sessions_.size() <= kMostCompared && name.size() <= kMaxNameBytes) {
    for (const auto& [known, entry] : sessions_) names.push_back(known);
  }
  return absl::NotFoundError("no session " + Quoted(name) +
                             (names.empty() ? "" : SuggestName(name, names)));
}

absl::StatusOr<std::shared_ptr<Session>> Host::Find(
    const std::string& name) const {
  const std::scoped_lock lock(mutex_);
  const auto found = sessions_.find(name);
  if (found == sessions_.end()) return NotFound(name);
  return found->second.session;
}

bool Host::Holds(store::SessionId id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = by_id_.find(id);
  return found != by_id_.end() && found->second.deletions == 0;
}

std::string Host::NameOf(store::SessionId id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = by_id_.find(id);
  return stopped_ || found == by_id_.end() ? "" : found->second.name;
}

absl::StatusOr<v1::ListSessionsResponse> Host::List(
    const v1::ListSessionsRequest& request, store::SessionId only) const {
  KINEMA_ASSIGN_OR_RETURN(const std::string last,
                          LastNameIn(request.page_token()));
  Page page(request);
  const std::scoped_lock lock(mutex_);
  if (stopped_) return Stopping();
  for (auto next = sessions_.upper_bound(last); next != sessions_.end();
       ++next) {
    const Session& session = *next->second.session;
    if ((only == 0 || session.id() == only) && !page.Offer(session.Describe()))
      break;
  }
  return std::move(page).Take();
}

absl::Status Host::Delete(const std::string& name, store::SessionId only) {
  KINEMA_ASSIGN_OR_RETURN(const std::shared_ptr<Session> session, Find(name));
  const auto gone = [&] {
    return absl::NotFoundError("no session " + Quoted(name));
  };
  if (only != 0 && session->id() != only) return gone();
  // The name stays taken until the store has let go of it.
  std::unique_lock lock(mutex_);
  const auto find = [&] {
    const auto found = sessions_.find(name);
    return found != sessions_.end() && found->second.session == session
               ? found
               : sessions_.end();
  };
  if (find() == sessions_.end())
    return stopped_ || facilities_.registry != nullptr ? NotFound(name)
                                                       : gone();
  if (session->is_stored() || facilities_.registry != nullptr) {
    ++by_id_[session->id()].deletions;
    lock.unlock();
    absl::Status removed = journal_->CommitNow(
        {.kind = store::Change::Kind::kRemove,
         .session = {.id = session->id(), .fence = session->fence()}});
    lock.lock();
    if (!removed.ok()) {
      if (find() != sessions_.end()) --by_id_[session->id()].deletions;
      return removed;
    }
  }
  if (find() == sessions_.end())
    return stopped_ || facilities_.registry != nullptr ? absl::OkStatus()
                                                       : gone();
  Forget(find());
  lock.unlock();
  session->Delete();
  spdlog::info("deleted session {}", Quoted(name));
  return absl::OkStatus();
}

Census Host::TakeCensus() const {
  Census census = {
      .claimed_bytes = memory_.used(),
      .memory_limit = memory_.limit(),
      .stored_bytes = journal_ ? facilities_.store->SizeInBytes() : 0};
  const std::scoped_lock lock(mutex_);
  for (const auto& [name, entry] : sessions_) {
    const v1::Session session = entry.session->Describe();
    census.watchers += session.watcher_count();
    ++(session.dormant()                             ? census.dormant
       : session.activity() == v1::ACTIVITY_PLAYING  ? census.playing
       : session.activity() == v1::ACTIVITY_STEPPING ? census.stepping
                                                     : census.paused);
  }
  return census;
}

void Host::Stop() {
  std::unique_lock lock(mutex_);
  stopped_ = true;
  const auto sessions = std::exchange(sessions_, {});
  lock.unlock();
  for (const auto& [name, entry] : sessions) entry.session->Stop(Stopping());
}

bool Host::AwaitEnd() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return working_ == 0; });
  return counters_.unsettled == 0;
}

}  // namespace kinema::session
