#include "server/session/query_desk.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/base/status.h"
#include "server/query/answer.h"
#include "server/query/inquiry.h"
#include "server/stream/guarded.h"

namespace kinema::session {
namespace {

constexpr int kSmallestBatch = 16;
constexpr int kLargestBatch = 4096;

// The strand of one call. Its batches grow until they fill its slices.
class QueryStrand {
 public:
  QueryStrand(query::Inquiry inquiry, const v1::Session& session, CallPtr call,
              Executor& executor)
      : inquiry_(std::move(inquiry)),
        call_(std::move(call)),
        executor_(executor) {
    v1::QuerySessionResponse head;
    *head.mutable_session() = session;
    reply_ = Encoded(head);
  }

  std::optional<Clock::time_point> operator()(Clock::time_point until) {
    for (bool first = true;; first = false) {
      const absl::Status status = Guarded([&] {
        return inquiry_.Advance(batch_, [&] { return call_->answered(); });
      });
      if (!status.ok() || inquiry_.done()) {
        reply_.Append(inquiry_.results());
        call_->Answer(status.ok() ? Reply(std::move(reply_)) : status);
        return std::nullopt;
      }
      if (const Clock::time_point now = executor_.Now(); now >= until) {
        if (first) batch_ = std::max(batch_ / 2, kSmallestBatch);
        return now;
      }
      if (first) batch_ = std::min(batch_ * 2, kLargestBatch);
    }
  }

 private:
  query::Inquiry inquiry_;
  CallPtr call_;
  Executor& executor_;
  absl::Cord reply_;
  int batch_ = kSmallestBatch;
};

}  // namespace

absl::Status QueryDesk::Take(RequestPtr<v1::QuerySessionRequest> request,
                             const CallPtr& call, const World& world,
                             const v1::Session& session) {
  std::erase_if(calls_, [](const std::weak_ptr<Call>& other) {
    const CallPtr held = other.lock();
    return !held || held->answered();
  });
  if (calls_.size() >= limits_.max_query_calls) {
    return TooLarge("session {} is answering {} calls, which is the limit",
                    Quoted(session.name()), calls_.size());
  }
  if (!rigs_) rigs_ = std::make_shared<RigSolids>();
  if (!present_) present_ = std::make_shared<query::Still>(world, rigs_);
  calls_.push_back(call);
  executor_.AddStrand(QueryStrand({std::move(request), present_, limits_.query},
                                  session, call, executor_))();
  return absl::OkStatus();
}

void QueryDesk::NoteChange(bool may_remove_nodes) {
  present_.reset();
  if (may_remove_nodes) rigs_.reset();
}

void QueryDesk::End(const absl::Status& status) {
  for (const std::weak_ptr<Call>& call : std::exchange(calls_, {})) {
    if (const CallPtr held = call.lock()) held->Answer(status);
  }
}

}  // namespace kinema::session
