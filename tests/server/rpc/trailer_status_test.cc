#include "server/rpc/trailer_status.h"

#include <string>

#include "absl/strings/escaping.h"
#include "core/base/utf8.h"
#include "gtest/gtest.h"
#include "proto/wire/error_detail.h"

namespace kinema::rpc {
namespace {

v1::ErrorDetail DetailIn(const TrailerStatus& trailer) {
  return wire::DetailOf(
      wire::DecodeStatus(trailer.code, trailer.message, trailer.details));
}

TEST(TrailerStatus, KeepsASmallStatusWhole) {
  v1::ErrorDetail detail;
  detail.set_resume_step(0);
  detail.add_errors()->set_line(3);
  const TrailerStatus trailer =
      TrailerStatus::Of(wire::WithDetail(absl::AbortedError("né"), detail));
  EXPECT_EQ(trailer.code, 10);
  EXPECT_EQ(trailer.message, "né");
  EXPECT_EQ(DetailIn(trailer).DebugString(), detail.DebugString());
}

TEST(TrailerStatus, CutsALargeOneToFitAndKeepsItsFirstError) {
  std::string text;
  for (int i = 0; i < 5000; ++i) text += "雨";
  v1::ErrorDetail detail;
  for (int i = 1; i <= 50; ++i) {
    v1::Diagnostic& error = *detail.add_errors();
    error.set_line(i);
    error.set_text(text);
    for (std::string* part : {error.mutable_file(), error.mutable_field(),
                              error.mutable_message()}) {
      part->assign(5000, 'x');
    }
  }
  const TrailerStatus trailer = TrailerStatus::Of(
      wire::WithDetail(absl::InvalidArgumentError(text), detail));
  EXPECT_LE(PercentEncoded(trailer.message).size() +
                absl::Base64Escape(trailer.details).size(),
            7000);
  EXPECT_TRUE(IsUtf8(trailer.message));
  EXPECT_TRUE(trailer.message.ends_with("雨..."));
  EXPECT_EQ(DetailIn(trailer).errors().at(0).line(), 1);
}

TEST(TrailerStatus, MendsBytesThatAreNotUtf8) {
  EXPECT_EQ(TrailerStatus::Of(absl::InternalError("a\xffz")).message, "a?z");
}

TEST(TrailerStatus, EncodesWhatCouldEndATrailer) {
  EXPECT_EQ(PercentEncoded("5% é\r\nx: y"), "5%25 %C3%A9%0D%0Ax: y");
}

}  // namespace
}  // namespace kinema::rpc
