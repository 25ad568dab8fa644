#include "server/session/host.h"

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/escaping.h"
#include "core/base/names.h"
#include "core/base/status.h"
#include "core/base/utf8.h"
#include "proto/wire/asset_names.h"
#include "server/scene/loader.h"
#include "spdlog/spdlog.h"

namespace kinema::session {
namespace {

constexpr size_t kMaxNameBytes = 128;
constexpr int kDefaultPageSize = 100;
constexpr uint32_t kMaxPageSize = 1000;
constexpr std::string_view kPageTokenPrefix = "after:";

absl::Status Stopping() {
  return absl::UnavailableError("the server is stopping");
}

// The bytes of the first character, or 0 if a name may not have it.
size_t NameCharacterSize(std::string_view text) {
  const size_t size = Utf8CharacterSize(text);
  const auto byte = [&](int i) { return static_cast<unsigned char>(text[i]); };
  const bool control = (size == 1 && (byte(0) < 0x20 || byte(0) == 0x7f)) ||
                       (size == 2 && byte(0) == 0xc2 && byte(1) < 0xa0);
  return control ? 0 : size;
}

// The longest start of `text` that makes a name of at most `max_bytes`.
std::string_view NamePrefix(std::string_view text, size_t max_bytes) {
  size_t end = 0;
  while (end < text.size()) {
    const size_t size = NameCharacterSize(text.substr(end));
    if (size == 0 || end + size > max_bytes) break;
    end += size;
  }
  return text.substr(0, end);
}

absl::Status CheckName(const std::string& name) {
  if (name.size() > kMaxNameBytes) {
    return Invalid("name: has {} bytes, and the limit is {}", name.size(),
                   kMaxNameBytes);
  }
  if (NamePrefix(name, kMaxNameBytes) != name)
    return Invalid("name: {} has a control character", Quoted(name));
  return absl::OkStatus();
}

std::string DefaultName(const v1::SceneSource& source) {
  constexpr size_t kRoomForNumber = 12;
  const std::string stem =
      wire::Stem(source.has_text() ? source.text().name() : source.file());
  const std::string_view name =
      NamePrefix(stem, kMaxNameBytes - kRoomForNumber);
  return name.empty() ? "session" : std::string(name);
}

// A token names the last session of its page, so pages neither repeat nor skip
// a session when others come and go.
std::string PageToken(const std::string& last_name) {
  return absl::WebSafeBase64Escape(std::string(kPageTokenPrefix) + last_name);
}

absl::StatusOr<std::string> LastNameIn(const std::string& token) {
  std::string text;
  if (token.empty()) return text;
  if (!absl::WebSafeBase64Unescape(token, &text) ||
      !text.starts_with(kPageTokenPrefix)) {
    return Invalid("page_token: {} did not come from ListSessions",
                   Quoted(token));
  }
  return text.substr(kPageTokenPrefix.size());
}

}  // namespace

Host::Host(const HostLimits& limits, Executor& executor,
           scene::AssetLibrary& library)
    : limits_(limits), executor_(executor), library_(library) {}

absl::StatusOr<v1::ValidateSceneResponse> Host::Validate(
    const v1::ValidateSceneRequest& request) {
  KINEMA_ASSIGN_OR_RETURN(const scene::LoadedScene loaded,
                          scene::LoadScene(request.source(), library_));
  v1::ValidateSceneResponse response;
  *response.mutable_scene() = loaded.blueprint->scene;
  response.mutable_warnings()->Add(loaded.warnings.begin(),
                                   loaded.warnings.end());
  return response;
}

absl::Status Host::CheckVacancy(const std::string& name) const {
  if (stopped_) return Stopping();
  if (sessions_.contains(name)) {
    return absl::AlreadyExistsError("there is already a session " +
                                    Quoted(name));
  }
  if (sessions_.size() >= limits_.max_sessions) {
    return TooLarge("the server has {} sessions, which is its limit",
                    sessions_.size());
  }
  return absl::OkStatus();
}

std::string Host::FreeName(const std::string& stem) const {
  std::string name = stem;
  for (int number = 2; sessions_.contains(name); ++number)
    name = fmt::format("{}-{}", stem, number);
  return name;
}

absl::StatusOr<v1::CreateSessionResponse> Host::Create(
    const v1::CreateSessionRequest& request, const Call& call) {
  KINEMA_RETURN_IF_ERROR(CheckName(request.name()));
  {
    // Checked again below; this spares a load that would be in vain.
    const std::scoped_lock lock(mutex_);
    KINEMA_RETURN_IF_ERROR(CheckVacancy(request.name()));
  }
  KINEMA_ASSIGN_OR_RETURN(scene::LoadedScene loaded,
                          scene::LoadScene(request.source(), library_));
  Timeline timeline(std::move(loaded.world), std::move(loaded.blueprint));
  v1::CreateSessionResponse response;
  response.mutable_warnings()->Add(loaded.warnings.begin(),
                                   loaded.warnings.end());

  std::unique_lock lock(mutex_);
  if (call.answered()) return absl::CancelledError("the call was cancelled");
  const std::string name = request.name().empty()
                               ? FreeName(DefaultName(request.source()))
                               : request.name();
  KINEMA_RETURN_IF_ERROR(CheckVacancy(name));
  const std::shared_ptr<Session> session = Session::Start(
      name, std::move(timeline), limits_.session, executor_, library_);
  sessions_.emplace(name, session);
  *response.mutable_session() = session->Describe();
  lock.unlock();
  spdlog::info("created session {}", Quoted(name));
  return response;
}

absl::Status Host::NotFound(const std::string& name) const {
  if (stopped_) return Stopping();
  if (name.empty()) return Invalid("session: a name is required");
  constexpr size_t kMostCompared = 200;
  std::vector<std::string> names;
  if (sessions_.size() <= kMostCompared && name.size() <= kMaxNameBytes) {
    for (const auto& [known, session] : sessions_) names.push_back(known);
  }
  return absl::NotFoundError("no session " + Quoted(name) +
                             (names.empty() ? "" : SuggestName(name, names)));
}

absl::StatusOr<std::shared_ptr<Session>> Host::Find(
    const std::string& name) const {
  const std::scoped_lock lock(mutex_);
  const auto found = sessions_.find(name);
  if (found == sessions_.end()) return NotFound(name);
  return found->second;
}

absl::StatusOr<v1::ListSessionsResponse> Host::List(
    const v1::ListSessionsRequest& request) const {
  KINEMA_ASSIGN_OR_RETURN(std::string last, LastNameIn(request.page_token()));
  const int page_size =
      request.page_size() == 0
          ? kDefaultPageSize
          : static_cast<int>(std::min(request.page_size(), kMaxPageSize));
  v1::ListSessionsResponse response;
  const std::scoped_lock lock(mutex_);
  if (stopped_) return Stopping();
  auto next = sessions_.upper_bound(last);
  for (; next != sessions_.end() && response.sessions_size() < page_size;
       ++next) {
    *response.add_sessions() = next->second->Describe();
    last = next->first;
  }
  if (next != sessions_.end()) response.set_next_page_token(PageToken(last));
  return response;
}

absl::StatusOr<v1::DeleteSessionResponse> Host::Delete(
    const v1::DeleteSessionRequest& request) {
  const std::string& name = request.session();
  std::unique_lock lock(mutex_);
  const auto entry = sessions_.extract(name);
  if (entry.empty()) return NotFound(name);
  lock.unlock();
  entry.mapped()->Delete();
  spdlog::info("deleted session {}", Quoted(name));
  return v1::DeleteSessionResponse();
}

void Host::Stop() {
  std::unique_lock lock(mutex_);
  stopped_ = true;
  const auto sessions = std::exchange(sessions_, {});
  lock.unlock();
  for (const auto& [name, session] : sessions) session->Abort(Stopping());
}

}  // namespace kinema::session
