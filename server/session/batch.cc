#include "server/session/batch.h"

#include <atomic>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/names.h"
#include "core/base/status.h"
#include "proto/wire/error_detail.h"
#include "server/stream/draft.h"

namespace kinema::session {
namespace {

static_assert(int{v1::StepResult::kStepFieldNumber} ==
                  int{v1::DriveSessionResponse::kStepFieldNumber} &&
              int{v1::StepResult::kErrorFieldNumber} ==
                  int{v1::DriveSessionResponse::kErrorFieldNumber});

absl::Cord Wrapped(int field, absl::Cord message) {
  message.Prepend(stream::FieldHeader(field, message.size()));
  return message;
}

struct Results {
  Results(CallPtr whole, int count)
      : call(std::move(whole)), results(count), left(count) {}

  void Set(int index, const Reply& reply) {
    results[index] = Wrapped(v1::StepSessionsResponse::kResultsFieldNumber,
                             AsStepResult(reply));
    if (--left > 0) return;
    absl::Cord response;
    for (absl::Cord& result : results) response.Append(std::move(result));
    call->Answer(std::move(response));
  }

  const CallPtr call;
  std::vector<absl::Cord> results;
  std::atomic<int> left;
};

}  // namespace

absl::Cord AsStepResult(const Reply& reply) {
  return reply.ok() ? Wrapped(v1::StepResult::kStepFieldNumber, *reply)
                    : Wrapped(v1::StepResult::kErrorFieldNumber,
                              Encoded(wire::ToMessage(reply.status())));
}

absl::Status Batcher::Step(const RequestPtr<v1::StepSessionsRequest>& request,
                           const Find& find, const CallPtr& call) {
  const int count = request->steps_size();
  std::set<std::string_view> names;
  for (int i = 0; i < count; ++i) {
    const std::string& name = request->steps(i).session();
    if (!names.insert(name).second)
      return Invalid("steps[{}].session: {} comes twice", i, Quoted(name));
  }
  if (count == 0) call->Answer(absl::Cord());

  const auto results = std::make_shared<Results>(call, count);
  std::vector<CallPtr> parts;
  parts.reserve(count);
  for (int i = 0; i < count; ++i) {
    parts.push_back(std::make_shared<Call>(
        [results, i](const Reply& reply) { results->Set(i, reply); }));
  }
  call->OnCancel(
      [weak = std::vector<std::weak_ptr<Call>>(parts.begin(), parts.end())] {
        for (const std::weak_ptr<Call>& part : weak) {
          if (const CallPtr held = part.lock()) held->Cancel();
        }
      });
  if (call->answered()) return absl::OkStatus();

  const Session::Group group = journal_ != nullptr
                                   ? std::make_shared<Journal::Group>(*journal_)
                                   : nullptr;
  const std::scoped_lock lock(mutex_);
  for (int i = 0; i < count; ++i) {
    const auto session = find(request->steps(i).session());
    if (session.ok()) {
      (*session)->StepWith({request, &request->steps(i)}, parts[i], group);
    } else {
      parts[i]->Answer(session.status());
    }
  }
  return absl::OkStatus();
}

}  // namespace kinema::session
