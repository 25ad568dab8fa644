#include "client/export/usd_prim.h"

#include <utility>

#include "absl/strings/escaping.h"

namespace kinema::exporting {

std::string UsdValue(float value) { return fmt::format("{}", value); }
std::string UsdValue(uint32_t value) { return std::to_string(value); }
std::string UsdValue(Vec2 value) {
  return fmt::format("({}, {})", value.x, value.y);
}
std::string UsdValue(Vec3 value) {
  return fmt::format("({}, {}, {})", value.x, value.y, value.z);
}
std::string UsdValue(Vec4 value) {
  return fmt::format("({}, {}, {}, {})", value.x, value.y, value.z, value.w);
}
std::string UsdValue(Quat value) {
  return UsdValue(Vec4(value.w, value.x, value.y, value.z));
}
std::string UsdValue(const Matrix& value) {
  return fmt::format("({}, {}, {}, {})", UsdValue(value[0]), UsdValue(value[1]),
                     UsdValue(value[2]), UsdValue(value[3]));
}
std::string UsdString(const std::string& text) {
  return "\"" + absl::Utf8SafeCEscape(text) + "\"";
}

UsdPrim::UsdPrim(UsdClock& clock, std::string type,
                 const std::string& parent_path, std::string name)
    : clock_(clock),
      type_(std::move(type)),
      name_(std::move(name)),
      path_(parent_path + "/" + name_) {}

UsdPrim& UsdPrim::Child(const std::string& key, const char* type,
                        const std::string& wish) {
  UsdPrim*& child = by_key_[type + key];
  if (child != nullptr) return *child;
  child = children_
              .emplace_back(std::make_unique<UsdPrim>(clock_, type, path_,
                                                      names_.Take(wish)))
              .get();
  if (child->name_ != wish) child->display_name_ = wish;
  return *child;
}

void UsdPrim::SetText(const std::string& declaration, const std::string& value,
                      const char* interpolation) {
  Attribute& attribute = attributes_[declaration];
  attribute.interpolation = interpolation;
  clock_.spool.Set(attribute.track, clock_.frame, value);
}

void UsdPrim::HideUntil(size_t frame) {
  if (shown_until_ < frame)
    clock_.spool.Set(attributes_["token visibility"].track, shown_until_,
                     "\"invisible\"");
}

void UsdPrim::Show() {
  HideUntil(clock_.frame);
  SetText("token visibility", "\"inherited\"");
  shown_until_ = clock_.frame + 1;
}

// NOLINTNEXTLINE(misc-no-recursion): prims nest only a few deep.
void UsdPrim::Write(File& file, size_t depth) {
  if (shown_until_ > 0) HideUntil(clock_.job.options().frames);
  const std::string margin(2 * depth, ' ');
  file.Print("{}def {} \"{}\"", margin, type_, name_);
  std::string notes, schemas;
  for (const std::string& schema : schemas_)
    schemas += (schemas.empty() ? "" : ", ") + UsdString(schema);
  if (!schemas.empty())
    notes += fmt::format("{}  prepend apiSchemas = [{}]\n", margin, schemas);
  if (!display_name_.empty())
    notes +=
        fmt::format("{}  displayName = {}\n", margin, UsdString(display_name_));
  if (!notes.empty()) file.Print(" (\n{}{})", notes, margin);
  file.Print("\n{}{{\n", margin);
  for (const std::string& line : lines_) file.Print("{}  {}\n", margin, line);
  for (const auto& [name, attribute] : attributes_) {
    const std::string start = fmt::format("{}  {}", margin, name);
    const std::string note =
        attribute.interpolation == nullptr
            ? ""
            : fmt::format(" (interpolation = \"{}\")", attribute.interpolation);
    if (attribute.track.changes == 1) {
      clock_.spool.ForEachChange(
          attribute.track, [&](size_t, std::string_view value) {
            file.Print("{} = {}{}\n", start, value, note);
          });
      continue;
    }
    if (!note.empty()) file.Print("{}{}\n", start, note);
    file.Print("{}.timeSamples = {{\n", start);
    clock_.spool.ForEachKey(
        attribute.track, [&](size_t frame, std::string_view value) {
          file.Print("{}    {}: {},\n", margin, frame, value);
        });
    file.Print("{}  }}\n", margin);
  }
  for (const std::unique_ptr<UsdPrim>& child : children_)
    child->Write(file, depth + 1);
  file.Print("{}}}\n", margin);
}

}  // namespace kinema::exporting
