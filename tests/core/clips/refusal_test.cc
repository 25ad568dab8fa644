#include <algorithm>
#include <cmath>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/base/snapshot.h"
#include "gtest/gtest.h"
#include "tests/core/clips/figures.h"

namespace kinema::test {
namespace {

void ExpectRefused(const std::string& play, const std::string& field,
                   const std::string& cause) {
  EXPECT_TRUE(
      Fails(LoadFigure("cart", "controls: {k: 0}, play: {" + play + "}"),
            {"scene.yaml:3", "play." + field, cause}))
      << play;
}

TEST(BadLayer, NamesTheField) {
  ExpectRefused("mask: [body, mats]", "mask[1]", "mast");
  ExpectRefused("layers: [{except: [bdy]}]", "layers[0].except[0]", "body");
  ExpectRefused("mask: [body], except: [body]", "except[0]", "`mask` too");
  ExpectRefused("at: -1", "at", "at least 0");
  ExpectRefused("at: 2, until: 1", "until", "later than");
  ExpectRefused("fade: .nan", "fade", "finite");
  ExpectRefused("until: .inf", "until", "finite");
}

TEST(BadRootMotion, NamesTheField) {
  ExpectRefused("root_motion: {joint: bod}", "root_motion.joint", "body");
  ExpectRefused("layers: [{root_motion: {}}]", "layers[0].root_motion",
                "node's");
  ExpectRefused("root_motion: {}, layers: [{clip: fats}]", "layers[0].clip",
                "fast");
}

TEST(BadBlend, NamesTheField) {
  const auto refused = [](const std::string& gaits, const std::string& field,
                          const std::string& cause) {
    ExpectRefused("blend: {gaits: [" + gaits + "]}", "blend.gaits" + field,
                  cause);
  };
  refused("", "", "at least one");
  refused("{clip: still}", "", "covers any ground");
  refused("{clip: slow}, {clip: fats}", "[1].clip", "fast");
  refused("{speed: 2}, {speed: 2}", "[1].speed", "gaits[0]");
  refused("{speed: -1}", "[0].speed", "at least 0");
  refused("{phase: 1.5}", "[0].phase", "0 to 1");
  refused("{start: 1}", "[0].end", "must last");
  refused("{file: gone.bvh}", "[0].file", "gone.bvh");
  std::string many = "{}";
  for (int i = 0; i < 16; ++i) many += ", {}";
  refused(many, "", "at most 16");
  ExpectRefused("blend: {gaits: [{clip: slow}], speed: .nan}", "blend.speed",
                "finite");
  for (const std::string field : {"clip", "file", "speed", "start", "end"}) {
    ExpectRefused("blend: {gaits: [{clip: slow}]}, " + field + ": 1", field,
                  "cannot go with");
  }
  ExpectRefused("blend: {gaits: [{clip: slow}]}, repeat: hold", "repeat",
                "loops");
}

TEST(BadStateMachine, NamesTheField) {
  const auto bad_states = [](const std::string& states,
                             const std::string& field,
                             const std::string& cause) {
    ExpectRefused("state_machine: {states: [" + states + "]}",
                  "state_machine.states" + field, cause);
  };
  bad_states("", "", "at least one");
  bad_states("{}", "[0].name", "needs a name");
  bad_states("{name: s}, {name: s}", "[1].name", "another state");
  bad_states("{name: s, play: {clip: fats}}", "[0].play.clip", "fast");
  bad_states("{name: s, play: {fade: 1}}", "[0].play.fade", "not for a state");
  bad_states("{name: s, play: {state_machine: {}}}", "[0].play.state_machine",
             "not for a state");

  const auto bad_way = [](const std::string& way, const std::string& field,
                          const std::string& cause) {
    ExpectRefused(
        "state_machine: {states: [{name: go}], transitions: [{" + way + "}]}",
        "state_machine.transitions[0]." + field, cause);
  };
  bad_way("to: og", "to", "go");
  bad_way("from: stop, to: go", "from", "no state");
  bad_way("to: go, fade: -1", "fade", "at least 0");
  bad_way("to: go, when: [{}]", "when[0].property", "address");
  bad_way("to: go, when: [{property: a.controls.j}]", "when[0].property",
          "controls.k");
  bad_way("to: go, when: [{property: a.position}]", "when[0].property",
          "3 numbers");
  bad_way("to: go, when: [{property: a.controls.k, above: 2, below: 1}]",
          "when[0].below", "more than");
  ExpectRefused("state_machine: {}, blend: {}", "blend", "cannot go with");
  ExpectRefused("state_machine: {}, offset: 1", "offset", "cannot go with");
}

// Sets every number of the cursors to one value.
class CursorSpoiler final : public FieldVisitor {
 public:
  explicit CursorSpoiler(double value) : value_(value) {}
  bool writes() const override { return true; }

 private:
  void Visit(std::string_view name, std::span<const std::byte> bytes,
             Resize resize) override {
    if (name != "cursors") return;
    const std::vector<double> values(bytes.size() / sizeof(double), value_);
    std::ranges::copy(std::as_bytes(std::span(values)),
                      resize(bytes.size()).begin());
  }

  double value_;
};

TEST(BadStateMachine, ADamagedSnapshotIsRefused) {
  TestWorld world =
      Must(LoadFigure("cart", "play: {state_machine: {states: [{name: s}]}}"));
  const auto model = std::make_shared<Model>(world.world().model());
  for (const double value : {7.0, -1.0, 1e300, std::nan("")}) {
    State state = world.world().state();
    CursorSpoiler spoil(value);
    state.Fields(spoil);
    const std::string snapshot =
        SaveFields([&](FieldVisitor& visit) { state.Fields(visit); });
    EXPECT_TRUE(Fails(World::Restore(model, snapshot), {"damaged"})) << value;
  }
}

}  // namespace
}  // namespace kinema::test
