// kinema_write_schema DESCRIPTOR_SET OUT: writes the JSON Schema of scene
// files.

#include <fstream>
#include <iostream>

#include "google/protobuf/descriptor.pb.h"
#include "packaging/schema/scene_schema.h"

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: kinema_write_schema DESCRIPTOR_SET OUT\n";
    return 2;
  }
  std::ifstream in(argv[1], std::ios::binary);
  google::protobuf::FileDescriptorSet files;
  if (!in || !files.ParseFromIstream(&in)) {
    std::cerr << argv[1] << ": not a descriptor set\n";
    return 1;
  }
  google::protobuf::DescriptorPool pool;
  for (const auto& file : files.file()) {
    // The pool says what is wrong.
    if (pool.BuildFile(file) == nullptr) return 1;
  }
  std::ofstream out(argv[2]);
  if (!(out << kinema::packaging::SceneSchema(pool) << std::flush)) {
    std::cerr << argv[2] << ": cannot be written\n";
    return 1;
  }
  return 0;
}
