#include "server/cluster/scatter.h"

#include <algorithm>
#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "kinema/v1/service.pb.h"
#include "server/cluster/wire_fields.h"
#include "server/session/batch.h"
#include "server/stream/draft.h"

namespace kinema::cluster {
namespace {

constexpr int kSteps = v1::StepSessionsRequest::kStepsFieldNumber;
constexpr int kResults = v1::StepSessionsResponse::kResultsFieldNumber;

constexpr std::chrono::milliseconds kLongestLook(200);

class Batch : public std::enable_shared_from_this<Batch> {
 public:
  using Indices = std::vector<size_t>;

  Batch(Parcel parcel, session::CallPtr call, Locator& locator, Peers& peers,
        Clerks& clerks)
      : parcel_(std::move(parcel)),
        call_(std::move(call)),
        locator_(locator),
        peers_(peers),
        clerks_(clerks),
        steps_(ValuesOf(parcel_.request, kSteps)),
        results_(steps_.size()),
        left_(steps_.size()) {}

  void Start() {
    std::set<std::string> names;
    std::vector<Locator::Holder> holders;
    for (size_t i = 0; i < steps_.size(); ++i) {
      const store::Key key = KeyOf(i);
      names.insert(key.name);
      const std::optional<store::Member> known = locator_.Recall(key);
      if (known && (known->term == 0 || !parcel_.relayed()))
        holders.emplace_back(*known);
    }
    const bool all_known = holders.size() == steps_.size();
    // The handler is also the one to refuse a name that comes twice.
    if (names.size() < steps_.size() ||
        (all_known && std::ranges::all_of(holders, [](const auto& holder) {
           return holder->term == 0;
         }))) {
      parcel_.serve(std::move(parcel_.request));
      return;
    }
    call_->OnCancel([weak = weak_from_this()] {
      if (const std::shared_ptr<Batch> batch = weak.lock()) batch->Cancel();
    });
    Indices all(steps_.size());
    std::iota(all.begin(), all.end(), 0);
    if (all_known) {
      Send(all, holders, /*may_look_again=*/true);
    } else {
      LookAndSend(std::move(all), /*may_look_again=*/true);
    }
  }

 private:
  store::Key KeyOf(size_t index) const {
    return {std::string(
        ValueOf(steps_[index], v1::StepSessionRequest::kSessionFieldNumber))};
  }

  // A few at a time, since a claim that is not used soon lapses, and other
  // calls wait for the clerks too.
  void LookAndSend(Indices indices, bool may_look_again) {
    clerks_.Post([this, self = shared_from_this(), indices = std::move(indices),
                  may_look_again] {
      const auto end = std::chrono::steady_clock::now() + kLongestLook;
      std::vector<Locator::Holder> holders;
      auto rest = indices.begin();
      do {
        const store::Key key = KeyOf(*rest);
        const std::optional<store::Member> known =
            key.name.empty() ? store::Member() : locator_.Recall(key);
        holders.push_back(known && (known->term == 0 || !parcel_.relayed())
                              ? *known
                              : locator_.Look(key));
      } while (++rest != indices.end() &&
               std::chrono::steady_clock::now() < end);
      Send({indices.begin(), rest}, holders, may_look_again);
      if (rest != indices.end() && !call_->answered())
        LookAndSend({rest, indices.end()}, may_look_again);
    });
  }

  void Send(const Indices& indices, const std::vector<Locator::Holder>& holders,
            bool may_look_again) {
    std::map<int64_t, std::pair<store::Member, Indices>> parts;
    for (size_t i = 0; i < indices.size(); ++i) {
      const Locator::Holder& holder = holders[i];
      if (!holder.ok() || (holder->term != 0 && parcel_.relayed())) {
        Set(indices[i], session::AsStepResult(holder.ok() ? Misdirected()
                                                          : holder.status()));
      } else {
        parts[holder->term].first = *holder;
        parts[holder->term].second.push_back(indices[i]);
      }
    }
    for (const auto& [term, part] : parts)
      SendPart(part.first, part.second, may_look_again);
  }

  void SendPart(const store::Member& holder, const Indices& indices,
                bool may_look_again) {
    std::string request;
    for (const size_t i : indices)
      request.append(stream::FieldHeader(kSteps, steps_[i].size()))
          .append(steps_[i]);
    const auto part = std::make_shared<session::Call>(
        [this, self = shared_from_this(), indices,
         may_look_again](const session::Reply& reply) {
          Take(indices, reply, may_look_again);
        });
    {
      const std::scoped_lock lock(mutex_);
      parts_.push_back(part);
    }
    if (call_->answered()) return;
    if (holder.term != 0) {
      const std::function<void()> cancel = peers_.Call(
          {holder, "StepSessions", absl::Cord(std::move(request)),
           parcel_.token()},
          [part](session::Reply reply) { part->Answer(std::move(reply)); });
      part->OnCancel(cancel);
      if (call_->answered()) cancel();
    } else if (const absl::Status status = parcel_.serve_part(request, part);
               !status.ok()) {
      part->Answer(status);
    }
  }

  void Take(const Indices& indices, const session::Reply& reply,
            bool may_look_again) {
    const std::string bytes(reply.value_or(absl::Cord()));
    const std::vector<std::string_view> results = ValuesOf(bytes, kResults);
    Indices misdirected;
    for (size_t i = 0; i < indices.size(); ++i) {
      const std::string result =
          i < results.size()
              ? std::string(results[i])
              : std::string(session::AsStepResult(
                    reply.ok() ? absl::InternalError("a result is missing")
                               : reply.status()));
      v1::Error error;
      error.ParseFromString(
          std::string(ValueOf(result, v1::StepResult::kErrorFieldNumber)));
      if (error.code() != 0) locator_.Forget(KeyOf(indices[i]));
      if (may_look_again && error.message() == Misdirected().message()) {
        misdirected.push_back(indices[i]);
      } else {
        Set(indices[i], absl::Cord(result));
      }
    }
    if (!misdirected.empty())
      LookAndSend(std::move(misdirected), /*may_look_again=*/false);
  }

  void Set(size_t index, absl::Cord result) {
    result.Prepend(stream::FieldHeader(kResults, result.size()));
    std::unique_lock lock(mutex_);
    results_[index] = std::move(result);
    if (--left_ > 0) return;
    lock.unlock();
    absl::Cord response;
    for (absl::Cord& each : results_) response.Append(std::move(each));
    call_->Answer(std::move(response));
  }

  void Cancel() {
    std::unique_lock lock(mutex_);
    const std::vector<std::weak_ptr<session::Call>> parts = parts_;
    lock.unlock();
    for (const std::weak_ptr<session::Call>& weak : parts) {
      if (const session::CallPtr part = weak.lock()) part->Cancel();
    }
  }

  Parcel parcel_;
  const session::CallPtr call_;
  Locator& locator_;
  Peers& peers_;
  Clerks& clerks_;
  const std::vector<std::string_view> steps_;
  std::mutex mutex_;
  std::vector<absl::Cord> results_;
  size_t left_;
  std::vector<std::weak_ptr<session::Call>> parts_;
};

}  // namespace

void Scatter(Parcel parcel, const session::CallPtr& call, Locator& locator,
             Peers& peers, Clerks& clerks) {
  std::make_shared<Batch>(std::move(parcel), call, locator, peers, clerks)
      ->Start();
}

}  // namespace kinema::cluster
