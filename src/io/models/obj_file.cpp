// Wavefront's OBJ: its polygons, and not its curves, lines or points.
//
//
// tinyobjloader has no error for a position that is NaN, and counts a polygon's corners in a byte.

#include "io/models/mtl_file.h"
#include "io/models/polygon.h"
#include "io/models/shared_corners.h"
#include "io/models/wavefront_text.h"
#include "io/plain_text.h"
#include "io/text_file.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace talus::io {
namespace {

struct Corner {
    std::uint32_t vertex = 0;
    std::uint32_t smoothingKey = 0;
    std::optional<Vec2> uv{};
};

/// Takes the text up to the next slash, and the slash.
std::string_view takeField(std::string_view& word) {
    const std::string_view field(word.begin(), std::ranges::find(word, '/'));
    word.remove_prefix(std::min(field.size() + 1, word.size()));
    return field;
}

/// Indices count from 1, or back from the latest of the `count` that there are so far.
Result<std::uint32_t> toIndex(std::string_view field, std::size_t count, std::string_view kind) {
    const char* const end = field.data() + field.size();
    std::int64_t number = 0;
    const auto [stop, error] = std::from_chars(end - field.size(), end, number);
    if (error != std::errc() || stop != end) {
        return damaged("a face has ", inQuotes(asUtf8(field.substr(0, 40))), " in place of a ",
                       kind, " index");
    }
    const auto size = static_cast<std::int64_t>(count);
    if (number == 0 || number > size || number < -size) {
        return damaged(kind, " index ", number, " is out of range: the file has ", count,
                       " so far, counted from 1");
    }
    return static_cast<std::uint32_t>(number > 0 ? number - 1 : size + number);
}

bool endsLibraryName(std::string_view word) {
    const std::string lower = inLowerCase(word);
    return lower.ends_with(".mtl") || lower.ends_with(".mtl\"");
}

class ObjReader {
public:
    ObjReader(const ModelSource& source, std::string_view text)
        : source_(source), text_(text), size_(source.options.limits) {}

    Result<ModelParts> read() {
        constexpr std::size_t bytesPerReport = 1U << 16U;
        const std::size_t total = text_.unreadBytes();
        for (std::size_t reported = 0; text_.next();) {
            if (const std::size_t at = total - text_.unreadBytes();
                at > reported + bytesPerReport) {
                TALUS_TRY(source_.report(at, total));
                reported = at;
            }
            if (const Result<> done = readStatement(text_.word()); !done) {
                return text_.atLine(done.error());
            }
        }
        Result<std::vector<MeshLayer>> layers =
            loadMaterials(source_, libraries_, parts_.mesh.slotNames);
        TALUS_TRY(layers);
        parts_.layers = *std::move(layers);
        return std::move(parts_);
    }

private:
    Result<> readStatement(std::string_view keyword) {
        if (keyword == "v") {
            return readPosition();
        }
        if (keyword == "vt") {
            return readUv();
        }
        if (keyword == "f") {
            return readPolygon();
        }
        if (keyword == "#" && text_.word() == "talus-tag") {
            return readTag();
        }
        if (keyword == "vn") {
            normalKeys_.push_back(keyOfNormal(readTriple().value_or(DVec3(0))));
        } else if (keyword == "s") {
            readSmoothingGroup();
        } else if (keyword == "usemtl") {
            material_ = asUtf8(text_.rest());
            slot_.reset();
        } else if (keyword == "mtllib") {
            readLibraries();
        }
        return {};
    }

    std::optional<DVec3> readTriple() {
        const std::optional<double> x = text_.preciseNumber(), y = text_.preciseNumber(),
                                    z = text_.preciseNumber();
        if (x && y && z && std::isfinite(*x) && std::isfinite(*y) && std::isfinite(*z)) {
            return DVec3(*x, *y, *z);
        }
        return std::nullopt;
    }

    Result<> readPosition() {
        const std::string_view written = text_.rest();
        const std::optional<DVec3> position = readTriple();
        if (!position) {
            return damaged("a position must be three finite numbers, not ",
                           inQuotes(asUtf8(written.substr(0, 60))));
        }
        TALUS_TRY(size_.addVertices(1));
        parts_.addPosition(*position);
        return {};
    }

    Result<> readUv() {
        const std::optional<float> u = text_.number();
        const float v = text_.number().value_or(0);
        text_.number(); // Its w.
        TALUS_TRY(text_.refuseMalformedNumber());
        if (!u || !std::isfinite(*u) || !std::isfinite(v)) {
            return damaged("a UV must be finite numbers");
        }
        uvs_.emplace_back(*u, 1 - v); // OBJ's v points up the image.
        return {};
    }

    Result<> readTag() {
        Result<Tag> tag = parseTag(asUtf8(text_.rest()), source_.options.limits);
        TALUS_TRY(tag);
        parts_.mesh.tag = *std::move(tag);
        return {};
    }

    void readSmoothingGroup() {
        const std::string name(text_.word());
        const std::size_t group = groups_.try_emplace(name, groups_.size()).first->second;
        groupKey_ = name == "off" || name == "0" ? flatKey : keyOfGroup(group);
    }

    /// Spaces part the names, but may also be in them. So a name ends only at ".mtl".
    void readLibraries() {
        while (!text_.rest().empty()) {
            const std::string_view names = text_.rest();
            std::string_view word = text_.word();
            while (!endsLibraryName(word) && !text_.rest().empty()) {
                word = text_.word();
            }
            const std::string name =
                fileNameIn(names.substr(0, word.data() + word.size() - names.data()));
            if (knownLibraries_.insert(name).second) {
                libraries_.push_back(name);
            }
        }
    }

    /// From "v", "v/vt", "v//vn" or "v/vt/vn".
    Result<> addCorner(std::string_view word) {
        const Result<std::uint32_t> vertex =
            toIndex(takeField(word), parts_.mesh.positions.size(), "vertex");
        TALUS_TRY(vertex);
        outline_.emplace_back(parts_.mesh.positions[*vertex]);
        Corner& corner = corners_.emplace_back(Corner{*vertex, groupKey_});
        if (const std::string_view field = takeField(word); !field.empty()) {
            const Result<std::uint32_t> uv = toIndex(field, uvs_.size(), "UV");
            TALUS_TRY(uv);
            corner.uv = uvs_[*uv];
        }
        if (!word.empty()) {
            const Result<std::uint32_t> normal = toIndex(word, normalKeys_.size(), "normal");
            TALUS_TRY(normal);
            corner.smoothingKey = normalKeys_[*normal];
        }
        return {};
    }

    Result<> readPolygon() {
        corners_.clear();
        outline_.clear();
        while (!text_.rest().empty() && !text_.rest().starts_with('#')) {
            TALUS_TRY(addCorner(text_.word()));
        }
        if (corners_.size() < 3) {
            return {}; // It covers nothing.
        }
        TALUS_TRY(size_.addTriangles(corners_.size() - 2));
        TALUS_TRY(triangulate(outline_, triangles_));
        for (const auto& [first, second, third] : triangles_) {
            addFace(corners_[first], corners_[second], corners_[third]);
        }
        return {};
    }

    void addFace(const Corner& a, const Corner& b, const Corner& c) {
        Face face{.vertices = {a.vertex, b.vertex, c.vertex},
                  .normals = {a.smoothingKey, b.smoothingKey, c.smoothingKey},
                  .slot = slot()};
        if (a.uv && b.uv && c.uv) {
            face.uvs = {*a.uv, *b.uv, *c.uv};
        }
        parts_.mesh.faces.push_back(face);
    }

    /// A material gets its slot with its first face.
    std::uint32_t slot() {
        if (!slot_) {
            const auto [entry, isNew] =
                slots_.try_emplace(material_, static_cast<std::uint32_t>(slots_.size()));
            if (isNew) {
                parts_.mesh.slotNames.push_back(material_);
            }
            slot_ = entry->second;
        }
        return *slot_;
    }

    const ModelSource& source_;
    WavefrontText text_;
    ModelSize size_;
    ModelParts parts_;

    std::vector<Vec2> uvs_;
    std::vector<std::uint32_t> normalKeys_;
    std::vector<std::string> libraries_;
    std::set<std::string> knownLibraries_;
    std::map<std::string, std::size_t> groups_;
    std::map<std::string, std::uint32_t> slots_;

    // What holds for the faces that follow.
    std::string material_;
    std::optional<std::uint32_t> slot_;
    std::uint32_t groupKey_ = creaseKey;

    // For one polygon at a time.
    std::vector<Corner> corners_;
    std::vector<DVec3> outline_;
    std::vector<std::array<std::size_t, 3>> triangles_;
};

} // namespace

Result<ModelParts> readObj(const ModelSource& source) {
    const Result<std::string_view> text = textIn(source.content);
    return text ? ObjReader(source, *text).read() : text.error();
}

} // namespace talus::io
