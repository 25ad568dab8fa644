#ifndef KINEMA_TESTS_SERVER_TEXT_EXPECT_MESSAGE_H_
#define KINEMA_TESTS_SERVER_TEXT_EXPECT_MESSAGE_H_

#include <string>

#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"

namespace kinema::test {

// Whether `actual` is what protobuf's own parser makes of `expected`.
template <typename Message>
testing::AssertionResult Holds(const Message& actual,
                               const std::string& expected) {
  Message wanted;
  if (!google::protobuf::TextFormat::ParseFromString(expected, &wanted)) {
    return testing::AssertionFailure() << "cannot parse " << expected;
  }
  if (actual.DebugString() == wanted.DebugString()) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "got " << actual.ShortDebugString()
                                     << "\nnot " << wanted.ShortDebugString();
}

}  // namespace kinema::test

#endif  // KINEMA_TESTS_SERVER_TEXT_EXPECT_MESSAGE_H_
