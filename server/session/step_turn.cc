#include <cmath>
#include <utility>

#include "core/base/names.h"
#include "core/base/status.h"
#include "server/session/turns.h"
#include "server/stream/guarded.h"

namespace kinema::session {
namespace {

// Beyond this a double, and so the world's time, no longer tells steps apart.
constexpr int64_t kLastStep = int64_t{1} << 53;

absl::StatusOr<int64_t> StepsAskedFor(const v1::StepSessionRequest& request,
                                      const World& world) {
  const int64_t most = kLastStep - world.step();
  if (request.has_seconds()) {
    const double seconds = request.seconds();
    if (!std::isfinite(seconds) || seconds < 0)
      return Invalid("seconds: must be finite and at least 0, not {}", seconds);
    const double steps = std::round(seconds * world.model().settings().rate);
    if (steps <= static_cast<double>(most)) return static_cast<int64_t>(steps);
    return Invalid("seconds: {} goes past the last step, 2^53", seconds);
  }
  if (!request.has_steps()) return request.has_reset() ? 0 : 1;
  if (std::cmp_less_equal(request.steps(), most))
    return static_cast<int64_t>(request.steps());
  return Invalid("steps: {} goes past the last step, 2^53", request.steps());
}

class StepTurn final : public Turn {
 public:
  explicit StepTurn(RequestPtr<v1::StepSessionRequest> request)
      : request_(std::move(request)) {}

  Outcome Take(Stage& stage) override {
    const uint64_t revision = stage.last_revision();
    if (!std::exchange(begun_, true))
      KINEMA_RETURN_IF_ERROR(Guarded([&] { return Begin(stage); }));
    // Watchers are shown the edits before the step.
    if (stage.world().step() < last_step_ && stage.last_revision() == revision)
      KINEMA_RETURN_IF_ERROR(stage.Step());
    if (stage.world().step() < last_step_) return std::nullopt;
    stage.FinishReceipt(request_->request_id());
    stage.Refresh();
    return Guarded([&]() -> Reply {
      stage.readings().Read(request_->values(),
                            stage.course().cursor().blueprint(), stage.world(),
                            *response_.mutable_values());
      return stage.Respond(*request_, std::move(response_), first_step_);
    });
  }

  bool IsUnderWay() const override { return begun_; }

 private:
  absl::Status Check(const World& world, Stage& stage) const {
    if (request_->has_frame())
      KINEMA_RETURN_IF_ERROR(
          stream::View::Of(request_->frame(), world.model()).status());
    return stage.readings().Check(request_->values(), world);
  }

  absl::Status Begin(Stage& stage) {
    KINEMA_ASSIGN_OR_RETURN(const int64_t steps,
                            StepsAskedFor(*request_, stage.world()));
    KINEMA_ASSIGN_OR_RETURN(auto found, Admit(*request_, stage));
    stored::Receipt& receipt = found.receipt;
    if (receipt.finished()) {
      response_.set_already_done(true);
      first_step_ = receipt.first_step();
      return absl::OkStatus();
    }
    if (stage.pacer() != nullptr) {
      return absl::FailedPreconditionError("session " +
                                           Quoted(stage.summary().name()) +
                                           " is playing; pause it first");
    }
    if (!found.is_repeat) {
      KINEMA_RETURN_IF_ERROR(Prepare(stage));
      receipt.set_first_step(stage.world().step());
      receipt.set_last_step(stage.world().step() + steps);
      if (steps > 0 || request_->has_reset() || !request_->edits().empty())
        stage.AddReceipt(receipt);
    }
    first_step_ = receipt.first_step();
    last_step_ = receipt.last_step();
    stage.Refresh(/*stepping=*/stage.world().step() < last_step_);
    return absl::OkStatus();
  }

  // Makes the reset and the edits.
  absl::Status Prepare(Stage& stage) {
    if (!request_->has_reset() && request_->edits().empty())
      return Check(stage.world(), stage);
    const history::WorldCheck check = [&](const World& world) {
      return Check(world, stage);
    };
    const history::EditList edits(*request_);
    KINEMA_ASSIGN_OR_RETURN(const Stage::Warnings warnings,
                            request_->has_reset()
                                ? stage.Reset(request_->reset(), edits, check)
                                : stage.Edit(edits, check));
    response_.mutable_warnings()->Add(warnings.begin(), warnings.end());
    return absl::OkStatus();
  }

  const RequestPtr<v1::StepSessionRequest> request_;
  v1::StepSessionResponse response_;
  bool begun_ = false;
  int64_t first_step_ = 0;
  int64_t last_step_ = 0;
};

}  // namespace

std::unique_ptr<Turn> MakeTurn(RequestPtr<v1::StepSessionRequest> request) {
  return std::make_unique<StepTurn>(std::move(request));
}

}  // namespace kinema::session
