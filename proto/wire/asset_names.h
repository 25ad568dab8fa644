// The names by which client and server speak of a scene's files.

#ifndef KINEMA_PROTO_WIRE_ASSET_NAMES_H_
#define KINEMA_PROTO_WIRE_ASSET_NAMES_H_

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kinema::wire {

// What a file is, going by its suffix in any letter case.
enum class AssetType : uint8_t {
  kScene,
  kGltf,
  kBvh,
  kObj,
  kStl,
  kUrdf,
  kC3d,
  kTrc,
  // FBX, COLLADA or PLY. A server takes it as binary glTF, under its own name.
  kConverted,
  kMaterials,
  kBuffer,
  kImage
};

// Empty for a file that is none of Kinema's business.
std::optional<AssetType> TypeOfAsset(std::string_view name);

// A model, clip or mesh file, which can stand in place of a scene.
bool IsModelFile(std::string_view name);

// The key of a file that `referrer` (empty for the scene) calls `written_as`:
// its path from the scene's folder, with `/` between folders and no `.` or
// needless `..`. Names in glTF are URIs, and so are percent-decoded.
std::string ResolveAssetName(std::string_view referrer,
                             std::string_view written_as);

// The keys under which such a file may lie, the likeliest first. That is the
// one above, but for a file that URDF names: its `package://` and absolute
// names do not say where it lies, so it is looked for around the referrer.
std::vector<std::string> PossibleAssetNames(std::string_view referrer,
                                            std::string_view written_as);

// Where the file of that key lies. Windows and macOS forgive a name in another
// letter case, so a part that is not there gives way to the one entry of its
// folder, if there is one, that differs only in the case of ASCII letters.
std::filesystem::path PathOfAsset(const std::filesystem::path& folder,
                                  std::string_view name);

// Whether a name starts from a root, a drive or a URI scheme.
bool IsAbsoluteName(std::string_view name);

// `a/b.c.glb` gives `b.c`.
std::string Stem(std::string_view name);

// In lower-case hexadecimal.
std::string Sha256(std::string_view bytes);

}  // namespace kinema::wire

#endif  // KINEMA_PROTO_WIRE_ASSET_NAMES_H_
