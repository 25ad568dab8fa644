#ifndef KINEMA_TESTS_SUPPORT_PROTO_TEXT_H_
#define KINEMA_TESTS_SUPPORT_PROTO_TEXT_H_

#include <stdexcept>
#include <string>

#include "google/protobuf/text_format.h"

namespace kinema::test {

template <typename Message>
Message FromText(const std::string& text) {
  Message message;
  if (!google::protobuf::TextFormat::ParseFromString(text, &message))
    throw std::runtime_error("bad protobuf text: " + text);
  return message;
}

}  // namespace kinema::test

#endif  // KINEMA_TESTS_SUPPORT_PROTO_TEXT_H_
