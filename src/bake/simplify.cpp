// Greedy insertion, from Garland and Heckbert, "Fast Polygonal Approximation of Terrains and Height
// Fields" (1995). Borders are simplified first, as lines, after Douglas and Peucker (1973).

#include "bake/simplify.h"

#include <queue>

namespace talus {
namespace {

/// The sample that lies farthest above or below some part of the mesh.
struct Outlier {
    double error = 0;
    IVec2 sample{0};

    void consider(IVec2 other, double otherError) {
        if (otherError > error)
            *this = {otherError, other};
    }
};

/// `divisor` is positive.
int divideDown(int dividend, int divisor) {
    return (dividend < 0 ? dividend - divisor + 1 : dividend) / divisor;
}

/// The part of `row`, a rectangle one sample high, that lies in the triangle or on its edges.
Rect clipRow(const Rect& row, const GridTriangle& triangle) {
    IVec2 first = row.corner;
    IVec2 last = lastOf(row);
    for (std::size_t i = 0; i < 3; ++i) {
        const IVec2 from = triangle[i];
        const IVec2 along = triangle[(i + 1) % 3] - from;
        const int run = along.x * (first.y - from.y);
        if (along.y > 0)
            last.x = std::min(last.x, from.x + divideDown(run, along.y));
        else if (along.y < 0)
            first.x = std::max(first.x, from.x - divideDown(run, -along.y));
    }
    return spanning(first, last);
}

/// Leaves out the block's border, which is settled.
Outlier outlierIn(const Block& block, const GridTriangle& triangle) {
    const IVec2 a = triangle[0];
    const IVec2 b = triangle[1];
    const IVec2 c = triangle[2];
    const int whole = doubleArea(a, b, c);
    if (whole == 1 || block.isHole(triangle)) // By Pick's theorem, the smallest holds no sample.
        return {};

    const Rect box = spanning(glm::max(glm::min(a, glm::min(b, c)), 1),
                              glm::min(glm::max(a, glm::max(b, c)), block.cells() - 1));
    const double base = block.height(a);
    const double riseToB = block.height(b) - base;
    const double riseToC = block.height(c) - base;
    Outlier worst;
    for (int y = 0; y < box.size.y; ++y)
        forEachIn(clipRow({box.corner + IVec2(0, y), {box.size.x, 1}}, triangle), [&](IVec2 at) {
            // Dividing last keeps the error at a vertex exactly 0, so none is chosen twice.
            const double rise = doubleArea(a, at, c) * riseToB + doubleArea(a, b, at) * riseToC;
            worst.consider(at, std::abs(rise - whole * (block.height(at) - base)));
        });
    return {worst.error / whole, worst.sample};
}

/// Between two samples of one row or column, with no rim between them.
Outlier outlierBetween(const Block& block, IVec2 first, IVec2 last) {
    const IVec2 step = glm::sign(last - first);
    const int steps = last.x - first.x + last.y - first.y;
    const double base = block.height(first);
    const double slope = (block.height(last) - base) / steps;
    Outlier worst;
    for (int i = 1; i < steps; ++i)
        if (const IVec2 at = first + step * i; !block.isHole(at))
            worst.consider(at, std::abs(base + slope * i - block.height(at)));
    return worst;
}

class Simplifier {
public:
    Simplifier(const Block& block, double maxError)
        : block_(block), maxError_(maxError), mesh_(block.cells()) {}

    /// With all of a rim's samples present, its edges are in the mesh and stay there.
    void addRims() {
        forEachIn({IVec2(0), block_.cells() + 1}, [&](IVec2 sample) {
            if (block_.isOnRim(sample))
                add(sample);
        });
    }

    /// `last` has the higher column or row, so that both blocks at a border round alike.
    void addBorder(IVec2 first, IVec2 last) {
        const IVec2 step = glm::sign(last - first);
        for (IVec2 at = first + step; first != last; at += step)
            if (at == last || block_.isOnRim(at)) {
                refineLine(first, at);
                first = at;
            }
    }

    void refineInterior() {
        for (std::size_t triangle = 0; triangle < mesh_.triangles().size(); ++triangle)
            measure(triangle);
        while (!queue_.empty()) {
            const Candidate worst = queue_.top();
            queue_.pop();
            if (worst.revision == revisions_[worst.triangle])
                for (const std::size_t changed : mesh_.insert(worst.outlier.sample, worst.triangle))
                    measure(changed);
        }
    }

    std::vector<GridTriangle> ground() const {
        std::vector<GridTriangle> triangles = mesh_.triangles();
        std::erase_if(triangles, [&](const GridTriangle& one) { return block_.isHole(one); });
        return triangles;
    }

private:
    struct Candidate {
        Outlier outlier{};
        std::uint32_t triangle = 0;
        std::uint32_t revision = 0; ///< Out of date once the triangle has been replaced.

        /// Ties are broken so that no result depends on how the standard library keeps a heap.
        bool operator<(const Candidate& other) const {
            return outlier.error != other.outlier.error ? outlier.error < other.outlier.error
                                                        : triangle > other.triangle;
        }
    };

    void add(IVec2 sample) { mesh_.insert(sample, mesh_.triangles().size() - 1); }

    void refineLine(IVec2 first, IVec2 last) {
        const Outlier worst = outlierBetween(block_, first, last);
        if (worst.error <= maxError_)
            return;
        add(worst.sample);
        refineLine(first, worst.sample);
        refineLine(worst.sample, last);
    }

    void measure(std::size_t triangle) {
        revisions_.resize(mesh_.triangles().size());
        const std::uint32_t revision = ++revisions_[triangle];
        const Outlier worst = outlierIn(block_, mesh_.triangles()[triangle]);
        if (worst.error > maxError_)
            queue_.push({worst, static_cast<std::uint32_t>(triangle), revision});
    }

    const Block& block_;
    double maxError_;
    Delaunay mesh_;
    std::vector<std::uint32_t> revisions_; ///< By triangle.
    std::priority_queue<Candidate> queue_;
};

} // namespace

std::vector<GridTriangle> simplify(const Block& block, double maxError) {
    const IVec2 last = block.cells();
    Simplifier simplifier(block, maxError);
    simplifier.addRims();
    for (const IVec2 corner : {IVec2(last.x, 0), IVec2(0, last.y)}) {
        simplifier.addBorder(IVec2(0), corner);
        simplifier.addBorder(corner, last);
    }
    simplifier.refineInterior();
    return simplifier.ground();
}

} // namespace talus
