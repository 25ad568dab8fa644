// Reflection over messages, so that a new field joins the tests by itself.

#ifndef KINEMA_TESTS_FUZZ_WORLD_SCHEMA_H_
#define KINEMA_TESTS_FUZZ_WORLD_SCHEMA_H_

#include <string>
#include <vector>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"

namespace kinema::fuzz {

using Field = google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// A message within another.
struct Site {
  Message* message = nullptr;
  // Such as `nodes[2].cloth`; empty for the outermost.
  std::string path;
  // The field that holds it, or null.
  const Field* holder = nullptr;
};

// Outer ones first. The entries of maps are left out, as they have no order.
std::vector<Site> SitesOf(Message& root);

std::vector<const Field*> FieldsOf(const google::protobuf::Descriptor& type);

// Those of the type, and of every type that it can hold, each once.
std::vector<const Field*> FieldsBelow(const google::protobuf::Descriptor& type);

std::vector<const Field*> FieldsSetIn(const Message& message);

bool IsNumber(const Field& field);

// Whether it is a vector, a colour or the like: all numbers, and one value.
bool IsTuple(const google::protobuf::Descriptor& type);

// `index` counts only in a repeated field, where one past the end appends. An
// integer takes the nearest value that it can hold.
void SetNumber(Message& message, const Field& field, int index, double value);
double GetNumber(const Message& message, const Field& field, int index);

}  // namespace kinema::fuzz

#endif  // KINEMA_TESTS_FUZZ_WORLD_SCHEMA_H_
