#include "road/ribbon.h"

#include "heights/cell_surface.h"

namespace talus {
namespace {

constexpr int vertexLimit = 1 << 24;

Result<> check(const RibbonDesc& desc) {
    if (!(desc.step > 0))
        return invalid("a ribbon's step must be above zero, but it is ", desc.step);
    if (desc.columns < 1)
        return invalid("a ribbon needs at least 1 column, but it has ", desc.columns);
    if (!(desc.repeatLength >= 1e-6))
        return invalid("a ribbon's repeat length must be above zero (at least 1e-06 m), but it is ",
                       desc.repeatLength);
    if (!(std::abs(desc.lift) <= longestLength && glm::length(desc.origin) <= longestLength))
        return invalid("a ribbon's lift and origin must be finite, and within ", longestLength,
                       " m");
    return {};
}

DVec2 unitOrZero(const DVec2& vector) {
    const double length = glm::length(vector);
    return length > 0 ? vector / length : vector;
}

/// A road's stations, by the way along it.
class CentreLine {
public:
    struct Place {
        Station station;
        DVec2 right;
    };

    explicit CentreLine(std::span<const Station> stations) : stations_(stations), ways_{0} {
        for (std::size_t i = 1; i < stations.size(); ++i)
            ways_.push_back(ways_.back() +
                            glm::distance(stations[i - 1].position, stations[i].position));
    }

    double length() const { return ways_.back(); }

    Place at(double way) const {
        const auto next = static_cast<std::size_t>(
            std::upper_bound(ways_.begin() + 1, ways_.end() - 1, way) - ways_.begin());
        const Station& from = stations_[next - 1];
        const Station& to = stations_[next];
        const double t = (way - ways_[next - 1]) / (ways_[next] - ways_[next - 1]);
        return {{glm::mix(from.position, to.position, t), glm::mix(from.height, to.height, t),
                 glm::mix(from.bank, to.bank, t)},
                rightOf(unitOrZero(glm::mix(headingAt(next - 1), headingAt(next), t)))};
    }

private:
    DVec2 headingAt(std::size_t index) const {
        // The two ends of a loop share their neighbours, so that it closes without a gap.
        const std::size_t last = stations_.size() - 1;
        const bool isLoop = stations_[0].position == stations_[last].position;
        const std::size_t before = index > 0 ? index - 1 : isLoop ? last - 1 : 0;
        const std::size_t after = index < last ? index + 1 : isLoop ? 1 : last;
        const DVec2& here = stations_[index].position;
        return unitOrZero(unitOrZero(here - stations_[before].position) +
                          unitOrZero(stations_[after].position - here));
    }

    std::span<const Station> stations_;
    std::vector<double> ways_;
};

/// The local point that lies `right` metres from a place, on the ground if there is any.
DVec3 pointBeside(const CentreLine::Place& place, double right, const HeightMapData& map) {
    const DVec2 flat = place.station.position + place.right * right;
    DVec3 point(flat.x, place.station.height - place.station.bank * right, flat.y);
    if (const DVec2 grid = map.toGrid(point);
        grid == glm::clamp(grid, DVec2(0), DVec2(map.cells()))) {
        const IVec2 cell = glm::min(IVec2(grid), map.cells() - 1);
        if (const auto [tile, owner] = map.heights.need(0, cell >> tileShift); tile)
            point.y = CellSurface(tile, map.heights.encoding(), cell).heightAt(grid - DVec2(cell));
    }
    return point;
}

/// Adds the triangles and the normals of local `points`, which come in rows of `rowSize`.
void addFaces(std::span<const DVec3> points, std::uint32_t rowSize, const Placement& placement,
              Ribbon& ribbon) {
    std::vector<DVec3> normals(points.size(), DVec3(0));
    const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        const DVec3 normal = glm::cross(points[b] - points[a], points[c] - points[a]);
        if (normal.y <= 0)
            return;
        for (const std::uint32_t corner : {a, b, c})
            normals[corner] += normal;
        ribbon.triangles.push_back(placement.mirrors() ? IndexedTriangle{a, c, b}
                                                       : IndexedTriangle{a, b, c});
    };
    for (std::uint32_t i = 0; i + rowSize < points.size(); ++i)
        if ((i + 1) % rowSize != 0) {
            add(i, i + 1, i + rowSize + 1);
            add(i, i + rowSize + 1, i + rowSize);
        }
    for (const DVec3& normal : normals)
        ribbon.normals.emplace_back(
            placement.normalToWorld(normal.y > 0 ? normal / normal.y : DVec3(0, 1, 0)));
}

} // namespace

Result<Ribbon> ribbonAlong(const Course& course, const HeightMapData& map,
                           const Placement& placement, const RibbonDesc& desc) {
    TALUS_TRY(check(desc));
    const CentreLine line(course.stations());
    const double steps = std::max(std::ceil(line.length() / desc.step), 1.0);
    if ((steps + 1) * (desc.columns + 1.0) > vertexLimit)
        return overLimit("a ribbon has at most ", vertexLimit,
                         " vertices; take a longer step, or fewer columns");

    Placement fromOrigin = placement;
    fromOrigin.position -= desc.origin;
    Ribbon ribbon;
    std::vector<DVec3> points;
    for (int row = 0; row <= static_cast<int>(steps); ++row) {
        const double way = line.length() * (row / steps);
        const CentreLine::Place place = line.at(way);
        for (int column = 0; column <= desc.columns; ++column) {
            const double u = static_cast<double>(column) / desc.columns;
            points.push_back(pointBeside(place, (u - 0.5) * course.road().width, map));
            ribbon.positions.emplace_back(
                fromOrigin.toWorld(points.back() + DVec3(0, desc.lift, 0)));
            ribbon.uvs.emplace_back(u, way / desc.repeatLength);
        }
    }
    addFaces(points, static_cast<std::uint32_t>(desc.columns) + 1, fromOrigin, ribbon);
    return ribbon;
}

} // namespace talus
