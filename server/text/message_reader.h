// Fills any message from a Document, by reflection. Errors have a line and the
// path of their field from where reading began.

#ifndef KINEMA_SERVER_TEXT_MESSAGE_READER_H_
#define KINEMA_SERVER_TEXT_MESSAGE_READER_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "google/protobuf/message.h"
#include "server/text/document.h"
#include "server/text/source_map.h"

namespace kinema::text {

// By its own name, or by the camelCase one of protobuf's JSON. The error
// suggests the nearest.
absl::StatusOr<const google::protobuf::FieldDescriptor*> FindField(
    const google::protobuf::Descriptor& type, std::string_view name);

class MessageReader {
 public:
  using Field = google::protobuf::FieldDescriptor;
  using Message = google::protobuf::Message;

  // `source`, if given, learns the line of each field.
  explicit MessageReader(SourceMap* source = nullptr) : source_(source) {}

  // Keys of the outermost map that start with `x-` are skipped, which gives
  // anchors a place to stand. So is `$schema`, which is for editors.
  absl::Status ReadMessage(Value value, Message& message);

  // Fills a field that is empty, and names it in paths.
  absl::Status ReadNamedField(Value value, Message& message,
                              const Field& field);

  // Fills a field that is empty; paths start within it.
  absl::Status ReadField(Value value, Message& message, const Field& field);

  // Sets a single field, or appends to a repeated one.
  absl::Status ReadOne(Value value, Message& message, const Field& field);

 private:
  struct Entry {
    Value key;
    Value value;
    // Which map it stood in: 0 for the map itself, more for those merged in.
    int layer;
  };

  static absl::Status CollectEntries(Value map, int& layers,
                                     std::vector<Entry>& entries);

  absl::Status ReadFields(Value map, Message& message);
  absl::Status ReadList(Value list, Message& message, const Field& field);
  absl::Status ReadMap(Value map, Message& message, const Field& field);

  // Calls `read` with `step` added to the path.
  template <typename Read>
  absl::Status Within(std::string_view step, int line, const Read& read);

  SourceMap* source_;
  std::string path_;
  // The line that `source_` already gives `path_`.
  int line_ = 0;
};

}  // namespace kinema::text

#endif  // KINEMA_SERVER_TEXT_MESSAGE_READER_H_
