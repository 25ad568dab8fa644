// Reads a request just far enough to route it. Its handler finds any fault in
// it.

#ifndef KINEMA_SERVER_CLUSTER_WIRE_FIELDS_H_
#define KINEMA_SERVER_CLUSTER_WIRE_FIELDS_H_

#include <string_view>
#include <vector>

namespace kinema::cluster {

// Each value of a string or message field, up to where `message` is malformed.
std::vector<std::string_view> ValuesOf(std::string_view message, int field);
// The one that counts, or an empty one.
std::string_view ValueOf(std::string_view message, int field);

}  // namespace kinema::cluster

#endif  // KINEMA_SERVER_CLUSTER_WIRE_FIELDS_H_
