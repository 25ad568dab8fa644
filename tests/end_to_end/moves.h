// Work for sessions whose servers fail, which an unbroken run can repeat.

#ifndef KINEMA_TESTS_END_TO_END_MOVES_H_
#define KINEMA_TESTS_END_TO_END_MOVES_H_

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "client/sdk/client.h"

namespace kinema::test {

// What a session was like after one of its moves.
struct Mark {
  uint64_t step = 0;
  std::string hash;
  // A property that each move sets to its own number.
  double moves = 0;

  friend bool operator==(const Mark&, const Mark&) = default;
};

// One session's moves, which depend on nothing but their number.
struct Script {
  v1::StepSessionRequest Next() const;
  // Returns whether it was acknowledged.
  bool Note(const absl::StatusOr<v1::StepSessionResponse>& reply);

  std::string name;
  std::vector<Mark> marks;
  std::set<uint64_t> revisions;
};

std::string HashOf(const sdk::Client& client, const std::string& name);

}  // namespace kinema::test

#endif  // KINEMA_TESTS_END_TO_END_MOVES_H_
