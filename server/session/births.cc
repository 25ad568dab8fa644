// How a host comes by sessions: from a scene, from another session, or from a
// file.

#include <algorithm>
#include <chrono>
#include <random>
#include <utility>

#include "core/base/names.h"
#include "core/base/status.h"
#include "google/protobuf/util/time_util.h"
#include "proto/wire/asset_names.h"
#include "server/history/archive.h"
#include "server/scene/loader.h"
#include "server/session/host.h"
#include "server/session/naming.h"
#include "server/stream/guarded.h"
#include "spdlog/spdlog.h"

namespace kinema::session {
namespace {

static_assert(int{v1::ForkSessionResponse::kSessionFieldNumber} ==
              int{v1::LoadSessionResponse::kSessionFieldNumber});

store::SessionId NewSessionId() {
  std::random_device device;
  return std::uniform_int_distribution<store::SessionId>(1)(device);
}

absl::Status NameTaken(const std::string& name) {
  return absl::AlreadyExistsError("there is already a session " + Quoted(name));
}

absl::Status CompleteOptions(v1::SessionOptions& options, bool durable) {
  constexpr double kLongestLife = 1e9;
  if (!v1::Storage_IsValid(options.storage()))
    return Invalid("options.storage: {} is not a known value",
                   static_cast<int>(options.storage()));
  if (options.storage() == v1::STORAGE_UNSPECIFIED)
    options.set_storage(durable ? v1::STORAGE_DISK : v1::STORAGE_MEMORY);
  if (options.storage() == v1::STORAGE_DISK && !durable)
    return absl::FailedPreconditionError(
        "options.storage: the server has no data folder; start it with --data "
        "DIR or --store URL");
  if (!(options.expire_seconds() >= 0 &&
        options.expire_seconds() <= kLongestLife))
    return Invalid("options.expire_seconds: must be from 0 to {:g}, not {}",
                   kLongestLife, options.expire_seconds());
  options.DiscardUnknownFields();
  return CheckLabels(options);
}

// For a session in memory, which holds nothing in the store.
absl::Status GatherBlobs(history::History& history,
                         history::Workshop& workshop) {
  absl::Status away;
  history.ForEachBlob([&](store::Blob& blob) {
    const absl::StatusOr<store::Bytes> bytes = workshop.Read(blob);
    if (absl::IsUnavailable(bytes.status())) away = bytes.status();
    blob.bytes = bytes.value_or(nullptr);
  });
  KINEMA_RETURN_IF_ERROR(away);
  if (history.origin.bytes &&
      std::ranges::all_of(history.assets, [](const history::Asset& asset) {
        return asset.file.bytes != nullptr;
      })) {
    return absl::OkStatus();
  }
  return absl::DataLossError(
      "the session's scene or one of its files is damaged");
}

stored::Head FirstHead(const history::Course& course) {
  stored::Head head;
  v1::Session& session = *head.mutable_session();
  session.set_description(course.cursor().blueprint()->scene.description());
  session.set_rate(course.world().model().settings().rate);
  session.set_revision(1);
  // Finer than GetCurrentTime's seconds, since clients tell namesakes apart by
  // it.
  *session.mutable_create_time() =
      google::protobuf::util::TimeUtil::NanosecondsToTimestamp(
          std::chrono::nanoseconds(
              std::chrono::system_clock::now().time_since_epoch())
              .count());
  head.set_revision_ceiling(kRevisionLease);
  RecordCourse(course, head);
  return head;
}

void AnswerWith(const absl::StatusOr<v1::Session>& session, Call& call) {
  v1::ForkSessionResponse response;
  if (session.ok()) *response.mutable_session() = *session;
  call.Answer(session.ok() ? Reply(Encoded(response)) : session.status());
}

}  // namespace

absl::StatusOr<v1::ValidateSceneResponse> Host::Validate(
    const v1::ValidateSceneRequest& request) {
  KINEMA_ASSIGN_OR_RETURN(
      const scene::LoadedScene loaded,
      scene::LoadScene(request.source(), library_, workshop_.LimitsFor(0)));
  v1::ValidateSceneResponse response;
  *response.mutable_scene() = loaded.blueprint->scene;
  response.mutable_warnings()->Add(loaded.warnings.begin(),
                                   loaded.warnings.end());
  return response;
}

absl::StatusOr<std::optional<v1::Session>> Host::CheckVacancy(
    const Birth& birth, std::unique_lock<std::mutex>& lock) {
  const auto is_twin = [&](const auto& other) {
    return other.second == birth.request_id;
  };
  if (!birth.request_id.empty())
    changed_.wait(lock, [&] { return std::ranges::none_of(unborn_, is_twin); });
  if (stopped_) return Stopping();
  if (const auto made = names_by_request_.find(birth.request_id);
      made != names_by_request_.end()) {
    if (birth.name.empty() || birth.name == made->second)
      return sessions_.at(made->second).session->Describe();
    return Invalid("request_id: {} was that of another request",
                   Quoted(birth.request_id));
  }
  if (sessions_.contains(birth.name) || unborn_.contains(birth.name))
    return NameTaken(birth.name);
  if (const size_t count = sessions_.size() + unborn_.size();
      count >= limits_.max_sessions)
    return TooLarge(
        "the server has {} sessions, which is its limit (--max-sessions)",
        count);
  return std::nullopt;
}

absl::StatusOr<std::optional<v1::Session>> Host::Prepare(Birth& birth) {
  KINEMA_RETURN_IF_ERROR(CheckName(birth.name));
  KINEMA_RETURN_IF_ERROR(CheckRequestId(birth.request_id));
  KINEMA_RETURN_IF_ERROR(CompleteOptions(birth.options, is_durable()));
  // Admit checks again; this spares work that would be in vain.
  std::unique_lock lock(mutex_);
  return CheckVacancy(birth, lock);
}

absl::StatusOr<std::string> Host::ChooseName(const Birth& birth) {
  absl::Status status;
  const auto is_taken = [&](const store::Key& key) {
    const auto place = facilities_.registry->Locate(key);
    status.Update(place.status());
    return place.ok() && place->has_value();
  };
  std::string name = birth.name;
  if (name.empty())
    name = FreeName(birth.wish, [&](const std::string& other) {
      return is_taken({.name = other});
    });
  const bool name_taken = is_taken({.name = birth.name});
  // The same request has just been done elsewhere, and a retry will find it
  // there.
  if (is_taken({.request_id = birth.request_id})) return Moving(name);
  if (name_taken) return NameTaken(name);
  KINEMA_RETURN_IF_ERROR(status);
  return name;
}

absl::StatusOr<v1::Session> Host::Admit(const Birth& birth,
                                        history::History history,
                                        history::Cursor cursor,
                                        const Call& call) {
  const bool stored = birth.options.storage() == v1::STORAGE_DISK;
  const history::Budget budget = BudgetOf(birth.options, limits_.session);
  history.Thin(budget.checkpoint_bytes, cursor.point());
  if (!stored) KINEMA_RETURN_IF_ERROR(GatherBlobs(history, workshop_));
  std::string warning = cursor.TakeWarning();
  history::Course course(std::move(history), std::move(cursor), workshop_,
                         budget);
  stored::Head head = FirstHead(course);
  head.set_request_id(birth.request_id);
  head.mutable_session()->set_warning(warning.empty() ? birth.warning
                                                      : warning);
  *head.mutable_session()->mutable_options() = birth.options;
  store::Change change = {.kind = store::Change::Kind::kCreate,
                          .session = {.id = NewSessionId()}};
  change.restless = IsRestless(head.session());
  change.transient = !stored;
  change.request_id = birth.request_id;
  if (stored) course.TakeChanges(change);
  return Register(birth, std::move(change), std::move(head), std::move(course),
                  call);
}

absl::StatusOr<v1::Session> Host::Register(const Birth& birth,
                                           store::Change change,
                                           stored::Head head,
                                           history::Course course,
                                           const Call& call) {
  store::Registry* const registry = facilities_.registry;
  std::string& name = change.session.name;
  if (registry != nullptr) {
    KINEMA_ASSIGN_OR_RETURN(change.session.fence, registry->NewFence());
  }
  // In a cluster, another server may take the name first.
  while (true) {
    const absl::StatusOr<std::string> chosen =
        registry != nullptr ? ChooseName(birth) : birth.name;
    std::unique_lock lock(mutex_);
    KINEMA_ASSIGN_OR_RETURN(const std::optional<v1::Session> made,
                            CheckVacancy(birth, lock));
    if (made) return *made;
    if (call.answered()) return absl::CancelledError("the call was cancelled");
    KINEMA_ASSIGN_OR_RETURN(name, chosen);
    const auto is_taken = [&](const std::string& other) {
      return sessions_.contains(other) || unborn_.contains(other);
    };
    if (name.empty() || is_taken(name)) name = FreeName(birth.wish, is_taken);
    head.mutable_session()->set_name(name);
    if (!change.transient || registry != nullptr) {
      change.session.head = head.SerializeAsString();
      unborn_[name] = birth.request_id;
      lock.unlock();
      const absl::Status committed = journal_->CommitNow(change);
      lock.lock();
      unborn_.erase(name);
      changed_.notify_all();
      if (registry != nullptr && absl::IsAlreadyExists(committed)) continue;
      KINEMA_RETURN_IF_ERROR(stopped_ ? Stopping() : committed);
      if (change.session.fence < least_fence_) return store::Lapsed();
      course.NoteStored(change.blobs);
    }
    v1::Session session =
        Enter(change.session, std::move(head), std::move(course));
    lock.unlock();
    spdlog::info("created session {}", Quoted(name));
    return session;
  }
}

absl::StatusOr<v1::CreateSessionResponse> Host::Create(
    const v1::CreateSessionRequest& request, const Call& call) {
  const v1::SceneSource& source = request.source();
  Birth birth = {
      request.name(),
      wire::Stem(source.has_text() ? source.text().name() : source.file()),
      request.request_id(), request.options()};
  v1::CreateSessionResponse response;
  KINEMA_ASSIGN_OR_RETURN(std::optional<v1::Session> made, Prepare(birth));
  if (!made) {
    history::History history;
    history::Workshop::Files files(workshop_, history);
    absl::StatusOr<scene::LoadedScene> loaded =
        scene::LoadScene(source, files, workshop_.LimitsFor(0));
    if (absl::IsResourceExhausted(loaded.status())) MakeRoom();
    if (!loaded.ok()) return loaded.status();
    response.mutable_warnings()->Add(loaded->warnings.begin(),
                                     loaded->warnings.end());
    history.origin = workshop_.RecipeOf(loaded->blueprint);
    history.seed = loaded->blueprint->scene.seed();
    for (const store::Blob& file : files.read())
      history.Add(history::Asset{file});
    KINEMA_ASSIGN_OR_RETURN(
        history::Cursor cursor,
        history::Cursor::Of(std::move(loaded->world),
                            std::move(loaded->blueprint), 0, workshop_));
    KINEMA_ASSIGN_OR_RETURN(
        made, Admit(birth, std::move(history), std::move(cursor), call));
  }
  *response.mutable_session() = *std::move(made);
  return response;
}

void Host::Raise(Birth birth, history::Replay replay, const CallPtr& call) {
  Executor& executor = facilities_.executor;
  executor.AddStrand(
      [this, &executor, birth = std::move(birth),
       replay = std::make_shared<history::Replay>(std::move(replay)),
       call](Clock::time_point until) -> std::optional<Clock::time_point> {
        do {
          if (const absl::Status status =
                  Guarded([&] { return replay->Advance(); });
              !status.ok())
            call->Answer(status);
          if (call->answered()) return std::nullopt;
        } while (!replay->done() && executor.Now() < until);
        if (!replay->done()) return until;
        AnswerWith(Guarded([&] {
                     return Admit(birth, std::move(replay->history()),
                                  std::move(*replay->cursor()), *call);
                   }),
                   *call);
        return std::nullopt;
      })();
}

absl::Status Host::Fork(const v1::ForkSessionRequest& request,
                        const CallPtr& call) {
  // A repeat is answered though the parent has gone, or is on another server.
  const absl::StatusOr<std::shared_ptr<Session>> found =
      Find(request.session());
  Birth birth = {request.name(), request.session(), request.request_id()};
  if (found.ok()) birth.options = (*found)->Describe().options();
  birth.options.MergeFrom(request.options());
  const absl::StatusOr<std::optional<v1::Session>> made = Prepare(birth);
  if (made.ok() && made->has_value()) {
    AnswerWith(**made, *call);
    return absl::OkStatus();
  }
  KINEMA_ASSIGN_OR_RETURN(const std::shared_ptr<Session> parent, found);
  KINEMA_RETURN_IF_ERROR(made.status());
  parent->Visit(
      call,
      [this, birth, request, call,
       id = parent->id()](Stage& stage) -> absl::Status {
        const uint64_t step =
            request.has_step() ? request.step() : stage.world().step();
        KINEMA_RETURN_IF_ERROR(
            stage.course().history().CheckStep("step", step));
        KINEMA_ASSIGN_OR_RETURN(
            history::Replay replay,
            stage.course().Recall(static_cast<int64_t>(step)));
        // Its blobs are pinned from here on, but may have gone just before.
        if (facilities_.registry != nullptr && NameOf(id).empty())
          return Moving(request.session());
        if (!Holds(id))
          return absl::NotFoundError("session " + Quoted(request.session()) +
                                     " was deleted");
        replay.history().EndAt(replay.history().At(static_cast<int64_t>(step)));
        Birth child = birth;
        child.warning = stage.summary().warning();
        Raise(std::move(child), std::move(replay), call);
        return absl::OkStatus();
      });
  return absl::OkStatus();
}

absl::Status Host::Load(const v1::LoadSessionRequest& request,
                        const CallPtr& call) {
  const store::Bytes file = library_.Find(request.sha256());
  if (!file)
    return absl::FailedPreconditionError(
        "sha256: no file " + Quoted(request.sha256()) + " has been uploaded");
  KINEMA_ASSIGN_OR_RETURN(
      history::Archive archive,
      history::Archive::Read(*file, limits_.scene.world_bytes));
  const v1::Session& saved = archive.head.session();
  Birth birth = {.name = request.name(),
                 .wish = saved.name(),
                 .request_id = request.request_id(),
                 .warning = saved.warning()};
  *birth.options.mutable_labels() = saved.options().labels();
  birth.options.MergeFrom(request.options());
  KINEMA_ASSIGN_OR_RETURN(const std::optional<v1::Session> made,
                          Prepare(birth));
  if (made) {
    AnswerWith(*made, *call);
  } else {
    Raise(std::move(birth),
          {std::move(archive.history), workshop_,
           static_cast<int64_t>(saved.step())},
          call);
  }
  return absl::OkStatus();
}

}  // namespace kinema::session
