#ifndef KINEMA_TESTS_CLIENT_PARSE_MESSAGE_H_
#define KINEMA_TESTS_CLIENT_PARSE_MESSAGE_H_

#include <stdexcept>
#include <string>

#include "google/protobuf/text_format.h"

namespace kinema::test {

template <typename Message>
Message ParseMessage(const std::string& text) {
  Message message;
  if (!google::protobuf::TextFormat::ParseFromString(text, &message)) {
    throw std::invalid_argument(text);
  }
  return message;
}

}  // namespace kinema::test

#endif  // KINEMA_TESTS_CLIENT_PARSE_MESSAGE_H_
