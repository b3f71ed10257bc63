// From above, a road is a centripetal Catmull-Rom curve, which makes no loop between two points:
// Yuksel, Schaefer and Keyser, "Parameterization and Applications of Catmull-Rom Curves" (2011).
//
// Its height and bank are monotone cubics of the distance along it, so a river never runs uphill:
// Fritsch and Butland, "A Method for Constructing Local Monotone Piecewise Cubic Interpolants".

#include "road/spline.h"

#include "base/errors.h"
#include "base/trigonometry.h"
#include "heights/placement.h"

namespace talus {
namespace {

constexpr double farthestPoint = 1e7;
constexpr double steepestBanking = 60;
constexpr double repeatDistance = 1e-4;
constexpr std::size_t pieceLimit = 1 << 20;

/// A point that the curve passes through, and how it does so.
struct Knot {
    DVec2 position{0};
    DVec2 profile{0};  ///< Height and bank.
    DVec2 velocity{0}; ///< Of the position, by the centripetal parameter.
    DVec2 slope{0};    ///< Of the profile, by distance.
};

/// The straight way from one knot to the next.
struct Chord {
    double length;
    double duration; ///< In the centripetal parameter.
    DVec2 velocity;
    DVec2 slope;

    Chord(const Knot& from, const Knot& to)
        : length(glm::distance(from.position, to.position)),
          duration(std::sqrt(length)),
          velocity((to.position - from.position) / duration),
          slope((to.profile - from.profile) / length) {}
};

Result<std::vector<Knot>> knotsOf(std::span<const RoadPoint> points, Space space) {
    std::vector<Knot> knots;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const auto& [position, banking] = points[index];
        if (!isFinite(position))
            return invalid("a road's points must be finite, but point ", index, " is not");
        if (glm::any(glm::greaterThan(glm::abs(position), DVec3(farthestPoint))))
            return overLimit("a road must stay within ", farthestPoint,
                             " m of the terrain's origin, but point ", index, " does not");
        if (!(std::abs(banking) <= steepestBanking))
            return invalid("a road's banking must be at most ", steepestBanking,
                           " degrees either way, but at point ", index, " it is ", banking);

        const DVec3 local = position * basisOf(space);
        const DVec2 flat(local.x, local.z);
        const DVec2 lean = cosineAndSine(banking);
        if (knots.empty() || glm::distance(knots.back().position, flat) >= repeatDistance)
            knots.push_back({flat, {local.y, lean.y / lean.x}});
    }
    if (knots.size() < 2)
        return invalid("a road needs at least two points that differ as seen from above, but this "
                       "one has ",
                       knots.size());
    return knots;
}

void aim(Knot& knot, const Chord& in, const Chord& out) {
    knot.velocity =
        (in.velocity * out.duration + out.velocity * in.duration) / (in.duration + out.duration);
    const double inShare = (in.length + 2 * out.length) / (3 * (in.length + out.length));
    for (int i = 0; i < 2; ++i)
        if (const double product = in.slope[i] * out.slope[i]; product > 0)
            knot.slope[i] = product / (inShare * out.slope[i] + (1 - inShare) * in.slope[i]);
}

/// Lets the curve run out straight.
void aimEnd(Knot& end, const Chord& chord, const Knot& neighbour) {
    end.velocity = 1.5 * chord.velocity - 0.5 * neighbour.velocity;
    end.slope = 1.5 * chord.slope - 0.5 * neighbour.slope;
}

void aimAll(std::vector<Knot>& knots) {
    const std::size_t last = knots.size() - 1;
    for (std::size_t i = 1; i < last; ++i)
        aim(knots[i], {knots[i - 1], knots[i]}, {knots[i], knots[i + 1]});

    const Chord start(knots[0], knots[1]);
    const Chord finish(knots[last - 1], knots[last]);
    const bool isLoop = last > 2 && knots[0].position == knots[last].position;
    if (isLoop || last == 1) {
        aim(knots[0], finish, start);
        aim(knots[last], finish, start);
    } else {
        aimEnd(knots[0], start, knots[1]);
        aimEnd(knots[last], finish, knots[last - 1]);
    }
}

/// The cubic from `from` at t = 0 to `to` at t = 1 that has the given derivatives there.
DVec2 hermite(const DVec2& from, const DVec2& leaving, const DVec2& to, const DVec2& arriving,
              double t) {
    const DVec2 way = to - from;
    return from + t * (way + (1 - t) * ((1 - t) * (leaving - way) - t * (arriving - way)));
}

std::size_t piecesBetween(const Knot& from, const Knot& to, double step) {
    // A hair-thin road gains nothing from pieces that are both many and under a metre.
    const double length = glm::distance(from.position, to.position);
    return static_cast<std::size_t>(std::clamp(length / step, 3.0, std::max(length, 255.0))) + 1;
}

/// Appends the stations from one knot up to the next, without that.
void traceSpan(const Knot& from, const Knot& to, std::size_t pieces,
               std::vector<Station>& stations) {
    const double duration = Chord(from, to).duration;
    const std::size_t first = stations.size();
    for (std::size_t i = 0; i < pieces; ++i)
        stations.push_back({hermite(from.position, from.velocity * duration, to.position,
                                    to.velocity * duration, static_cast<double>(i) / pieces)});

    const std::span<Station> span = std::span(stations).subspan(first);
    const auto lengthOf = [&](std::size_t i) {
        return glm::distance(span[i].position, i + 1 < pieces ? span[i + 1].position : to.position);
    };
    double length = 0;
    for (std::size_t i = 0; i < pieces; ++i)
        length += lengthOf(i);

    double covered = 0;
    for (std::size_t i = 0; i < pieces; ++i) {
        // The curve is longer than its chord, so a slope may now be steep enough to overshoot.
        const DVec2 most = 3.0 * glm::abs(to.profile - from.profile);
        const DVec2 profile =
            hermite(from.profile, glm::clamp(from.slope * length, -most, most), to.profile,
                    glm::clamp(to.slope * length, -most, most), covered / length);
        span[i].height = profile.x;
        span[i].bank = profile.y;
        covered += lengthOf(i);
    }
}

} // namespace

Result<std::vector<Station>> traceSpline(std::span<const RoadPoint> points, Space space,
                                         double step) {
    Result<std::vector<Knot>> found = knotsOf(points, space);
    TALUS_TRY(found);
    std::vector<Knot>& knots = *found;
    aimAll(knots);

    std::size_t pieces = 0;
    for (std::size_t i = 1; i < knots.size(); ++i) {
        pieces += piecesBetween(knots[i - 1], knots[i], step);
        if (pieces > pieceLimit)
            return overLimit("the road is too long for its width: it would take more than ",
                             pieceLimit, " straight pieces");
    }

    std::vector<Station> stations;
    stations.reserve(pieces + 1);
    for (std::size_t i = 1; i < knots.size(); ++i)
        traceSpan(knots[i - 1], knots[i], piecesBetween(knots[i - 1], knots[i], step), stations);
    stations.push_back({knots.back().position, knots.back().profile.x, knots.back().profile.y});
    return stations;
}

} // namespace talus
