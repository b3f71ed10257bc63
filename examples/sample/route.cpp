#include "sample/route.h"

#include "sample/noise.h"

#include <glm/geometric.hpp>

#include <numeric>
#include <queue>

namespace talus::examples {
namespace {

/// Up to a knight's move, so that a way can cross a slope at many angles.
std::vector<IVec2> allSteps() {
    std::vector<IVec2> steps;
    for (int row = -2; row <= 2; ++row)
        for (int column = -2; column <= 2; ++column)
            if (std::gcd(row, column) == 1)
                steps.emplace_back(column, row);
    return steps;
}

/// Appends the cheapest way on to `goal`, by Dijkstra's search back from there. `toll` is the cost
/// of a level metre.
void extendWay(std::vector<IVec2>& way, IVec2 goal, const Field& heights, const Field& toll) {
    constexpr float easyGrade = 0.07f;
    const std::vector<IVec2> steps = allSteps();
    const int columns = heights.size().x;
    Field costs(heights.size(), INFINITY);
    Grid<IVec2> onwards(heights.size(), goal);
    using Entry = std::pair<float, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    costs[goal] = 0;
    open.emplace(0.0f, heights.index(goal));
    while (open.top().second != heights.index(way.back())) {
        const auto [cost, index] = open.top();
        open.pop();
        const IVec2 at(index % columns, index / columns);
        for (const IVec2 step : steps) {
            const IVec2 from = at + step;
            if (!heights.contains(from) || costs[from] <= cost)
                continue;
            const float length = glm::length(Vec2(step)) * cellSize(heights);
            const float effort = (heights[from] - heights[at]) / length / easyGrade;
            if (const float total = cost + length * (toll[from] + effort * effort);
                total < costs[from]) {
                costs[from] = total;
                onwards[from] = at;
                open.emplace(total, heights.index(from));
            }
        }
    }
    while (way.back() != goal)
        way.push_back(onwards[way.back()]);
}

/// Moves each point but the ends halfway to between its neighbours.
template <class T>
std::vector<T> eased(const std::vector<T>& line) {
    std::vector<T> result = line;
    for (std::size_t index = 1; index + 1 < line.size(); ++index)
        result[index] = 0.5f * line[index] + 0.25f * (line[index - 1] + line[index + 1]);
    return result;
}

/// Keeps to a grade that cars can climb, half by cutting and half by filling.
void limitGrade(std::vector<RoadPoint>& points) {
    constexpr double steepest = 0.14;
    const std::vector<RoadPoint> ground = points;
    std::vector<double> along(points.size());
    for (std::size_t index = 1; index < points.size(); ++index) {
        const DVec3 step = ground[index].position - ground[index - 1].position;
        along[index] = along[index - 1] + std::hypot(step.x, step.z);
    }
    for (std::size_t index = 0; index < points.size(); ++index) {
        double cut = HUGE_VAL;
        double filled = -HUGE_VAL;
        for (std::size_t other = 0; other < points.size(); ++other) {
            const double reach = steepest * std::abs(along[other] - along[index]);
            cut = std::min(cut, ground[other].position.y + reach);
            filled = std::max(filled, ground[other].position.y - reach);
        }
        points[index].position.y = (cut + filled) / 2;
    }
}

} // namespace

std::vector<RoadPoint> findRoute(const Landscape& landscape, std::span<const Vec2> stops,
                                 const Hooks& hooks) {
    const int cells = std::min(landscape.heights.size().x - 1, 512);
    const Field heights =
        tabulate(cells, hooks, [&](Vec2 place) { return landscape.heights.sample(place); });
    const Field shore = blurred(
        tabulate(cells, hooks,
                 [&](Vec2 place) { return ramp(-2, 0, landscape.lakeDepth.sample(place)); }),
        1, hooks);
    const Field toll = generate(heights.size(), hooks, [&](IVec2 at) {
        const float river = landscape.riverbed.sample(heights.place(at));
        return 1 + 3 * steepnessAt(heights, at) + 1000 * shore[at] + 300 * river * river * river;
    });

    const auto nearest = [&](Vec2 place) {
        return IVec2(place * static_cast<float>(cells) + 0.5f);
    };
    std::vector way{nearest(stops.front())};
    for (const Vec2 stop : stops.subspan(1))
        extendWay(way, nearest(stop), heights, toll);

    std::vector<Vec2> places(way.size());
    std::ranges::transform(way, places.begin(), [&](IVec2 at) { return heights.place(at); });
    places = eased(eased(places));
    std::vector<float> levels(way.size());
    std::ranges::transform(places, levels.begin(),
                           [&](Vec2 place) { return landscape.heights.sample(place); });
    levels = eased(eased(levels));

    std::vector<RoadPoint> points;
    points.reserve(way.size());
    for (std::size_t index = 0; index < way.size(); ++index) {
        const Vec2 flat = inMeters(places[index]);
        points.push_back({{flat.x, levels[index], flat.y}});
    }
    limitGrade(points);
    return points;
}

} // namespace talus::examples
