#include <kinema/core.h>

#include <array>
#include <string>
#include <utility>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/matchers.h"
#include "tests/support/proto_text.h"

namespace kinema {
namespace {

using test::FromText;
using test::Must;
using ::testing::HasSubstr;

constexpr const char* kBall =
    "nodes: [{name: ball, shape: {sphere: {radius: 1}}, rigid: {}}]";

absl::StatusOr<Simulation> FromYaml(const std::string& yaml) {
  v1::SceneSource source;
  source.mutable_text()->set_name("scene.yaml");
  source.mutable_text()->set_content(yaml);
  return Simulation::Create(std::move(source), "examples/assets");
}

std::string HashOf(Simulation& simulation) {
  return Must(simulation.Look(FromText<v1::FrameOptions>("hash: true"))).hash();
}

std::string MessageOf(const absl::Status& status) {
  return std::string(status.message());
}

TEST(SimulationTest, StepsAScene) {
  Simulation simulation = Must(FromYaml(kBall));
  Must(simulation.Step(60));
  EXPECT_EQ(simulation.step(), 60);
  EXPECT_EQ(simulation.time(), 1);
  EXPECT_NEAR(Must(simulation.Look()).nodes(0).position(1), -9.81 / 2, 0.1);
}

TEST(SimulationTest, OpensAFileWithOverrides) {
  const std::array overrides = {
      FromText<v1::Override>("field: 'rate' value: '10'")};
  Simulation simulation =
      Must(Simulation::Open("examples/assets/bowl.obj", overrides));
  Must(simulation.Step(5));
  EXPECT_EQ(simulation.time(), 0.5);
  EXPECT_EQ(Must(simulation.Look()).nodes(0).name(), "bowl");
}

TEST(SimulationTest, ErrorsNameTheFileAndLine) {
  const absl::Status typo = FromYaml("rate: 60\nnodse: []").status();
  EXPECT_THAT(MessageOf(typo), HasSubstr("scene.yaml:2"));
  EXPECT_EQ(wire::DetailOf(typo).errors_size(), 1);
  EXPECT_THAT(MessageOf(Simulation::Open("examples/none.yaml").status()),
              HasSubstr("none.yaml"));
  EXPECT_THAT(
      MessageOf(FromYaml("nodes: {name: a, model: {file: no.glb}}").status()),
      HasSubstr("no.glb"));
}

TEST(SimulationTest, KeepsWarningsWithTheirLines) {
  EXPECT_TRUE(Must(FromYaml(kBall)).warnings().empty());
  const Simulation simulation = Must(FromYaml(
      "rate: 60\nnodes: [{name: a, crowd: {count: 1, on_arrival: leave}}]"));
  ASSERT_EQ(simulation.warnings().size(), 1);
  EXPECT_THAT(simulation.warnings()[0].message(), HasSubstr("no effect"));
  EXPECT_EQ(simulation.warnings()[0].line(), 2);
}

TEST(SimulationTest, AnEditReadsItsFilesAndAMeshComesOnce) {
  Simulation simulation = Must(FromYaml(kBall));
  Must(simulation.Edit(std::array{FromText<v1::Edit>(
      "add {text {content: '{name: bowl, model: {file: bowl.obj}}'}}")}));
  const v1::Frame first = Must(simulation.Look());
  const v1::Frame second = Must(simulation.Look());
  EXPECT_GT(first.resources_size(), 0);
  EXPECT_EQ(second.resources_size(), 0);
  sdk::FrameDecoder decoder;
  Must(decoder.Take(first));
  Must(decoder.Take(second));
  EXPECT_EQ(decoder.nodes().at(1).name, "bowl");
  EXPECT_EQ(Must(simulation.Fork().Look()).resources_size(),
            first.resources_size());
}

TEST(SimulationTest, ARefusedEditChangesNothing) {
  Simulation simulation = Must(FromYaml(kBall));
  const std::string before = HashOf(simulation);
  const std::array edits = {
      FromText<v1::Edit>("set {target: 'gravity.y' text: '1'}"),
      FromText<v1::Edit>("remove {name: 'bell'}")};
  EXPECT_THAT(MessageOf(simulation.Edit(edits)), HasSubstr("bell"));
  EXPECT_EQ(HashOf(simulation), before);
}

TEST(SimulationTest, AForkGoesOnAloneAndAlike) {
  Simulation original = Must(FromYaml(kBall));
  Must(original.Step(5));
  Simulation fork = original.Fork();
  Must(original.Step(5));
  EXPECT_NE(HashOf(fork), HashOf(original));
  Must(fork.Step(5));
  EXPECT_EQ(HashOf(fork), HashOf(original));
}

TEST(SimulationTest, QueriesSeeThePresent) {
  Simulation simulation = Must(FromYaml(kBall));
  const auto down =
      FromText<v1::Query>("ray_cast {origin {y: 5} direction {y: -1}}");
  EXPECT_NEAR(Must(simulation.Query(down)).hits(0).distance(), 4, 1e-4);
  Must(simulation.Step(60));
  EXPECT_NEAR(Must(simulation.Query(down)).hits(0).distance(), 8.9, 0.1);
}

TEST(SimulationTest, AFaultStays) {
  Simulation simulation =
      Must(FromYaml("nodes: {name: a, tracks: {property: position.y, formula: "
                    "sqrt(1 - t)}}"));
  const absl::Status fault = simulation.Step(100);
  EXPECT_EQ(fault.code(), absl::StatusCode::kAborted);
  EXPECT_EQ(simulation.Step(), fault);
  EXPECT_EQ(simulation.Look().status(), fault);
  EXPECT_EQ(simulation.Fork().Step(), fault);
}

}  // namespace
}  // namespace kinema
