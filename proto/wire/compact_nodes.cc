#include "proto/wire/compact_nodes.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <optional>
#include <utility>

#include "proto/wire/compression.h"
#include "proto/wire/limits.h"

namespace kinema::wire {
namespace {

using Run = CompactNode::Run;

constexpr uint8_t kLayoutFollows = 1;
constexpr uint8_t kNumbersFollow = 2;
constexpr size_t kPlanes = 4;

void PutVarint(uint64_t number, std::string& out) {
  for (; number >= 0x80; number >>= 7) out += static_cast<char>(number | 0x80);
  out += static_cast<char>(number);
}

// Reading past the end gives zeros, and sets `failed`.
struct Input {
  std::string_view Take(uint64_t size) {
    failed = failed || size > rest.size();
    if (failed) return {};
    return std::exchange(rest, rest.substr(size)).substr(0, size);
  }
  uint8_t Byte() {
    const std::string_view byte = Take(1);
    return failed ? 0 : byte[0];
  }
  uint64_t Varint() {
    uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const uint8_t byte = Byte();
      number |= uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) break;
    }
    return number;
  }

  std::string_view rest;
  bool failed = false;
};

// Whether all of them fit.
bool Round(std::span<const std::byte> bytes, const Grain& grain,
           uint32_t* out) {
  // Adding this leaves the nearest whole number in the low bits of a double.
  constexpr double kRounder = 0x1.8p52;
  const size_t rows = bytes.size() / 4 / grain.width;
  bool fit = true;
  for (int column = 0; column < grain.width; ++column, out += rows) {
    for (size_t row = 0; row < rows; ++row)
      std::memcpy(&out[row], &bytes[4 * (row * grain.width + column)], 4);
    if (grain.steps[column] == 0) continue;
    const double scale = 1.0 / grain.steps[column];
    for (size_t row = 0; row < rows; ++row) {
      const double steps = std::bit_cast<float>(out[row]) * scale;
      fit &= std::abs(steps) < 0x1p30;
      out[row] =
          static_cast<uint32_t>(std::bit_cast<uint64_t>(steps + kRounder));
    }
  }
  return fit;
}

const CompactNode* FindNode(const CompactNodes& nodes, uint64_t id,
                            size_t& from) {
  while (from < nodes.size() && nodes[from]->id < id) ++from;
  return from < nodes.size() && nodes[from]->id == id ? nodes[from].get()
                                                      : nullptr;
}

void XorWith(const CompactNode* old, std::span<char> layout) {
  const size_t common =
      old == nullptr ? 0 : std::min(old->layout.size(), layout.size());
  for (size_t i = 0; i < common; ++i)
    layout[i] = static_cast<char>(layout[i] ^ old->layout[i]);
}

// Calls `visit(index, guess)` for each number in order. The guess is the same
// number of `old` if it has one, or else the number above in its column.
template <typename Visit>
void ForEachGuess(const CompactNode& node, const CompactNode* old,
                  Visit visit) {
  size_t index = 0;
  size_t old_start = 0;
  for (size_t r = 0; r < node.runs.size(); ++r) {
    const Run& run = node.runs[r];
    const Run* was =
        old != nullptr && r < old->runs.size() ? &old->runs[r] : nullptr;
    const size_t rows = run.count / run.grain.width;
    const size_t old_rows = was != nullptr && was->grain == run.grain
                                ? was->count / run.grain.width
                                : 0;
    for (int column = 0; column < run.grain.width; ++column) {
      size_t row = 0;
      for (const size_t known = std::min(rows, old_rows); row < known; ++row)
        visit(index++, old->numbers[old_start + column * old_rows + row]);
      for (; row < rows; ++row, ++index)
        visit(index, row == 0 ? 0 : node.numbers[index - 1]);
    }
    if (was != nullptr) old_start += was->count;
  }
}

// Fills in the runs from the layout, and returns how many numbers they hold.
std::optional<uint64_t> ReadRuns(CompactNode& node) {
  Input in = {node.layout};
  uint64_t numbers = 0;
  uint64_t gaps = 0;
  for (uint64_t left = in.Varint(); left > 0; --left) {
    Run run = {static_cast<uint32_t>(in.Varint()),
               static_cast<uint32_t>(in.Varint()),
               {.width = in.Byte()}};
    const int width = run.grain.width;
    if (width < 1 || width > Grain::kWidest || run.count % width != 0)
      return std::nullopt;
    in.Take(4 * width).copy(reinterpret_cast<char*>(run.grain.steps.data()),
                            4 * width);
    numbers += run.count;
    gaps += run.gap;
    node.runs.push_back(run);
  }
  node.outline_start = node.layout.size() - in.rest.size();
  if (in.failed || gaps > in.rest.size()) return std::nullopt;
  return numbers;
}

absl::Status Malformed() {
  return absl::DataLossError("the compact nodes are malformed");
}

}  // namespace

Grain Grain::Even(int width, double step) {
  Grain grain = {.width = width};
  std::fill_n(grain.steps.begin(), width, static_cast<float>(step));
  return grain;
}

void CompactNode::AddRun(size_t gap, std::span<const std::byte> bytes,
                         const Grain& grain) {
  Run run = {static_cast<uint32_t>(gap),
             static_cast<uint32_t>(bytes.size() / 4), grain};
  const size_t start = numbers.size();
  numbers.resize(start + run.count);
  if (!Round(bytes, grain, numbers.data() + start)) {
    run.grain = Grain::Exact(grain.width);
    Round(bytes, run.grain, numbers.data() + start);
  }
  runs.push_back(run);
}

void CompactNode::SetOutline(std::string_view outline) {
  PutVarint(runs.size(), layout);
  for (const auto& [gap, count, grain] : runs) {
    PutVarint(gap, layout);
    PutVarint(count, layout);
    layout += static_cast<char>(grain.width);
    layout.append(reinterpret_cast<const char*>(grain.steps.data()),
                  4 * grain.width);
  }
  outline_start = layout.size();
  layout += outline;
}

std::string CompactNode::Expand() const {
  Input outline = {std::string_view(layout).substr(outline_start)};
  std::string message;
  message.reserve(outline.rest.size() + 4 * numbers.size());
  const uint32_t* number = numbers.data();
  for (const auto& [gap, count, grain] : runs) {
    message += outline.Take(gap);
    const size_t start = message.size();
    message.resize(start + size_t{4} * count);
    for (int column = 0; column < grain.width; ++column) {
      const double step = grain.steps[column];
      for (size_t i = column; i < count; i += grain.width, ++number) {
        const uint32_t bits = step == 0
                                  ? *number
                                  : std::bit_cast<uint32_t>(static_cast<float>(
                                        static_cast<int32_t>(*number) * step));
        std::memcpy(&message[start + 4 * i], &bits, 4);
      }
    }
  }
  return message += outline.rest;
}

std::string PackNodes(const CompactNodes& nodes, const CompactNodes& base) {
  std::string body;
  PutVarint(nodes.size(), body);
  std::vector<std::pair<const CompactNode*, const CompactNode*>> moved;
  size_t total = 0;
  size_t searched = 0;
  uint64_t last_id = 0;
  for (const auto& node : nodes) {
    const CompactNode* old = FindNode(base, node->id, searched);
    const bool same_layout = old != nullptr && old->layout == node->layout;
    const bool same_numbers = old != nullptr && old->numbers == node->numbers;
    PutVarint(node->id - std::exchange(last_id, node->id), body);
    body += static_cast<char>((same_layout ? 0 : kLayoutFollows) |
                              (same_numbers ? 0 : kNumbersFollow));
    if (!same_layout) {
      PutVarint(node->layout.size(), body);
      body += node->layout;
      XorWith(old, std::span(body).last(node->layout.size()));
    }
    if (same_numbers) continue;
    moved.emplace_back(node.get(), old);
    total += node->numbers.size();
  }

  // Small differences leave the upper planes empty, which zstd takes for free.
  body.resize(body.size() + kPlanes * total);
  char* planes = body.data() + body.size() - kPlanes * total;
  for (const auto& [node, old] : moved) {
    const uint32_t* numbers = node->numbers.data();
    ForEachGuess(*node, old, [=](size_t i, uint32_t guess) {
      const uint32_t miss = numbers[i] - guess;
      const uint32_t zigzag = (miss << 1) ^ (0 - (miss >> 31));
      for (size_t plane = 0; plane < kPlanes; ++plane)
        planes[plane * total + i] = static_cast<char>(zigzag >> (8 * plane));
    });
    planes += node->numbers.size();
  }
  return Compress(body);
}

absl::StatusOr<CompactNodes> UnpackNodes(std::string_view data,
                                         const CompactNodes& base) {
  const absl::StatusOr<std::string> body = Decompress(data, kMaxResponseBytes);
  if (!body.ok()) return body.status();
  Input in = {*body};
  CompactNodes nodes;
  std::vector<std::pair<CompactNode*, const CompactNode*>> moved;
  uint64_t total = 0;
  size_t searched = 0;
  uint64_t id = 0;
  for (uint64_t left = in.Varint(); left > 0; --left) {
    const uint64_t advance = in.Varint();
    const CompactNode* old = FindNode(base, id += advance, searched);
    const uint8_t flags = in.Byte();
    if (in.failed || advance == 0 ||
        (old == nullptr && flags != (kLayoutFollows | kNumbersFollow)))
      return Malformed();
    if (flags == 0) {
      nodes.push_back(base[searched]);
      continue;
    }
    const auto node = std::make_shared<CompactNode>(CompactNode{.id = id});
    if ((flags & kLayoutFollows) != 0) {
      node->layout = in.Take(in.Varint());
      XorWith(old, node->layout);
    } else {
      node->layout = old->layout;
    }
    const std::optional<uint64_t> count = ReadRuns(*node);
    if (!count) return Malformed();
    if ((flags & kNumbersFollow) != 0) {
      total += *count;
      if (total > in.rest.size() / kPlanes) return Malformed();
      node->numbers.resize(*count);
      moved.emplace_back(node.get(), old);
    } else {
      node->numbers = old->numbers;
    }
    if (node->numbers.size() != *count) return Malformed();
    nodes.push_back(node);
  }
  if (in.failed || in.rest.size() != kPlanes * total) return Malformed();

  const auto* planes = reinterpret_cast<const uint8_t*>(in.rest.data());
  for (const auto& [node, old] : moved) {
    uint32_t* numbers = node->numbers.data();
    ForEachGuess(*node, old, [=](size_t i, uint32_t guess) {
      uint32_t zigzag = 0;
      for (size_t plane = 0; plane < kPlanes; ++plane)
        zigzag |= uint32_t{planes[plane * total + i]} << (8 * plane);
      numbers[i] = guess + ((zigzag >> 1) ^ (0 - (zigzag & 1)));
    });
    planes += node->numbers.size();
  }
  return nodes;
}

}  // namespace kinema::wire
