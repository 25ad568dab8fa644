// The one list of fields from which a piece of State is saved, restored, hashed
// and measured:
//
//   struct Springs {
//     std::vector<Vec3> positions;
//     int64_t breaks = 0;
//     void Fields(FieldVisitor& visit) {
//       visit("positions", positions);
//       visit("breaks", breaks);
//     }
//   };
//
// Saved fields go by name, so a name is for good once released.

#ifndef KINEMA_CORE_BASE_FIELDS_H_
#define KINEMA_CORE_BASE_FIELDS_H_

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "absl/functional/function_ref.h"

namespace kinema {

// A number, or a struct that declares itself to be made of one `Scalar` type.
// Padding would put stray bytes in the hash, and not every byte is a bool.
template <typename T>
concept Packed = (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) ||
                 (std::is_trivially_copyable_v<T> &&
                  std::is_arithmetic_v<typename T::Scalar>);

class FieldVisitor {
 public:
  virtual ~FieldVisitor() = default;

  template <Packed T>
  void operator()(std::string_view name, T& value) {
    (*this)(name, std::span<T>(&value, 1));
  }

  // An array whose size the Model fixes.
  template <Packed T>
  void operator()(std::string_view name, std::span<T> values) {
    const std::span<std::byte> bytes = std::as_writable_bytes(values);
    Visit(name, bytes, [&](size_t /*size*/) { return bytes; });
  }

  // An array that grows and shrinks.
  template <Packed T, typename Allocator>
  void operator()(std::string_view name, std::vector<T, Allocator>& values) {
    Visit(name, std::as_writable_bytes(std::span(values)), [&](size_t size) {
      values.resize(size / sizeof(T));
      return std::as_writable_bytes(std::span(values));
    });
  }

  // The fields that `visit` names are put under `name`.
  void Within(std::string_view name, absl::FunctionRef<void()> visit) {
    const size_t outer = scope_.size();
    scope_.append(name).push_back('/');
    visit();
    scope_.resize(outer);
  }

  // Whether this visitor changes the fields that it is given.
  virtual bool writes() const { return false; }

 protected:
  // Resizes a field to a number of bytes, as nearly as it can, and returns
  // them.
  using Resize = absl::FunctionRef<std::span<std::byte>(size_t)>;

  virtual void Visit(std::string_view name, std::span<const std::byte> bytes,
                     Resize resize) = 0;

  const std::string& scope() const { return scope_; }

 private:
  std::string scope_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_BASE_FIELDS_H_
