// What takes the place of a format whose library was missing when Talus was built.

#include "io/grids/codecs.h"
#include "io/models/mesh_export_formats.h"
#include "io/models/model_parts.h"
#include "io/scenes/toml_value.h"
#include "io/worlds/zstd_codec.h"

#include <talus/io/compress.h>

namespace talus::io {
namespace {

[[maybe_unused]] Error builtWithout(const std::string& format, const std::string& package) {
    return {ErrorCode::Unsupported,
            format + " is not supported by this build of Talus, which lacked " + package};
}

} // namespace

#ifndef TALUS_HAS_LIBPNG
OpenedGrid openPng(const GridSource&) {
    return builtWithout("reading PNG", "libpng (libpng-dev)");
}

Result<> writePng(OutputFile&, const ImageRows&) {
    return builtWithout("writing PNG", "libpng (libpng-dev)");
}
#endif

#ifndef TALUS_HAS_OPENEXR
OpenedGrid openExr(const GridSource&) {
    return builtWithout("reading OpenEXR", "OpenEXR 3.1 (libopenexr-dev)");
}

Result<> writeExr(OutputFile&, const ImageRows&) {
    return builtWithout("writing OpenEXR", "OpenEXR 3.1 (libopenexr-dev)");
}
#endif

#ifndef TALUS_HAS_STB
OpenedGrid openJpeg(const GridSource&) {
    return builtWithout("JPEG", "stb_image (libstb-dev)");
}

Result<PackedSlice> compressSlice(const PackedSlice&, const Hooks&) {
    return builtWithout("compressing layer maps", "stb_dxt (libstb-dev)");
}
#endif

#ifndef TALUS_HAS_LIBTIFF
OpenedGrid openTiff(const GridSource&) {
    return builtWithout("reading TIFF", "libtiff 4.5 (libtiff-dev)");
}

Result<> writeTiff(OutputFile&, const ImageRows&, const std::optional<DVec2>&) {
    return builtWithout("writing TIFF", "libtiff 4.5 (libtiff-dev)");
}
#endif

#ifndef TALUS_HAS_JSON
Result<std::string> encodeObj(std::span<const MeshTerrain>, const Tag&) {
    return builtWithout("writing OBJ", "nlohmann-json (nlohmann-json3-dev)");
}

Result<std::string> encodeGlb(std::span<const MeshTerrain>, const Tag&) {
    return builtWithout("writing glTF", "nlohmann-json (nlohmann-json3-dev)");
}

Result<Tag> parseTag(std::string_view, const Limits&) {
    return builtWithout("a mesh's tag", "nlohmann-json (nlohmann-json3-dev)");
}
#endif

#ifndef TALUS_HAS_TINYGLTF
Result<ModelParts> readGltf(const ModelSource&) {
    return builtWithout("reading glTF",
                        "tinygltf (libtinygltf-dev) or nlohmann-json (nlohmann-json3-dev)");
}
#endif

#ifndef TALUS_HAS_ZSTD
Result<Codec> zstdCodec() {
    return builtWithout("the .talus format", "zstd (libzstd-dev)");
}
#endif

#ifndef TALUS_HAS_TOML
Result<TomlValue> parseToml(std::string_view, std::string_view path) {
    return builtWithout(std::string(path) + ": TOML", "toml++ (libtomlplusplus-dev)");
}
#endif

} // namespace talus::io
