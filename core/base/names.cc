#include "core/base/names.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <numeric>
#include <utility>

#include "absl/strings/ascii.h"
#include "core/base/utf8.h"
#include "fmt/core.h"

namespace kinema {
namespace {

constexpr size_t kLongestQuote = 120;
constexpr std::string_view kSeparators = "./[";

// Edit distance that counts swapped neighbours as one edit and ignores case.
size_t EditDistance(std::string_view a, std::string_view b) {
  const auto same = [](char x, char y) {
    return absl::ascii_tolower(x) == absl::ascii_tolower(y);
  };
  std::vector<size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    std::swap(older, old);
    std::swap(old, row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1,
                         old[j - 1] + (same(a[i - 1], b[j - 1]) ? 0 : 1)});
      if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) &&
          same(a[i - 2], b[j - 1])) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

// The name fewest edits away, or failing that the shortest that holds
// `unknown`.
const std::string* Nearest(std::string_view unknown,
                           std::span<const std::string> known) {
  if (unknown.size() > kLongestQuote) return nullptr;
  const std::string lower = absl::AsciiStrToLower(std::string(unknown));
  const std::string* nearest = nullptr;
  const std::string* longer = nullptr;
  size_t least = std::max<size_t>(1, unknown.size() / 3) + 1;
  for (const std::string& name : known) {
    if (name.size() > kLongestQuote) continue;
    if (const size_t distance = EditDistance(unknown, name); distance < least) {
      least = distance;
      nearest = &name;
    }
    if (lower.size() >= 3 &&
        absl::AsciiStrToLower(name).find(lower) != std::string::npos &&
        (longer == nullptr || name.size() < longer->size())) {
      longer = &name;
    }
  }
  return nearest != nullptr ? nearest : longer;
}

bool HasSeparateAccent(std::string_view text) {
  // U+0300 to U+036F, and the voicing marks of kana.
  for (size_t i = 0; i + 1 < text.size(); ++i) {
    const auto next = static_cast<unsigned char>(text[i + 1]);
    if (text[i] == '\xCC' || (text[i] == '\xCD' && next < 0xB0)) return true;
  }
  return text.find("\u3099") != std::string_view::npos ||
         text.find("\u309A") != std::string_view::npos;
}

}  // namespace

bool NameList::Add(std::string name) {
  if (!indices_.emplace(name, size()).second) return false;
  names_.push_back(std::move(name));
  return true;
}

std::optional<int> NameList::Find(std::string_view name) const {
  const auto found = indices_.find(name);
  if (found == indices_.end()) return std::nullopt;
  return found->second;
}

std::string TakeName(std::string_view& address,
                     absl::FunctionRef<bool(std::string_view)> exists) {
  if (address.starts_with('"')) {
    std::string name;
    for (size_t i = 1; i < address.size(); ++i) {
      if (address[i] == '"') {
        address.remove_prefix(i + 1);
        return name;
      }
      if (address[i] == '\\' && i + 1 < address.size()) ++i;
      name += address[i];
    }
  }
  size_t end = address.size();
  while (end > 0 && !exists(address.substr(0, end))) {
    const size_t earlier = address.find_last_of(kSeparators, end - 1);
    if (earlier == std::string_view::npos) break;
    end = earlier;
  }
  std::string name(address.substr(0, end));
  address.remove_prefix(end);
  return name;
}

std::string NameInAddress(std::string_view name) {
  if (name.find_first_of("./[]\"") == std::string_view::npos)
    return std::string(name);
  std::string quoted = "\"";
  for (const char c : name) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

std::string SuggestName(std::string_view unknown,
                        std::span<const std::string> known) {
  const auto is_spelt_otherwise = [&](const std::string& name) {
    const auto is_wide = std::not_fn(absl::ascii_isascii);
    return HasSeparateAccent(name) != HasSeparateAccent(unknown) &&
           std::ranges::any_of(name, is_wide) &&
           std::ranges::any_of(unknown, is_wide);
  };
  const std::string_view accents =
      std::ranges::any_of(known, is_spelt_otherwise)
          ? " (an accent that is stored apart from its letter makes another "
            "name)"
          : "";
  if (const std::string* nearest = Nearest(unknown, known)) {
    return fmt::format("{}; did you mean {}?", accents, Quoted(*nearest));
  }
  constexpr size_t kMostListed = 24;
  std::string list(accents);
  for (size_t i = 0; i < std::min(known.size(), kMostListed); ++i) {
    if (i == 0) list += known.size() == 1 ? "; there is " : "; there are ";
    list += (i == 0 ? "" : ", ") + Quoted(known[i]);
  }
  if (known.size() > kMostListed)
    list += fmt::format(" and {} more", known.size() - kMostListed);
  return list;
}

std::string Quoted(std::string_view text) {
  std::string quoted = "\"";
  while (!text.empty() && quoted.size() < kLongestQuote) {
    const size_t size = Utf8CharacterSize(text);
    if (size == 0 || absl::ascii_iscntrl(text[0])) {
      quoted += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
      text.remove_prefix(1);
    } else {
      quoted += text.substr(0, size);
      text.remove_prefix(size);
    }
  }
  return quoted + (text.empty() ? "\"" : "...\"");
}

}  // namespace kinema
