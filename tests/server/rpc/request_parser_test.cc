#include "server/rpc/request_parser.h"

#include <string>

#include "gtest/gtest.h"
#include "kinema/v1/scene.pb.h"
#include "tests/support/matchers.h"

namespace kinema::rpc {
namespace {

using test::Fails;

absl::Status Parse(const std::string& bytes, size_t max_parts) {
  v1::Scene scene;
  return ParseRequest(bytes, scene, max_parts);
}

TEST(RequestParser, CountsMessagesAtAnyDepthButNotTheirNumbers) {
  v1::Scene scene;
  scene.set_seed(7);
  v1::Mesh& mesh = *scene.add_nodes()->mutable_shape()->mutable_mesh();
  mesh.set_up_axis(v1::UP_AXIS_Z);
  for (int i = 0; i < 100; ++i) {
    mesh.add_vertices()->set_x(1);
    mesh.add_triangles(i);
  }
  // The node, its shape, the mesh, its vertices and one packed array.
  v1::Scene parsed;
  test::Must(ParseRequest(scene.SerializeAsString(), parsed, 104));
  EXPECT_EQ(parsed.SerializeAsString(), scene.SerializeAsString());
  const absl::Status refusal = Parse(scene.SerializeAsString(), 103);
  EXPECT_TRUE(absl::IsResourceExhausted(refusal));
  EXPECT_TRUE(Fails(refusal, {"limit of 103"}));
}

TEST(RequestParser, CountsWhatProtobufWouldKeepAsUnknown) {
  // Field 15 is unknown, and field 2 is a double rather than a varint.
  for (const char* field : {"\x78\x01", "\x10\x01"}) {
    std::string bytes;
    for (int i = 0; i < 100; ++i) bytes += field;
    EXPECT_TRUE(absl::IsResourceExhausted(Parse(bytes, 99)));
  }
}

TEST(RequestParser, RefusesMalformedBytesWhetherOrNotItCounts) {
  for (const char* bytes : {"\x2a\x7f\x0a\x01x", "\x0a\x02\xff\xff",
                            "\x07\x07\x07\x07", "\x20\xff\xff\xff"}) {
    for (const size_t max_parts : {size_t{1}, kMaxRequestParts})
      EXPECT_FALSE(Parse(bytes, max_parts).ok());
    EXPECT_TRUE(Fails(Parse(bytes, kMaxRequestParts), {"kinema.v1.Scene"}));
  }
}

}  // namespace
}  // namespace kinema::rpc
