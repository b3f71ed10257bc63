#include "bake/simplify.h"
#include "mesh/mesh_data.h"
#include "terrain/terrain_state.h"

#include <talus/bake.h>

namespace talus {
namespace {

constexpr std::string_view task = "Baking";
constexpr float triangulatingShare = 0.8f; // Of the progress. Making the meshes is the rest.
constexpr std::size_t blocksPerReport = 32;

/// One block of a chunk, and its triangles, which are counted from its corner.
struct BakePiece {
    Rect cells{};
    std::vector<GridTriangle> triangles{};
};

struct Chunk {
    Rect cells{};
    std::size_t firstPiece = 0;
    std::size_t pieceCount = 0;
};

/// Squares that cover `cells` row by row, cut off at its end.
std::vector<Rect> divide(const Rect& cells, int side) {
    std::vector<Rect> parts;
    forEachIn({IVec2(0), (cells.size - 1) / side + 1}, [&](IVec2 part) {
        parts.push_back(intersection(cells, {cells.corner + part * side, IVec2(side)}));
    });
    return parts;
}

std::vector<GridTriangle> splitEveryCell(const Block& block) {
    std::vector<GridTriangle> triangles;
    triangles.reserve(2 * area(block.cells()));
    forEachIn({IVec2(0), block.cells()}, [&](IVec2 cell) {
        if (block.isHole(cell))
            return;
        triangles.push_back({cell, cell + IVec2(1, 0), cell + 1});
        triangles.push_back({cell, cell + 1, cell + IVec2(0, 1)});
    });
    return triangles;
}

Result<> triangulate(const TerrainState& terrain, double maxError, std::span<BakePiece> pieces) {
    const double localError = maxError / terrain.placement.scale.y;
    for (std::size_t done = 0; done < pieces.size(); done += blocksPerReport) {
        TALUS_TRY(reportProgress(*terrain.hooks, task, triangulatingShare * done / pieces.size()));
        const std::size_t count = std::min(blocksPerReport, pieces.size() - done);
        parallelFor(*terrain.hooks, static_cast<int>(count), [&](int index) {
            BakePiece& piece = pieces[done + index];
            const Block block(terrain.map(), terrain.holes, piece.cells);
            piece.triangles = maxError > 0 ? simplify(block, localError) : splitEveryCell(block);
        });
    }
    return {};
}

/// Joins a chunk's pieces. Each sample that they use becomes one vertex, normal and tangent.
TriangleMeshDesc weld(const HeightMapData& map, const BakeDesc& desc, const Rect& cells,
                      std::span<const BakePiece> pieces) {
    TriangleMeshDesc mesh{.slotNames = {"terrain"}, .tag = desc.tag};
    constexpr std::uint32_t unused = ~0U;
    std::vector<std::uint32_t> vertices(area(cells.size + 1), unused);
    const auto vertexAt = [&](IVec2 sample) {
        std::uint32_t& vertex = vertices[offsetOf(sample - cells.corner, cells.size.x + 1)];
        if (vertex == unused) {
            vertex = static_cast<std::uint32_t>(mesh.positions.size());
            mesh.positions.emplace_back(map.toLocal(sample, map.heights.at(sample)));
        }
        return vertex;
    };

    std::size_t faceCount = 0;
    for (const BakePiece& piece : pieces)
        faceCount += piece.triangles.size();
    mesh.faces.reserve(faceCount);

    const Vec2 cellsPerRepeat = desc.uvs == BakedUvs::PerTerrain ? map.cells() : IVec2(1);
    for (const BakePiece& piece : pieces)
        for (const GridTriangle& triangle : piece.triangles) {
            Face& face = mesh.faces.emplace_back();
            auto& uvs = face.uvs.emplace();
            for (std::size_t i = 0; i < 3; ++i) {
                // From above, a grid triangle runs clockwise.
                const IVec2 sample = piece.cells.corner + triangle[2 - i];
                face.vertices[i] = vertexAt(sample);
                uvs[i] = Vec2(sample) / cellsPerRepeat;
            }
            face.normals = face.tangents = face.vertices;
        }
    mesh.normalCount = mesh.tangentCount = static_cast<std::uint32_t>(mesh.positions.size());
    return mesh;
}

} // namespace

Result<std::vector<TriangleMesh>> bake(const Terrain& terrain, const BakeDesc& desc) {
    if (!(desc.maxError >= 0))
        return invalid("the largest error must be 0 or more, but it is ", desc.maxError);
    if (desc.chunkCells < 0)
        return invalid("a chunk's side must be 0 or more cells, but it is ", desc.chunkCells);

    const TerrainState& state = *Internals::of(terrain);
    const int chunkSide = desc.chunkCells > 0 ? desc.chunkCells : std::numeric_limits<int>::max();
    if (const IVec2 largest = glm::min(state.map().cells(), chunkSide);
        desc.maxError == 0 && 2 * area(largest) > faceLimit)
        return overLimit("an exact bake of ", largest, " cells is past the limit of ", faceLimit,
                         " faces in a mesh; allow an error, or bake in chunks");
    std::vector<Chunk> chunks;
    std::vector<BakePiece> pieces;
    for (const Rect& cells : divide({IVec2(0), state.map().cells()}, chunkSide)) {
        const std::vector<Rect> blocks = divide(cells, Block::largestSide);
        chunks.push_back({cells, pieces.size(), blocks.size()});
        for (const Rect& block : blocks)
            pieces.push_back({block});
    }
    const LoadWatch watch;
    TALUS_TRY(triangulate(state, desc.maxError, pieces));

    std::vector<TriangleMesh> meshes;
    for (const Chunk& chunk : chunks) {
        const float welded = static_cast<float>(chunk.firstPiece) / pieces.size();
        TALUS_TRY(reportProgress(*state.hooks, task, glm::mix(triangulatingShare, 1.0f, welded)));
        TriangleMeshDesc joined =
            weld(state.map(), desc, chunk.cells, {&pieces[chunk.firstPiece], chunk.pieceCount});
        if (joined.faces.empty())
            continue;
        const Result<TriangleMesh> mesh = TriangleMesh::create(std::move(joined));
        TALUS_TRY(mesh);
        meshes.push_back(*mesh);
    }
    TALUS_TRY(watch.check(state));
    TALUS_TRY(reportProgress(*state.hooks, task, 1));
    return meshes;
}

} // namespace talus
