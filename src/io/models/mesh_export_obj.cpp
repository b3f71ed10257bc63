#include "io/models/mesh_export_formats.h"
#include "io/models/mesh_export_json.h"
#include "io/models/mesh_export_placed.h"

#include <algorithm>
#include <charconv>

namespace talus::io {
namespace {

/// A name as the rest of a line. OBJ cannot escape what would end the line, or join it to the next.
std::string materialName(std::string name) {
    const auto isSyntax = [](unsigned char byte) {
        return byte < ' ' || byte == '\\' || byte == '#';
    };
    std::ranges::replace_if(name, isSyntax, '_');
    return name.find_first_not_of(' ') == std::string::npos ? "default" : name;
}

class ObjWriter {
public:
    explicit ObjWriter(const Tag& tag) : text_("# talus-tag " + toOneLine(toJson(tag)) + '\n') {}

    void add(const PlacedMesh& mesh) {
        text_ += "o terrain_" + std::to_string(objects_++) + '\n';
        for (const DVec3& position : mesh.positions) {
            // A float needs half the digits, but far from the origin it would lose the detail.
            if (DVec3(Vec3(position)) == position) {
                writeLine("v", Vec3(position));
            } else {
                writeLine("v", position);
            }
        }
        for (const Vec3& normal : mesh.normals) {
            writeLine("vn", normal);
        }
        for (const PlacedMesh::Part& part : mesh.parts) {
            writePart(part);
        }
        firstPosition_ += mesh.positions.size();
        firstNormal_ += mesh.normals.size();
    }

    std::string finish() && { return std::move(text_); }

private:
    void writePart(const PlacedMesh::Part& part) {
        const std::size_t uvCount = part.hasUvs ? part.vertices.size() : 0;
        for (std::size_t i = 0; i < uvCount; ++i) {
            const Vec2 uv = part.vertices[i].uv;
            writeLine("vt", Vec2(uv.x, 1 - uv.y)); // OBJ's v points up.
        }
        text_ += "usemtl " + materialName(part.material) + '\n';
        for (std::size_t face = 0; face < part.corners.size(); face += 3) {
            text_ += 'f';
            for (const std::uint32_t corner : std::span(part.corners).subspan(face, 3)) {
                writeCorner(part, corner);
            }
            text_ += '\n';
        }
        firstUv_ += uvCount;
    }

    void writeCorner(const PlacedMesh::Part& part, std::uint32_t vertex) {
        text_ += ' ';
        writeNumber(firstPosition_ + part.vertices[vertex].position);
        text_ += '/';
        if (part.hasUvs) {
            writeNumber(firstUv_ + vertex);
        }
        text_ += '/';
        writeNumber(firstNormal_ + part.vertices[vertex].normal);
    }

    template <class Vector>
    void writeLine(std::string_view keyword, const Vector& vector) {
        text_ += keyword;
        for (int i = 0; i < Vector::length(); ++i) {
            text_ += ' ';
            writeNumber(vector[i]);
        }
        text_ += '\n';
    }

    /// With the fewest digits that read back exactly, in any locale.
    template <class Number>
    void writeNumber(Number number) {
        std::array<char, 32> digits{};
        char* const first = digits.data();
        text_.append(first, std::to_chars(first, first + digits.size(), number).ptr);
    }

    std::string text_;
    std::size_t objects_ = 0;
    // OBJ counts from 1, through the whole file.
    std::size_t firstPosition_ = 1;
    std::size_t firstNormal_ = 1;
    std::size_t firstUv_ = 1;
};

} // namespace

Result<std::string> encodeObj(std::span<const MeshTerrain> terrains, const Tag& tag) {
    ObjWriter writer(tag);
    for (const MeshTerrain& terrain : terrains) {
        writer.add(place(terrain));
    }
    return std::move(writer).finish();
}

} // namespace talus::io
