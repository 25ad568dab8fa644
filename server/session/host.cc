#include "server/session/host.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/base/names.h"
#include "core/base/status.h"
#include "server/session/naming.h"
#include "spdlog/spdlog.h"

namespace kinema::session {
namespace {

constexpr int kDefaultPageSize = 100;
constexpr uint32_t kMaxPageSize = 1000;

bool HasLabels(const v1::Session& session,
               const v1::ListSessionsRequest& request) {
  const auto& own = session.options().labels();
  return std::all_of(
      request.labels().begin(), request.labels().end(), [&](const auto& label) {
        return own.contains(label.first) && own.at(label.first) == label.second;
      });
}

}  // namespace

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
      facilities_{limits.session, executor,   workshop_,
                  counters_,      disk.store, journal_.get()},
      batcher_(journal_.get()) {
  facilities_.on_expiry = [this](const std::string& name, store::SessionId id) {
    facilities_.executor.Post([this, name, id] {
      if (Delete(name, id).ok())
        spdlog::info("session {} had expired", Quoted(name));
    });
  };
  facilities_.on_end = [this] {
    const std::scoped_lock lock(mutex_);
    --working_;
    changed_.notify_all();
  };
}

absl::Status Host::Recover() {
  if (!journal_) return absl::OkStatus();
  KINEMA_ASSIGN_OR_RETURN(const std::vector<store::Listing> listings,
                          facilities_.store->List());
  const std::scoped_lock lock(mutex_);
  for (const auto& [id, name, bytes] : listings) {
    stored::Head head;
    if (!head.ParseFromString(bytes) || head.session().name() != name) {
      // It cannot wake, but it is listed and can be deleted.
      spdlog::error("the record of session {} is damaged", Quoted(name));
      head.Clear();
      head.mutable_session()->set_name(name);
      head.mutable_session()->set_fault("its record is damaged");
    }
    head.mutable_session()->mutable_options()->set_storage(v1::STORAGE_DISK);
    Enter(id, head, std::nullopt);
  }
  if (!listings.empty())
    spdlog::info("found {} stored sessions", listings.size());
  return absl::OkStatus();
}

v1::Session Host::Enter(store::SessionId id, const stored::Head& head,
                        std::optional<history::Course> course) {
  const std::string& name = head.session().name();
  const Entry& entry = sessions_[name] = {
      Session::Start(id, head, std::move(course), facilities_),
      head.request_id()};
  if (!entry.request_id.empty()) names_by_request_[entry.request_id] = name;
  deletions_[id] = 0;
  ++working_;
  return entry.session->Describe();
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
  const auto found = deletions_.find(id);
  return found != deletions_.end() && found->second == 0;
}

absl::StatusOr<v1::ListSessionsResponse> Host::List(
    const v1::ListSessionsRequest& request, store::SessionId only) const {
  KINEMA_ASSIGN_OR_RETURN(const std::string last,
                          LastNameIn(request.page_token()));
  const int page_size =
      request.page_size() == 0
          ? kDefaultPageSize
          : static_cast<int>(std::min(request.page_size(), kMaxPageSize));
  v1::ListSessionsResponse response;
  const std::scoped_lock lock(mutex_);
  if (stopped_) return Stopping();
  for (auto next = sessions_.upper_bound(last); next != sessions_.end();
       ++next) {
    const Session& session = *next->second.session;
    if (only != 0 && session.id() != only) continue;
    v1::Session summary = session.Describe();
    if (!HasLabels(summary, request)) continue;
    if (response.sessions_size() == page_size) {
      response.set_next_page_token(
          PageToken(response.sessions().rbegin()->name()));
      break;
    }
    *response.add_sessions() = std::move(summary);
  }
  return response;
}

absl::Status Host::Delete(const std::string& name, store::SessionId only) {
  KINEMA_ASSIGN_OR_RETURN(const std::shared_ptr<Session> session, Find(name));
  const auto gone = [&] {
    return absl::NotFoundError("no session " + Quoted(name));
  };
  if (only != 0 && session->id() != only) return gone();
  // The name stays taken until the store has let go of it.
  std::unique_lock lock(mutex_);
  if (!deletions_.contains(session->id())) return gone();
  if (session->is_stored()) {
    ++deletions_[session->id()];
    lock.unlock();
    absl::Status removed =
        journal_->CommitNow({.kind = store::Change::Kind::kRemove,
                             .session = {.id = session->id()}});
    lock.lock();
    if (!removed.ok()) {
      if (deletions_.contains(session->id())) --deletions_[session->id()];
      return removed;
    }
  }
  deletions_.erase(session->id());
  const auto found = sessions_.find(name);
  if (found == sessions_.end() || found->second.session != session)
    return stopped_ ? absl::OkStatus() : gone();
  names_by_request_.erase(found->second.request_id);
  sessions_.erase(found);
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
