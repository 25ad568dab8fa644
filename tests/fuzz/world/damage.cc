#include "tests/fuzz/world/damage.h"

#include <map>
#include <span>
#include <string_view>
#include <utility>

#include "core/base/fields.h"
#include "core/base/snapshot.h"
#include "kinema/v1/source.pb.h"
#include "server/scene/editor.h"
#include "tests/fuzz/target.h"
#include "tests/fuzz/world/samples.h"

namespace kinema::fuzz {
namespace {

class FieldCopier final : public FieldVisitor {
 public:
  std::vector<SavedField> fields;

 private:
  void Visit(std::string_view name, std::span<const std::byte> bytes,
             Resize /*resize*/) override {
    fields.push_back(
        {scope() + std::string(name),
         {reinterpret_cast<const char*>(bytes.data()), bytes.size()}});
  }
};

World Prepare(const v1::Scene& sample) {
  constexpr int kSteps = 4;
  scene::LoadedScene loaded = Load(sample).value();
  for (int i = 0; i < kSteps; ++i)
    Require(loaded.world.Step().ok(), "a sample steps");
  for (const v1::Node& node : sample.nodes()) {
    v1::Edit push, grab;
    push.mutable_push()->set_target(node.name());
    push.mutable_push()->mutable_force()->set_x(1);
    push.mutable_push()->set_seconds(1);
    grab.mutable_grab()->set_target(node.name());
    *grab.mutable_grab()->mutable_to() = node.position();
    // Each is refused by the nodes that it does not suit.
    for (const v1::Edit* edit : {&push, &grab}) {
      scene::ApplyEdits({&edit, 1}, {}, SampleFiles(), loaded.blueprint,
                        loaded.world)
          .IgnoreError();
    }
  }
  return std::move(loaded.world);
}

}  // namespace

std::vector<SavedField> SavedFieldsOf(const World& world) {
  FieldCopier copier;
  State(world.state()).Fields(copier);
  return std::move(copier.fields);
}

std::string SnapshotOf(std::vector<SavedField> fields) {
  return SaveFields([&](FieldVisitor& visit) {
    for (SavedField& field : fields) visit(field.name, std::span(field.bytes));
  });
}

const World& SampleWorld(size_t index) {
  static std::map<size_t, World> worlds;
  if (!worlds.contains(index))
    worlds.emplace(index, Prepare(Samples()[index].scene));
  return worlds.at(index);
}

}  // namespace kinema::fuzz
