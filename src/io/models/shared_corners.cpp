#include "io/models/shared_corners.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <tuple>

namespace talus::io {
namespace {

constexpr std::uint32_t firstGroupKey = 1U << 30U; // Those below are normals.
constexpr std::uint32_t firstFanKey = 1U << 31U;

/// The same for 0 and -0.
std::uint64_t bitsOf(float value) {
    return std::bit_cast<std::uint32_t>(value + 0.0f);
}

/// For each vertex, the first one at its position.
std::vector<std::uint32_t> weld(std::span<const Vec3> positions) {
    constexpr std::uint32_t vacant = 0xFFFFFFFF;
    std::vector<std::uint32_t> table(std::bit_ceil(2 * positions.size()), vacant);
    std::vector<std::uint32_t> firsts(positions.size());
    for (std::uint32_t vertex = 0; vertex < positions.size(); ++vertex) {
        std::uint64_t place = 0;
        for (int axis = 0; axis < 3; ++axis) {
            place = (place ^ bitsOf(positions[vertex][axis])) * 0x9E3779B97F4A7C15U;
            place ^= place >> 32U;
        }
        const auto entry = [&]() -> std::uint32_t& { return table[place & (table.size() - 1)]; };
        while (entry() != vacant && positions[entry()] != positions[vertex]) {
            ++place;
        }
        firsts[vertex] = entry() = std::min(entry(), vertex);
    }
    return firsts;
}

/// Corner c is corner c % 3 of face c / 3.
class CornerSharer {
public:
    CornerSharer(TriangleMeshDesc& mesh, double creaseAngle)
        : mesh_(mesh),
          welded_(weld(mesh.positions)),
          // The slack keeps rounding from splitting a plane, or some edges of a regular prism.
          leastCosine_(std::cos(glm::radians(creaseAngle)) - 1e-5) {}

    void run() {
        // A counting sort of the corners by their position.
        std::vector<std::uint32_t> corners(3 * mesh_.faces.size());
        std::vector<std::uint32_t> starts(welded_.size() + 1);
        for (std::uint32_t corner = 0; corner < corners.size(); ++corner) {
            ++starts[placeOf(corner)];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (auto corner = static_cast<std::uint32_t>(corners.size()); corner-- > 0;) {
            corners[--starts[placeOf(corner)]] = corner;
        }
        for (std::size_t place = 0; place < welded_.size(); ++place) {
            const std::span together(corners.begin() + starts[place],
                                     corners.begin() + starts[place + 1]);
            keyFans(together);
            number(together);
        }
    }

private:
    struct Sharing {
        std::uint64_t normal; ///< The smoothing key, made unique for a flat corner.
        std::uint64_t uv;
        bool mirrored;
        std::uint32_t corner;

        auto tangent() const { return std::tie(normal, uv, mirrored); }
    };

    /// A member is an index into the corners at one position.
    struct Spoke {
        std::uint32_t farEnd;
        std::uint32_t member;
    };

    Face& faceOf(std::uint32_t corner) const { return mesh_.faces[corner / 3]; }
    std::uint32_t& normalOf(std::uint32_t corner) const {
        return faceOf(corner).normals[corner % 3];
    }
    std::uint32_t placeOf(std::uint32_t corner, std::uint32_t onwards = 0) const {
        return welded_[faceOf(corner).vertices[(corner + onwards) % 3]];
    }

    /// Zero for a degenerate face.
    DVec3 faceNormalAt(std::uint32_t corner) const {
        const auto point = [&](int i) {
            return DVec3(mesh_.positions[faceOf(corner).vertices[i]]);
        };
        const DVec3 normal = glm::cross(point(1) - point(0), point(2) - point(0));
        return normal == DVec3(0) ? normal : normal * (1 / glm::length(normal));
    }

    std::uint32_t fanOf(std::uint32_t member) {
        while (fans_[member] != member) {
            member = fans_[member] = fans_[fans_[member]];
        }
        return member;
    }

    /// Replaces creaseKey with a key for each fan of faces that soft edges join.
    void keyFans(std::span<const std::uint32_t> corners) {
        spokes_.clear();
        fans_.resize(corners.size());
        faceNormals_.resize(corners.size());
        for (std::uint32_t member = 0; member < corners.size(); ++member) {
            fans_[member] = member;
            if (const std::uint32_t corner = corners[member]; normalOf(corner) == creaseKey) {
                faceNormals_[member] = faceNormalAt(corner);
                if (faceNormals_[member] != DVec3(0)) {
                    spokes_.push_back({placeOf(corner, 1), member});
                    spokes_.push_back({placeOf(corner, 2), member});
                }
            }
        }
        std::ranges::sort(spokes_, {},
                          [](const Spoke& s) { return std::uint64_t{s.farEnd} << 32U | s.member; });
        for (std::size_t i = 1; i < spokes_.size(); ++i) {
            const Spoke a = spokes_[i - 1], b = spokes_[i];
            if (a.farEnd == b.farEnd &&
                glm::dot(faceNormals_[a.member], faceNormals_[b.member]) >= leastCosine_) {
                const std::uint32_t fan = fanOf(a.member);
                fans_[fanOf(b.member)] = fan;
            }
        }
        for (std::uint32_t member = 0; member < corners.size(); ++member) {
            if (std::uint32_t& key = normalOf(corners[member]); key == creaseKey) {
                key = firstFanKey + fanOf(member);
            }
        }
    }

    Sharing sharingOf(std::uint32_t corner) const {
        const std::uint64_t key = normalOf(corner);
        Sharing sharing{.normal = key == flatKey ? key + corner : key, .corner = corner};
        if (const std::optional<std::array<Vec2, 3>>& uvs = faceOf(corner).uvs) {
            const Vec2 a = (*uvs)[1] - (*uvs)[0], b = (*uvs)[2] - (*uvs)[0];
            sharing.uv = bitsOf((*uvs)[corner % 3].x) << 32U | bitsOf((*uvs)[corner % 3].y);
            sharing.mirrored = a.x * b.y > a.y * b.x;
        }
        return sharing;
    }

    void number(std::span<const std::uint32_t> corners) {
        sharings_.clear();
        for (const std::uint32_t corner : corners) {
            sharings_.push_back(sharingOf(corner));
        }
        std::ranges::sort(sharings_, {}, &Sharing::tangent);
        const Sharing* previous = nullptr;
        for (const Sharing& sharing : sharings_) {
            mesh_.normalCount += !previous || previous->normal != sharing.normal;
            mesh_.tangentCount += !previous || previous->tangent() != sharing.tangent();
            normalOf(sharing.corner) = mesh_.normalCount - 1;
            faceOf(sharing.corner).tangents[sharing.corner % 3] = mesh_.tangentCount - 1;
            previous = &sharing;
        }
    }

    TriangleMeshDesc& mesh_;
    std::vector<std::uint32_t> welded_;
    double leastCosine_;

    // For one position at a time.
    std::vector<Spoke> spokes_;
    std::vector<std::uint32_t> fans_; ///< A union-find forest of the members.
    std::vector<DVec3> faceNormals_;
    std::vector<Sharing> sharings_;
};

} // namespace

std::uint32_t keyOfNormal(const DVec3& normal) {
    const double length = glm::length(normal);
    if (!(length > 0 && std::isfinite(length))) {
        return creaseKey;
    }
    const glm::uvec3 steps(normal / length * 511.0 + 511.5);
    return steps.x << 20U | steps.y << 10U | steps.z;
}

std::uint32_t keyOfGroup(std::size_t group) {
    return firstGroupKey + static_cast<std::uint32_t>(group);
}

void shareCorners(TriangleMeshDesc& mesh, double creaseAngle) {
    CornerSharer(mesh, creaseAngle).run();
}

} // namespace talus::io
