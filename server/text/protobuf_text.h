#ifndef KINEMA_SERVER_TEXT_PROTOBUF_TEXT_H_
#define KINEMA_SERVER_TEXT_PROTOBUF_TEXT_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "google/protobuf/message.h"
#include "server/text/limits.h"
#include "server/text/source_map.h"

namespace kinema::text {

// Whether a file's suffix says protobuf's text format.
bool IsProtobufTextName(std::string_view name);

// Fills `message`, and gives `source` the lines of its fields, under `path`.
// Errors have a line or a path, and are not yet located.
absl::Status ReadProtobufText(std::string_view bytes, const std::string& path,
                              google::protobuf::Message& message,
                              SourceMap& source, const Limits& limits);

}  // namespace kinema::text

#endif  // KINEMA_SERVER_TEXT_PROTOBUF_TEXT_H_
