#include "server/rpc/address.h"

#include <string>

#include "gtest/gtest.h"
#include "tests/support/matchers.h"

namespace kinema::rpc {
namespace {

using test::Must;

TEST(Address, ReadsWhatItWrites) {
  for (const char* text : {"127.0.0.1:50051", "localhost:0", "[::1]:65535",
                           "unix:/tmp/a.sock", "unix:a.sock"}) {
    EXPECT_EQ(Must(Address::Parse(text)).ToString(), text);
  }
  EXPECT_EQ(Must(Address::Parse("[::]:80")).host, "::");
  EXPECT_EQ(Must(Address::Parse("unix:///tmp/a")).path, "/tmp/a");
}

TEST(Address, RefusesWhatIsNone) {
  for (const char* text :
       {"", "8080", ":8080", "host", "host:", "host:65536", "host:-1",
        "host:80x", "::1:80", "[::1]", "[]:80", "http://host:80", "unix:"}) {
    EXPECT_FALSE(Address::Parse(text).ok()) << text;
  }
  EXPECT_FALSE(Address::Parse("unix:" + std::string(108, 'a')).ok());
}

TEST(Address, KnowsWhatOnlyThisMachineReaches) {
  for (const char* text : {"127.0.0.2:1", "localhost:1", "[::1]:1", "unix:a"})
    EXPECT_TRUE(Must(Address::Parse(text)).IsLocal()) << text;
  for (const char* text : {"0.0.0.0:1", "[::]:1", "127.example:1"})
    EXPECT_FALSE(Must(Address::Parse(text)).IsLocal()) << text;
}

}  // namespace
}  // namespace kinema::rpc
