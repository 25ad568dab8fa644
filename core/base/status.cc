#include "core/base/status.h"

#include <string>
#include <string_view>

#include "absl/strings/cord.h"

namespace kinema {
namespace {

constexpr const char* kFieldPayload = "kinema/field";

}  // namespace

std::string JoinPath(std::string_view outer, std::string_view inner) {
  const bool needs_dot =
      !outer.empty() && !inner.empty() && !inner.starts_with('[');
  return fmt::format("{}{}{}", outer, needs_dot ? "." : "", inner);
}

absl::Status InField(std::string_view field, absl::Status status) {
  if (!status.ok())
    status.SetPayload(kFieldPayload,
                      absl::Cord(JoinPath(field, FieldOf(status))));
  return status;
}

std::string FieldOf(const absl::Status& status) {
  const auto payload = status.GetPayload(kFieldPayload);
  return payload.has_value() ? std::string(*payload) : std::string();
}

}  // namespace kinema
