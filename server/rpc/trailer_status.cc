#include "server/rpc/trailer_status.h"

#include <cstddef>

#include "core/base/utf8.h"
#include "fmt/core.h"
#include "proto/wire/error_detail.h"

namespace kinema::rpc {
namespace {

// The message goes twice, and the details grow by a third in base64, which
// makes 7,000 bytes at most.
constexpr size_t kMaxMessageBytes = 800;
constexpr size_t kMaxDetailBytes = 3700;

// Valid UTF-8 that takes at most kMaxMessageBytes when percent-encoded.
std::string Shortened(std::string_view text) {
  constexpr std::string_view kEllipsis = "...";
  std::string kept;
  size_t encoded_size = kEllipsis.size();
  while (!text.empty()) {
    const size_t size = Utf8CharacterSize(text);
    const std::string_view character = size == 0 ? "?" : text.substr(0, size);
    encoded_size += PercentEncoded(character).size();
    if (encoded_size > kMaxMessageBytes) return kept.append(kEllipsis);
    kept += character;
    text.remove_prefix(character.size());
  }
  return kept;
}

v1::Diagnostic Shortened(v1::Diagnostic error) {
  for (std::string* text : {error.mutable_text(), error.mutable_file(),
                            error.mutable_field(), error.mutable_message()}) {
    *text = Shortened(*text);
  }
  return error;
}

v1::ErrorDetail Shortened(const v1::ErrorDetail& detail) {
  v1::ErrorDetail kept = detail;
  kept.clear_errors();
  kept.clear_missing_assets();
  const auto add = [&](const auto& item, auto& list) {
    *list.Add() = item;
    const bool fits = kept.ByteSizeLong() <= kMaxDetailBytes;
    if (!fits) list.RemoveLast();
    return fits;
  };
  for (const v1::MissingAsset& asset : detail.missing_assets()) {
    if (!add(asset, *kept.mutable_missing_assets())) break;
  }
  for (const v1::Diagnostic& error : detail.errors()) {
    if (!add(Shortened(error), *kept.mutable_errors())) break;
  }
  return kept;
}

}  // namespace

TrailerStatus TrailerStatus::Of(const absl::Status& status) {
  if (status.ok()) return {};
  TrailerStatus trailer = {
      .code = status.raw_code(),
      .message = Shortened(
          std::string_view(status.message().data(), status.message().size()))};
  const v1::ErrorDetail detail = Shortened(wire::DetailOf(status));
  if (detail.ByteSizeLong() > 0) {
    trailer.details = wire::EncodeStatusDetails(
        wire::WithDetail(absl::Status(status.code(), trailer.message), detail));
  }
  return trailer;
}

std::string PercentEncoded(std::string_view message) {
  std::string encoded;
  for (const char c : message) {
    if (c >= ' ' && c <= '~' && c != '%') {
      encoded += c;
    } else {
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return encoded;
}

}  // namespace kinema::rpc
