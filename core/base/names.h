// Lists of unique names, and help for a name that is not in one.

#ifndef KINEMA_CORE_BASE_NAMES_H_
#define KINEMA_CORE_BASE_NAMES_H_

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"

namespace kinema {

class NameList {
 public:
  // Returns false, and adds nothing, if the name is taken.
  bool Add(std::string name);

  std::optional<int> Find(std::string_view name) const;
  const std::string& operator[](int index) const { return names_[index]; }
  std::span<const std::string> all() const { return names_; }
  int size() const { return static_cast<int>(names_.size()); }

 private:
  std::vector<std::string> names_;
  std::map<std::string, int, std::less<>> indices_;
};

// Takes a name off the front of an address such as `"Cube.001".position`. One
// without quotes is the longest that `exists` knows among those that end at
// `.`, `/`, `[` or the end, or failing that the shortest.
std::string TakeName(std::string_view& address,
                     absl::FunctionRef<bool(std::string_view)> exists);

// A name as an address writes it: in quotes if it needs them.
std::string NameInAddress(std::string_view name);

// The end of a message about an unknown name: `; did you mean "x"?` if a known
// one is close, or else `; there are "a", "b"` with the first few.
std::string SuggestName(std::string_view unknown,
                        std::span<const std::string> known);

// Text from outside in double quotes, made fit for a message: cut short if
// long, with control characters and bytes that are not UTF-8 escaped.
std::string Quoted(std::string_view text);

}  // namespace kinema

#endif  // KINEMA_CORE_BASE_NAMES_H_
