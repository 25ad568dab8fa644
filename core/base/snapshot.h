// What derives from a field list: the hash, the size, saving and restoring.

#ifndef KINEMA_CORE_BASE_SNAPSHOT_H_
#define KINEMA_CORE_BASE_SNAPSHOT_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "core/base/fields.h"

namespace kinema {

using FieldList = absl::FunctionRef<void(FieldVisitor&)>;

uint64_t HashFields(FieldList fields);

size_t MeasureFields(FieldList fields);

// The format, little-endian: "KNMS" and a 32-bit version; for each field the
// 64-bit size and the bytes of its name, then of its value; last, the XXH3 hash
// of all that.
std::string SaveFields(FieldList fields);

// A field that the snapshot lacks keeps its value, so that a later release can
// add one. A saved field that the list lacks, or that does not fit, is an
// error, after which the fields are partly restored.
absl::Status RestoreFields(std::string_view snapshot, FieldList fields);

}  // namespace kinema

#endif  // KINEMA_CORE_BASE_SNAPSHOT_H_
