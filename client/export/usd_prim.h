// A prim of a USD text file, whose attributes gather their values frame by
// frame.

#ifndef KINEMA_CLIENT_EXPORT_USD_PRIM_H_
#define KINEMA_CLIENT_EXPORT_USD_PRIM_H_

#include <cstddef>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "client/export/spool.h"

namespace kinema::exporting {

std::string UsdValue(float value);
std::string UsdValue(uint32_t value);
std::string UsdValue(Vec2 value);
std::string UsdValue(Vec3 value);
std::string UsdValue(Vec4 value);
std::string UsdValue(Quat value);
std::string UsdValue(const Matrix& value);
std::string UsdString(const std::string& text);

template <typename T>
std::string UsdValue(const std::vector<T>& values) {
  std::string text = "[";
  for (const T& value : values)
    (text += text.size() > 1 ? ", " : "") += UsdValue(value);
  return text + "]";
}

// What the prims of one file share.
struct UsdClock {
  explicit UsdClock(Job& owner) : job(owner), spool(owner) {}

  Job& job;
  Spool spool;
  size_t frame = 0;
};

class UsdPrim {
 public:
  UsdPrim(UsdClock& clock, std::string type, const std::string& parent_path,
          std::string name);

  const std::string& path() const { return path_; }

  // The same `key` gives the same child, whose name is as near to `wish` as USD
  // allows.
  UsdPrim& Child(const std::string& key, const char* type,
                 const std::string& wish);
  UsdPrim& Child(const char* type, const std::string& name) {
    return Child(name, type, name);
  }

  // At this frame. `declaration` is a type and a name.
  template <typename T>
  void Set(const std::string& declaration, const T& value,
           const char* interpolation = nullptr) {
    SetText(declaration, UsdValue(value), interpolation);
  }
  void SetText(const std::string& declaration, const std::string& value,
               const char* interpolation = nullptr);
  // A line that holds for all time.
  void Say(std::string line) { lines_.insert(std::move(line)); }
  void Apply(const char* schema) { schemas_.insert(schema); }
  // Once this has been called, it is invisible at each frame for which it is
  // not.
  void Show();

  void Write(File& file, size_t depth = 0);

 private:
  struct Attribute {
    Track track;
    const char* interpolation = nullptr;
  };

  void HideUntil(size_t frame);

  UsdClock& clock_;
  std::string type_, name_, path_, display_name_;
  std::set<std::string> schemas_, lines_;
  std::map<std::string, Attribute> attributes_;
  std::vector<std::unique_ptr<UsdPrim>> children_;
  std::map<std::string, UsdPrim*> by_key_;
  Identifiers names_;
  size_t shown_until_ = 0;
};

}  // namespace kinema::exporting

#endif  // KINEMA_CLIENT_EXPORT_USD_PRIM_H_
