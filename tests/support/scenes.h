// Worlds for tests, loaded from scene text as a session would load them.

#ifndef KINEMA_TESTS_SUPPORT_SCENES_H_
#define KINEMA_TESTS_SUPPORT_SCENES_H_

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/base/arena.h"
#include "core/engine/world.h"

namespace kinema::test {

class TestWorld {
 public:
  // Files by their names in the scene.
  using Files = std::map<std::string, std::string>;

  // The text is called `scene.yaml`.
  static absl::StatusOr<TestWorld> FromText(std::string_view yaml,
                                            const Files& files = {});
  // A scene or a model file, with the files around it. An override is
  // `field=value`.
  static absl::StatusOr<TestWorld> FromFile(
      const std::filesystem::path& path,
      const std::vector<std::string>& overrides = {});

  TestWorld(TestWorld&& other) noexcept;
  TestWorld& operator=(TestWorld&& other) noexcept;
  ~TestWorld();

  World& world();
  // Each in one line.
  std::vector<std::string> warnings() const;

  // Throws if a step fails.
  void Step(int steps = 1);

  // Edits, with values and nodes as scene text writes them.
  absl::Status Set(std::string_view target, std::string_view value);
  absl::Status Reset(std::string_view target);
  absl::Status Add(std::string_view nodes);
  absl::Status Remove(std::string_view name, bool with_children = false);
  // Each edit is an `Edit` in protobuf text.
  absl::Status Edit(const std::vector<std::string>& edits);

  // These throw for an unknown name. A frame lasts until the world changes.
  NodeFrame Look(std::string_view node, const LookOptions& options = {});
  // Of a node, joint or copy, in world space.
  Affine Pose(std::string_view address);
  double Signal(std::string_view node, std::string_view name);

 private:
  struct Parts;
  explicit TestWorld(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace kinema::test

#endif  // KINEMA_TESTS_SUPPORT_SCENES_H_
