#include "core/base/snapshot.h"

#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "core/base/names.h"
#include "core/base/status.h"
#include "xxhash.h"

// The same hashes with the widest vectors that the processor has.
#if defined(__x86_64__) && __has_include("xxh_x86dispatch.h")
#include "xxh_x86dispatch.h"
#endif

namespace kinema {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view kMagic = "KNMS";
constexpr uint32_t kVersion = 1;

std::string_view AsText(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

template <typename T>
void Append(T number, std::string& out) {
  out += AsText(std::as_bytes(std::span(&number, 1)));
}

template <typename T>
std::optional<T> Take(std::string_view& in) {
  if (in.size() < sizeof(T)) return std::nullopt;
  T number;
  in.copy(reinterpret_cast<char*>(&number), sizeof(T));
  in.remove_prefix(sizeof(T));
  return number;
}

std::optional<std::string_view> TakeSized(std::string_view& in) {
  const std::optional<uint64_t> size = Take<uint64_t>(in);
  if (!size || *size > in.size()) return std::nullopt;
  const std::string_view bytes = in.substr(0, *size);
  in.remove_prefix(*size);
  return bytes;
}

// Hands each field's scope, name and bytes to a function.
class Reader final : public FieldVisitor {
 public:
  using Read = absl::FunctionRef<void(std::string_view, std::string_view,
                                      std::string_view)>;

  static void Run(FieldList fields, Read read) {
    Reader reader(read);
    fields(reader);
  }

 private:
  explicit Reader(Read read) : read_(read) {}

  void Visit(std::string_view name, std::span<const std::byte> bytes,
             Resize /*resize*/) override {
    read_(scope(), name, AsText(bytes));
  }

  Read read_;
};

class Restorer final : public FieldVisitor {
 public:
  explicit Restorer(std::map<std::string_view, std::string_view> saved)
      : saved_(std::move(saved)) {}

  bool writes() const override { return true; }

  absl::Status Finish() const {
    if (saved_.empty()) return absl::OkStatus();
    return Invalid("the snapshot's field {} does not fit this scene",
                   Quoted(saved_.begin()->first));
  }

 private:
  void Visit(std::string_view name, std::span<const std::byte> /*bytes*/,
             Resize resize) override {
    const auto found = saved_.find(scope() + std::string(name));
    if (found == saved_.end()) return;
    const std::span<std::byte> target = resize(found->second.size());
    if (target.size() != found->second.size()) return;
    std::ranges::copy(std::as_bytes(std::span(found->second)), target.begin());
    saved_.erase(found);
  }

  std::map<std::string_view, std::string_view> saved_;
};

}  // namespace

uint64_t HashFields(FieldList fields) {
  uint64_t hash = 0;
  Reader::Run(fields, [&](std::string_view scope, std::string_view name,
                          std::string_view value) {
    // So a release can add an array and leave the hashes of older worlds alone.
    if (value.empty()) return;
    for (const std::string_view part : {scope, name, value}) {
      hash = XXH3_64bits_withSeed(part.data(), part.size(), hash);
    }
  });
  return hash;
}

size_t MeasureFields(FieldList fields) {
  size_t total = 0;
  Reader::Run(fields, [&](std::string_view /*scope*/, std::string_view /*name*/,
                          std::string_view value) { total += value.size(); });
  return total;
}

std::string SaveFields(FieldList fields) {
  std::string out(kMagic);
  Append(kVersion, out);
  Reader::Run(fields, [&](std::string_view scope, std::string_view name,
                          std::string_view value) {
    Append<uint64_t>(scope.size() + name.size(), out);
    out.append(scope).append(name);
    Append<uint64_t>(value.size(), out);
    out.append(value);
  });
  Append<uint64_t>(XXH3_64bits(out.data(), out.size()), out);
  return out;
}

absl::Status RestoreFields(std::string_view snapshot, FieldList fields) {
  if (!snapshot.starts_with(kMagic) ||
      snapshot.size() < kMagic.size() + sizeof(kVersion) + sizeof(uint64_t)) {
    return absl::DataLossError("this is not a snapshot");
  }
  std::string_view body =
      snapshot.substr(0, snapshot.size() - sizeof(uint64_t));
  std::string_view checksum = snapshot.substr(body.size());
  if (Take<uint64_t>(checksum) != XXH3_64bits(body.data(), body.size())) {
    return absl::DataLossError(
        "the snapshot is damaged: its checksum is wrong");
  }
  body.remove_prefix(kMagic.size());
  if (Take<uint32_t>(body) != kVersion) {
    return absl::FailedPreconditionError(
        "the snapshot comes from a later release");
  }
  std::map<std::string_view, std::string_view> saved;
  while (!body.empty()) {
    const std::optional<std::string_view> name = TakeSized(body);
    const std::optional<std::string_view> value = TakeSized(body);
    if (!name || !value)
      return absl::DataLossError("the snapshot is damaged: a field is cut off");
    saved[*name] = *value;
  }
  Restorer restorer(std::move(saved));
  fields(restorer);
  return restorer.Finish();
}

}  // namespace kinema
