#include "tests/end_to_end/moves.h"

#include "gtest/gtest.h"
#include "tests/support/matchers.h"

namespace kinema::test {

v1::StepSessionRequest Script::Next() const {
  const size_t move = marks.size();
  v1::StepSessionRequest request;
  request.set_session(name);
  request.set_request_id(std::to_string(move));
  request.set_steps(1 + move * 7 % 5);
  request.mutable_frame()->set_hash(true);
  request.mutable_frame()->add_nodes("counter");
  request.add_values("counter.position.x");
  const auto set = [&](const std::string& target, double value) {
    v1::SetProperty& edit = *request.add_edits()->mutable_set();
    edit.set_target(target);
    edit.add_value(value);
  };
  if (move == 0)
    request.add_edits()->mutable_add()->add_nodes()->set_name("counter");
  if (move % 16 == 3) {
    request.add_edits()->mutable_add()->mutable_text()->set_content(
        "{name: extra, position: [0, 9, 0], particles: {count: 5, "
        "spread_degrees: 90}}");
  }
  if (move % 16 == 11) request.add_edits()->mutable_remove()->set_name("extra");
  if (move % 4 == 1) set("gravity.x", move % 8 == 1 ? 0.3 : -0.3);
  set("counter.position.x", static_cast<double>(move + 1));
  return request;
}

bool Script::Note(const absl::StatusOr<v1::StepSessionResponse>& reply) {
  if (reply.ok()) {
    marks.push_back(
        {reply->session().step(), reply->frame().hash(), reply->values(0)});
    EXPECT_TRUE(revisions.insert(reply->session().revision()).second) << name;
  } else {
    EXPECT_TRUE(absl::IsUnavailable(reply.status()))
        << name << ": " << reply.status();
  }
  return reply.ok();
}

std::string HashOf(const sdk::Client& client, const std::string& name) {
  v1::GetSessionRequest request;
  request.set_session(name);
  request.mutable_frame()->set_hash(true);
  return Must(client.Get(request)).frame().hash();
}

}  // namespace kinema::test
