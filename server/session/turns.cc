#include "server/session/turns.h"

#include <utility>

#include "core/base/status.h"
#include "server/stream/guarded.h"

namespace kinema::session {
namespace {

class EditTurn final : public Turn {
 public:
  explicit EditTurn(RequestPtr<v1::EditSessionRequest> request)
      : request_(std::move(request)) {}

  Outcome Take(Stage& stage) override {
    return Guarded([&]() -> Reply {
      KINEMA_ASSIGN_OR_RETURN(auto found, Admit(*request_, stage));
      v1::EditSessionResponse response;
      response.set_already_done(found.is_repeat);
      if (!found.is_repeat) {
        KINEMA_ASSIGN_OR_RETURN(Stage::Warnings warnings, Apply(stage));
        response.mutable_warnings()->Add(warnings.begin(), warnings.end());
        found.receipt.set_finished(true);
        if (!request_->edits().empty())
          stage.AddReceipt(std::move(found.receipt));
      }
      stage.Refresh();
      return stage.Respond(*request_, std::move(response));
    });
  }

  bool YieldsToPause() const override { return false; }

 private:
  absl::StatusOr<Stage::Warnings> Apply(Stage& stage) const {
    // The reply may choose nodes that the edits add.
    history::WorldCheck check = [this](const World& world) {
      return stream::View::Of(request_->frame(), world.model()).status();
    };
    if (!request_->edits().empty())
      return stage.Edit(history::EditList(*request_),
                        request_->has_frame() ? check : nullptr);
    KINEMA_RETURN_IF_ERROR(check(stage.world()));
    return Stage::Warnings();
  }

  const RequestPtr<v1::EditSessionRequest> request_;
};

class PlayTurn final : public Turn {
 public:
  explicit PlayTurn(double speed) : speed_(speed) {}

  Outcome Take(Stage& stage) override {
    stage.Play(speed_);
    stage.Refresh();
    v1::PlaySessionResponse response;
    *response.mutable_session() = stage.summary();
    return Encoded(response);
  }

 private:
  const double speed_;
};

// The replay has a world of its own, so the session stays as it is until the
// end.
class SeekTurn final : public Turn {
 public:
  explicit SeekTurn(RequestPtr<v1::SeekSessionRequest> request)
      : request_(std::move(request)) {}

  Outcome Take(Stage& stage) override {
    absl::Status status =
        Guarded([&] { return replay_ ? replay_->Advance() : Begin(stage); });
    if (!status.ok()) return status;
    if (replay_ && !replay_->done()) return std::nullopt;
    if (replay_) {
      KINEMA_RETURN_IF_ERROR(
          stream::View::Of(request_->frame(),
                           replay_->cursor()->world().model())
              .status());
      // A checkpoint that came in meanwhile may have moved the history's start.
      KINEMA_RETURN_IF_ERROR(
          stage.course().history().CheckStep("step", request_->step()));
      stage.MoveTo(std::move(*replay_->cursor()), request_->discard_future());
      found_.receipt.set_finished(true);
      stage.AddReceipt(std::move(found_.receipt));
    }
    stage.Refresh();
    v1::SeekSessionResponse response;
    response.set_already_done(found_.is_repeat);
    return stage.Respond(*request_, std::move(response));
  }

  bool IsUnderWay() const override { return replay_.has_value(); }

 private:
  absl::Status Begin(Stage& stage) {
    KINEMA_ASSIGN_OR_RETURN(found_, Admit(*request_, stage));
    if (found_.is_repeat) return absl::OkStatus();
    KINEMA_RETURN_IF_ERROR(stream::View::Of(request_->frame()).status());
    KINEMA_RETURN_IF_ERROR(
        stage.course().history().CheckStep("step", request_->step()));
    KINEMA_ASSIGN_OR_RETURN(
        replay_, stage.course().Recall(static_cast<int64_t>(request_->step())));
    return absl::OkStatus();
  }

  const RequestPtr<v1::SeekSessionRequest> request_;
  Receipts::Found found_;
  std::optional<history::Replay> replay_;
};

}  // namespace

std::unique_ptr<Turn> MakeTurn(RequestPtr<v1::EditSessionRequest> request) {
  return std::make_unique<EditTurn>(std::move(request));
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): all have one form.
std::unique_ptr<Turn> MakeTurn(RequestPtr<v1::PlaySessionRequest> request) {
  return std::make_unique<PlayTurn>(request->has_speed() ? request->speed()
                                                         : 1);
}

std::unique_ptr<Turn> MakeTurn(RequestPtr<v1::SeekSessionRequest> request) {
  return std::make_unique<SeekTurn>(std::move(request));
}

}  // namespace kinema::session
