#include "client/cli/live_scene.h"

#include <filesystem>
#include <system_error>
#include <utility>

#include "client/cli/console.h"
#include "client/cli/interruption.h"

namespace kinema::cli {

bool CanReload(const Invocation& call) {
  std::error_code error;
  return call.file != "-" && std::filesystem::is_regular_file(call.file, error);
}

absl::Status LiveScene::Open() {
  absl::StatusOr<OpenedScene> opened = OpenScene(
      call_, [this](const std::filesystem::path& path) { watch_.Add(path); });
  if (!opened.ok()) return opened.status();
  opened_ = *std::move(opened);
  return absl::OkStatus();
}

absl::StatusOr<std::string> LiveScene::Create(const sdk::Client& client) {
  const auto created =
      CreateSession(client, call_.name, opened_, OptionsOf(call_));
  if (!created.ok()) return created.status();
  return session_ = created->name();
}

bool LiveScene::ReloadIfSaved(const sdk::Client& client) {
  if (!watch_.Poll()) return false;
  const FileWatch earlier = std::exchange(watch_, {});
  const absl::Status status = Reload(client);
  if (status.ok()) {
    Report("reloaded " + call_.file);
    return true;
  }
  // Loading may have stopped before it came to some of the files.
  watch_.Include(earlier);
  if (Interruption().stop_requested()) return false;
  Report(std::string(status.message()));
  Report(call_.file + " is not reloaded; the session goes on as it was");
  return false;
}

// The new world is built under another name while the old one plays on.
absl::Status LiveScene::Reload(const sdk::Client& client) {
  if (absl::Status opened = Open(); !opened.ok()) return opened;
  const std::string draft = NewSessionName();
  v1::SessionOptions options = OptionsOf(call_);
  options.set_expire_seconds(kSecondsAfterAKill);
  absl::Status status = CreateSession(client, draft, opened_, options).status();
  if (status.ok()) status = ReplaceWith(client, draft);
  if (!absl::IsUnavailable(status)) DeleteOrWarn(client, draft);
  return status;
}

absl::Status LiveScene::ReplaceWith(const sdk::Client& client,
                                    const std::string& draft) {
  // An interruption between deleting and forking would leave no session.
  const sdk::Client steady = client.With({.timeout = kTidyingTimeout});
  const absl::StatusOr<v1::Session> old = GetSession(steady, session_);
  if (!old.ok() && !absl::IsNotFound(old.status())) return old.status();
  if (old.ok()) {
    if (absl::Status gone = steady.Delete(session_); !gone.ok()) return gone;
  }
  v1::ForkSessionRequest request;
  request.set_session(draft);
  request.set_name(session_);
  // Left out, the draft's would hold.
  request.mutable_options()->set_expire_seconds(
      call_.expire_seconds.value_or(0));
  if (const auto fork = steady.Fork(request); !fork.ok()) return fork.status();

  const bool was_playing = old.ok() && old->activity() == v1::ACTIVITY_PLAYING;
  const bool was_paused = old.ok() && !was_playing && old->fault().empty();
  if (was_paused) return absl::OkStatus();
  return steady.Play(session_, was_playing ? old->speed() : call_.speed)
      .status();
}

}  // namespace kinema::cli
