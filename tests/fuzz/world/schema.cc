#include "tests/fuzz/world/schema.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <stdexcept>

#include "core/base/status.h"
#include "server/scene/values.h"

namespace kinema::fuzz {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::Reflection;

template <typename T>
T Nearest(double value) {
  using Bounds = std::numeric_limits<T>;
  if (value >= static_cast<double>(Bounds::max())) return Bounds::max();
  return value > static_cast<double>(Bounds::min())
             ? static_cast<T>(std::round(value))
             : Bounds::min();
}

}  // namespace

std::vector<Site> SitesOf(Message& root) {
  std::vector<Site> sites = {{.message = &root}};
  for (size_t next = 0; next < sites.size(); ++next) {
    const Site site = sites[next];
    const Reflection& access = *site.message->GetReflection();
    for (const Field* field : FieldsSetIn(*site.message)) {
      if (field->message_type() == nullptr || field->is_map()) continue;
      const std::string path = JoinPath(site.path, field->name());
      if (!field->is_repeated()) {
        sites.push_back(
            {access.MutableMessage(site.message, field), path, field});
        continue;
      }
      for (int i = 0; i < access.FieldSize(*site.message, field); ++i) {
        sites.push_back({access.MutableRepeatedMessage(site.message, field, i),
                         scene::Indexed(path, i), field});
      }
    }
  }
  return sites;
}

std::vector<const Field*> FieldsOf(const Descriptor& type) {
  std::vector<const Field*> fields(type.field_count());
  for (int i = 0; i < type.field_count(); ++i) fields[i] = type.field(i);
  return fields;
}

std::vector<const Field*> FieldsBelow(const Descriptor& type) {
  std::vector<const Field*> fields = FieldsOf(type);
  for (size_t next = 0; next < fields.size(); ++next) {
    const Descriptor* held = fields[next]->message_type();
    if (held == nullptr || fields[next]->is_map() ||
        std::ranges::count(fields, held, &Field::containing_type) > 0) {
      continue;
    }
    for (const Field* field : FieldsOf(*held)) fields.push_back(field);
  }
  return fields;
}

std::vector<const Field*> FieldsSetIn(const Message& message) {
  std::vector<const Field*> fields;
  message.GetReflection()->ListFields(message, &fields);
  return fields;
}

bool IsNumber(const Field& field) {
  const Field::CppType type = field.cpp_type();
  return type != Field::CPPTYPE_MESSAGE && type != Field::CPPTYPE_STRING &&
         type != Field::CPPTYPE_ENUM && type != Field::CPPTYPE_BOOL;
}

bool IsTuple(const Descriptor& type) {
  return type.file()->name() == "kinema/v1/values.proto" &&
         std::ranges::all_of(FieldsOf(type),
                             [](const Field* part) { return IsNumber(*part); });
}

void SetNumber(Message& message, const Field& field, int index, double value) {
  const Reflection& access = *message.GetReflection();
  const auto put = [&](auto set, auto replace, auto add, auto number) {
    if (!field.is_repeated()) {
      (access.*set)(&message, &field, number);
    } else if (index < access.FieldSize(message, &field)) {
      (access.*replace)(&message, &field, index, number);
    } else {
      (access.*add)(&message, &field, number);
    }
  };
  using R = Reflection;
  switch (field.cpp_type()) {
    case Field::CPPTYPE_DOUBLE:
      return put(&R::SetDouble, &R::SetRepeatedDouble, &R::AddDouble, value);
    case Field::CPPTYPE_INT32:
      return put(&R::SetInt32, &R::SetRepeatedInt32, &R::AddInt32,
                 Nearest<int32_t>(value));
    case Field::CPPTYPE_UINT32:
      return put(&R::SetUInt32, &R::SetRepeatedUInt32, &R::AddUInt32,
                 Nearest<uint32_t>(value));
    case Field::CPPTYPE_UINT64:
      return put(&R::SetUInt64, &R::SetRepeatedUInt64, &R::AddUInt64,
                 Nearest<uint64_t>(value));
    default:
      throw std::invalid_argument("no way to set " + field.full_name());
  }
}

double GetNumber(const Message& message, const Field& field, int index) {
  const Reflection& access = *message.GetReflection();
  const auto take = [&](auto get, auto get_element) {
    return static_cast<double>(
        field.is_repeated() ? (access.*get_element)(message, &field, index)
                            : (access.*get)(message, &field));
  };
  using R = Reflection;
  switch (field.cpp_type()) {
    case Field::CPPTYPE_DOUBLE:
      return take(&R::GetDouble, &R::GetRepeatedDouble);
    case Field::CPPTYPE_FLOAT:
      return take(&R::GetFloat, &R::GetRepeatedFloat);
    case Field::CPPTYPE_INT32:
      return take(&R::GetInt32, &R::GetRepeatedInt32);
    case Field::CPPTYPE_UINT32:
      return take(&R::GetUInt32, &R::GetRepeatedUInt32);
    case Field::CPPTYPE_UINT64:
      return take(&R::GetUInt64, &R::GetRepeatedUInt64);
    default:
      throw std::invalid_argument("no way to read " + field.full_name());
  }
}

}  // namespace kinema::fuzz
