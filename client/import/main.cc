// Assimp has a process of its own, so that `kinema` neither loads it on
// starting nor goes down with it on a damaged file.

#include <strings.h>

#include <cerrno>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <fstream>
#include <string>
#include <system_error>

#include "CLI/CLI.hpp"
#include "client/import/convert.h"
#include "fmt/core.h"

namespace {

constexpr int kFailure = 1;
constexpr int kWrongCall = 2;

bool Save(const std::string& path, const std::string& bytes) {
  std::ofstream file(path, std::ios::binary);
  file << bytes;
  file.close();
  if (file) return true;
  fmt::print(stderr, "{}: cannot be written: {}\n", path,
             std::generic_category().message(errno));
  return false;
}

int Run(int argc, char** argv) {
  std::string input, output, list;
  bool quiet = false;
  CLI::App app("Converts FBX, COLLADA, PLY or STL to binary glTF");
  app.set_version_flag("--version", "kinema-import " KINEMA_VERSION);
  app.add_option("FILE", input, "A .fbx, .dae, .ply or .stl file")->required();
  app.add_option("-o,--output", output, "The .glb file to write")
      ->type_name("FILE")
      ->required();
  app.add_option("--list-textures", list,
                 "A file for the paths at which textures were looked for, "
                 "each ended by a NUL")
      ->type_name("FILE");
  app.add_flag("--quiet", quiet, "Print no warnings");
  try {
    app.parse(argc, argv);
    const std::string suffix = std::filesystem::path(output).extension();
    if (!suffix.empty() && strcasecmp(suffix.c_str(), ".glb") != 0)
      throw CLI::ValidationError("--output", "must end in .glb");
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kWrongCall;
  }

  const auto converted = kinema::importing::Convert(input);
  if (!converted.ok()) {
    fmt::print(stderr, "{}: {}\n", input,
               std::string(converted.status().message()));
    return kFailure;
  }
  for (const std::string& warning : converted->warnings) {
    if (!quiet) fmt::print(stderr, "warning: {}: {}\n", input, warning);
  }
  std::string paths;
  for (const auto& path : converted->sought) paths += path.string() + '\0';
  return Save(output, converted->glb) && (list.empty() || Save(list, paths))
             ? 0
             : kFailure;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return Run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "kinema-import: %s\n", error.what());
    return kFailure;
  }
}
