// How numbers, truth, colours and enum values are spelled.

#ifndef KINEMA_SERVER_TEXT_SCALARS_H_
#define KINEMA_SERVER_TEXT_SCALARS_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "google/protobuf/descriptor.h"

namespace kinema::text {

// Infinities and NaN are numbers here; each field's range is checked later.
absl::StatusOr<double> ParseNumber(std::string_view text);

// For the 32- and 64-bit types. Also takes `0x10`, `1e6` and `2.0`.
template <typename Integer>
absl::StatusOr<Integer> ParseInteger(std::string_view text);

// `true`, `yes` or `on`, and their opposites, in any letter case.
std::optional<bool> ParseTruth(std::string_view text);

// The three or four parts of `#rrggbb` or `#rrggbbaa`, from 0 to 1.
absl::StatusOr<std::vector<double>> ParseHexColor(std::string_view text);

// `ping_pong`, `REPEAT_PING_PONG`, or the value's number.
absl::StatusOr<int> ParseEnum(const google::protobuf::EnumDescriptor& type,
                              std::string_view text);

}  // namespace kinema::text

#endif  // KINEMA_SERVER_TEXT_SCALARS_H_
