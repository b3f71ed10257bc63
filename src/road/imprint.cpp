// Going by the nearest point of a road would leave a crease or a step wherever that point jumps:
// inside bends, and between two stretches. So every piece within reach has a say, in how much of
// the ground is left (RoadFade) and in the height that takes its place (HeightBlend).

#include "road/imprint.h"

namespace talus {
namespace {

/// Steeper grades are not carried past a piece's ends, which keeps the heights within bounds.
constexpr double steepestGrade = 10;

/// Where a point lies as seen from a piece, in metres.
struct Offset {
    double along = 0;  ///< From its start.
    double beyond = 0; ///< The part of that which is before the start or past the end.
    double right = 0;

    double distanceSquared() const { return beyond * beyond + right * right; }
};

/// Calls visit(index, offset) for the points of `rect` within `reach` of a piece.
template <class Visit>
void forEachNear(const RoadPiece& piece, double length, double reach, const Lattice& lattice,
                 const Rect& rect, const Visit& visit) {
    const DVec2 forward = (piece.to.position - piece.from.position) / length;
    forEachIn(lattice.within(piece.box().grown(reach), rect), [&](IVec2 point) {
        const DVec2 way = lattice.positionOf(point) - piece.from.position;
        const double along = glm::dot(way, forward);
        const Offset offset{along, along - std::clamp(along, 0.0, length),
                            glm::dot(way, rightOf(forward))};
        if (offset.distanceSquared() < reach * reach)
            visit(offsetOf(point - rect.corner, rect.size.x), offset);
    });
}

/// The share of the ground that a road leaves: none up to `inner` metres from it, all from `outer`.
struct RoadFade {
    double inner = 0;
    double outer = 0;

    double at(double distanceSquared) const {
        if (distanceSquared <= inner * inner || distanceSquared >= outer * outer)
            return distanceSquared < outer * outer ? 0 : 1;
        const double t = (std::sqrt(distanceSquared) - inner) / (outer - inner);
        return t * t * (3 - 2 * t);
    }

    /// What a piece leaves, over what its start has left as the end of the piece before. Along a
    /// road these multiply to at(the nearest distance), and inside a bend they round its crease.
    double leftBy(const RoadPiece& piece, const Offset& offset) const {
        if (piece.isFirst)
            return at(offset.distanceSquared());
        if (offset.along <= 0)
            return 1;
        const double byPiece = at(offset.distanceSquared());
        const double byStart = at(offset.along * offset.along + offset.right * offset.right);
        return byPiece < byStart ? byPiece / byStart : 1;
    }
};

/// The mean of the heights that the pieces expect at a point, weighted steeply by nearness:
/// Shepard, "A Two-Dimensional Interpolation Function for Irregularly-Spaced Data" (1968).
///
/// Each piece carries its height to the point by the mean of its own grade and the blended one.
/// That is the trapezoid rule, so crests and dips are neither worn down nor raised.
class HeightBlend {
public:
    void add(double weight, double height, double grade, double beyond) {
        weight_ += weight;
        height_ += weight * (height + grade * beyond / 2);
        grade_ += weight * grade;
        beyond_ += weight * beyond;
    }

    bool empty() const { return weight_ == 0; }
    double mean() const { return (height_ + grade_ / weight_ * beyond_ / 2) / weight_; }

private:
    double weight_ = 0;
    double height_ = 0;
    double grade_ = 0;
    double beyond_ = 0;
};

/// How far to the right a point counts as, for banking. Past the road's edge it eases off.
double leverOf(double right, double halfWidth) {
    const double past = std::abs(right) - halfWidth;
    return past <= 0 ? right
                     : std::copysign(halfWidth + past * halfWidth / (past + halfWidth), right);
}

double lengthOf(const RoadPiece& piece) {
    return glm::distance(piece.from.position, piece.to.position);
}

} // namespace

void levelAlong(const Course& course, const Lattice& samples, const Rect& rect,
                std::span<float> heights) {
    struct Levelling {
        double groundLeft = 1;
        HeightBlend road{};
    };
    std::vector<Levelling> results(heights.size());

    const RoadFade fade{course.halfWidth(), course.reach()};
    const double blurSquared = course.blur() * course.blur();
    course.forEachPieceIn(samples.boxOf(rect).grown(fade.outer), [&](const RoadPiece& piece) {
        const double length = lengthOf(piece);
        if (length == 0)
            return;
        const double grade = (piece.to.height - piece.from.height) / length;
        const double carriedGrade = std::clamp(grade, -steepestGrade, steepestGrade);
        const double twist = (piece.to.bank - piece.from.bank) / length;
        forEachNear(piece, length, fade.outer, samples, rect, [&](std::size_t i, const Offset& at) {
            const double foot = at.along - at.beyond;
            const double height = piece.from.height + grade * foot -
                                  (piece.from.bank + twist * foot) * leverOf(at.right, fade.inner);
            const double window = fade.outer * fade.outer - at.distanceSquared();
            const double blurred = at.distanceSquared() + blurSquared;
            const double weight = length * window * window / (blurred * blurred * blurred);
            results[i].road.add(weight, height, carriedGrade, at.beyond);
            if (results[i].groundLeft > 0)
                results[i].groundLeft *= fade.leftBy(piece, at);
        });
    });

    for (std::size_t i = 0; i < heights.size(); ++i) {
        const auto& [groundLeft, road] = results[i];
        if (groundLeft < 1 && !road.empty())
            heights[i] =
                static_cast<float>(road.mean() * (1 - groundLeft) + heights[i] * groundLeft);
    }
}

std::span<float> paintAlong(const Course& course, const Lattice& texels, const Rect& rect,
                            Scratch& scratch) {
    // The road as a box filter would see it, so one that is thinner than a texel turns faint.
    const double width = course.road().width;
    const double edge =
        std::max(course.paintEdge(), std::min(texels.spacing().x, texels.spacing().y));
    const RoadFade fade{std::abs(width - edge) / 2, (width + edge) / 2};
    const auto strength = static_cast<float>(std::min(width / edge, 1.0));

    const FlatBox box = texels.boxOf(rect).grown(fade.outer);
    if (!course.enters(box))
        return {};
    const std::span<float> left = scratch.take<float>(area(rect.size));
    std::ranges::fill(left, 1.0f);
    course.forEachPieceIn(box, [&](const RoadPiece& piece) {
        if (const double length = lengthOf(piece); length > 0)
            forEachNear(piece, length, fade.outer, texels, rect,
                        [&](std::size_t i, const Offset& at) {
                            left[i] *= static_cast<float>(fade.leftBy(piece, at));
                        });
    });
    for (float& value : left)
        value = strength * (1 - value);
    return left;
}

} // namespace talus
