#ifndef KINEMA_SERVER_RPC_REQUEST_PARSER_H_
#define KINEMA_SERVER_RPC_REQUEST_PARSER_H_

#include <cstddef>
#include <string>

#include "absl/status/status.h"

namespace google::protobuf {
class Message;
}  // namespace google::protobuf

namespace kinema::rpc {

// Two bytes on the wire can ask for a message of hundreds in memory, so a
// request's size alone does not bound what parsing it takes.
inline constexpr size_t kMaxRequestParts = 2'000'000;

// Refuses bytes that are no such message, or that hold more than `max_parts`
// messages, strings and unknown fields.
absl::Status ParseRequest(const std::string& bytes,
                          google::protobuf::Message& request,
                          size_t max_parts = kMaxRequestParts);

}  // namespace kinema::rpc

#endif  // KINEMA_SERVER_RPC_REQUEST_PARSER_H_
