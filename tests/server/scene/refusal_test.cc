#include <string>

#include "gtest/gtest.h"
#include "tests/support/matchers.h"
#include "tests/support/scenes.h"

namespace kinema::test {
namespace {

struct Refusal {
  // The fields of a node `n`, which stands on line 3.
  const char* fields;
  // The path of the field at fault within the node, and words of the cause.
  const char* path;
  const char* cause;
};

absl::Status Load(const std::string& fields,
                  const TestWorld::Files& files = {}) {
  return TestWorld::FromText(
             "nodes:\n- {name: base}\n- {name: n, " + fields + "}", files)
      .status();
}

void ExpectRefused(std::initializer_list<Refusal> refusals) {
  for (const auto& [fields, path, cause] : refusals) {
    EXPECT_TRUE(Fails(Load(fields),
                      {"scene.yaml:3", std::string("nodes[1].") + path, cause}))
        << fields;
  }
}

TEST(Refusals, OfPlacement) {
  ExpectRefused({
      {"position: [0, .nan, 0]", "position.y", "finite"},
      {"scale: 1e30", "scale", "at most"},
      {"rotation: [0, 0, 0, 0]", "rotation.quaternion", "all zeros"},
      {"rotation: {degrees: 90}", "rotation.axis", "direction"},
      {"rotation: {euler_degrees: [1, 2, 3], degrees: 4}", "rotation",
       "only one"},
      {"parent: bsae", "parent", "did you mean \"base\""},
      {"parent: n", "parent", "cycle"},
      {"parent: base/hip", "parent", "joint"},
      {"parent: 'base[0]'", "parent", "copies"},
  });
}

TEST(Refusals, OfShapes) {
  ExpectRefused({
      {"shape: {}", "shape", "needs one of"},
      {"shape: {sphere: {radius: -1}}", "shape.sphere.radius", "at least 0"},
      {"shape: {grid: {resolution: 1}}", "shape.grid.resolution", "at least 2"},
      {"shape: {curve: {points: [[0, 0, 0]]}}", "shape.curve.points", "two"},
      {"shape: {mesh: {vertices: [[0, 0, 0]], triangles: [0, 0, 7]}}",
       "shape.mesh.triangles[2]", "no vertex 7"},
      {"shape: {mesh: {vertices: [[0, 0, 0]], triangles: [0, 0]}}",
       "shape.mesh.triangles", "three"},
      {"material: {color: [255, 0, 0]}", "material.color.r", "from 0 to 1"},
      {"collider: {}", "collider", "needs a shape"},
      {"shape: {plane: {}}, collider: {hollow: true}", "collider.hollow",
       "inside"},
      {"shape: {box: {}}, collider: {restitution: 2}", "collider.restitution",
       "from 0 to 1"},
      {"copies: {count: [2, 0, 1]}", "copies.count.y", "at least 1"},
  });
}

TEST(Refusals, OfTracks) {
  ExpectRefused({
      {"tracks: [{property: positon, formula: t}]", "tracks[0].property",
       "did you mean \"position\""},
      {"tracks: [{property: position}]", "tracks[0]", "keys or a formula"},
      {"tracks: [{property: position, formula: t}]", "tracks[0].formula",
       "takes 3"},
      {"tracks: [{property: position.x, formula: 1 / t}]", "tracks[0].formula",
       "infinity"},
      {"tracks: [{property: position.x, formula: sin(}]", "tracks[0].formula",
       "parse"},
      {"tracks: [{property: position, keys: [{value: [1, 2]}]}]",
       "tracks[0].keys[0].value", "takes 3 numbers"},
      {"tracks: [{property: rotation, keys: [{value: [0, 90, 0]}]}]",
       "tracks[0].keys[0].value", "euler_degrees"},
      {"tracks: [{property: scale, keys: [{time: 1, value: 1}, {time: 1, "
       "value: 2}]}]",
       "tracks[0].keys[1].time", "later"},
      {"tracks: [{property: scale, keys: [{value: 1, in_tangent: 1}]}]",
       "tracks[0].keys[0].in_tangent", "cubic"},
  });
}

TEST(Refusals, OfFieldsAndParticles) {
  ExpectRefused({
      {"field: {}", "field", "needs one of"},
      {"field: {drag: {rate: -1}}", "field.drag.rate", "at least 0"},
      {"field: {wind: {}, affects: [nobody]}", "field.affects[0]", "nobody"},
      {"field: {wind: {}, fade: 1}", "field.fade", "needs a shape"},
      {"field: {vortex: {axis: [0, 0, 0]}}", "field.vortex.axis", "direction"},
      {"particles: {lifetime: 0}", "particles.lifetime", "more than 0"},
      {"particles: {per_second: -5}", "particles.per_second", "at least 0"},
      {"particles: {substeps: 0}", "particles.substeps", "from 1 to"},
      {"particles: {size_over_life: [1, 0]}", "particles.size_over_life",
       "lifetime"},
      {"particles: {bursts: [{count: 1, every: 0}]}",
       "particles.bursts[0].every", "more than 0"},
      {"shape: {plane: {}}, particles: {}", "shape", "endless"},
      {"shape: {grid: {}}, particles: {emit_from: volume}",
       "particles.emit_from", "not closed"},
  });
}

TEST(Refusals, OfFilesThatAreNotTheClientsToGive) {
  ExpectRefused({
      {"model: {file: /etc/robot.glb}", "model.file", "absolute"},
      {"model: {file: 'file:///robot.glb'}", "model.file", "URL"},
      {"model: {file: notes.txt}", "model.file", "not a glTF"},
      {"model: {file: gone.glb}", "model.file", "no file \"gone.glb\""},
      {"model: {file: caf\u00e9.glb}", "model.file", "accents"},
      {"material: {texture: id_rsa}", "material.texture", "not of a type"},
  });
  EXPECT_TRUE(Fails(Load("material: {texture: a.png}", {{"a.png", "words"}}),
                    {"material.texture", "a.png"}));
}

TEST(Refusals, OfVastCountsComeBeforeAnyMemoryIsTaken) {
  for (const char* fields :
       {"particles: {count: 4000000000}", "particles: {per_second: 1e9}",
        "particles: {bursts: [{count: 4000000000}]}",
        "copies: {count: 1000000000}", "shape: {grid: {resolution: 100000}}",
        "copies: {count: 100}, particles: {count: 1000000}"}) {
    const absl::Status status = Load(fields);
    EXPECT_TRUE(absl::IsResourceExhausted(status)) << status;
    EXPECT_TRUE(Fails(status, {"scene.yaml:3", "limit"}));
  }
}

TEST(Refusals, OfTheSceneAsAWhole) {
  const auto load = [](const char* text) { return TestWorld::FromText(text); };
  EXPECT_TRUE(Fails(load("rate: 0"), {"scene.yaml:1", "rate", "more than 0"}));
  EXPECT_TRUE(Fails(load("nodes:\n- name: a\n- name: a"),
                    {"scene.yaml:3", "another node is named \"a\""}));
  EXPECT_TRUE(Fails(load("nodes: [{}]"), {"nodes[0].name", "needs a name"}));
  EXPECT_TRUE(Fails(load("nodes: [{name: a, parent: b}, {name: b, parent: a}]"),
                    {R"("a" -> "b" -> "a")"}));
}

TEST(Warnings, PointAtRotationKeysMoreThanHalfATurnApart) {
  const TestWorld world = Must(TestWorld::FromText(R"(nodes:
- name: n
  tracks:
  - property: rotation
    keys:
    - {time: 0, rotation: {euler_degrees: [0, 0, 0]}}
    - {time: 1, rotation: {euler_degrees: [0, 360, 0]}})"));
  ASSERT_EQ(world.warnings().size(), 1);
  EXPECT_TRUE(world.warnings()[0].starts_with("scene.yaml:7"));
}

}  // namespace
}  // namespace kinema::test
