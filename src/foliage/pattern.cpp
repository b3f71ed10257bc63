#include "foliage/pattern.h"

#include "base/scramble.h"

namespace talus {
namespace {

constexpr double rootWidth = 512;
constexpr int deepestLevel = 14; // A little over FoliageLayer::densityLimit.
constexpr int cellUnits = 1 << 16;

// An id is the level of a spot's birth plus 1, then the column and the row of its cell there.
constexpr unsigned coordinateBits = 30;
constexpr int coordinateBias = 1 << (coordinateBits - 1);

InstanceId idOfCell(int level, IVec2 cell) {
    const glm::vec<2, std::uint64_t> biased(cell + coordinateBias);
    return InstanceId{(static_cast<std::uint64_t>(level + 1) << coordinateBits | biased.x)
                          << coordinateBits |
                      biased.y};
}

double cellWidth(int level) {
    return rootWidth / (1 << level);
}

/// The first level that has all spots below a density.
int levelFor(double density) {
    int level = 0;
    while (level < deepestLevel && cellWidth(level) * cellWidth(level) * density > 1)
        ++level;
    return level;
}

std::uint32_t seedOfRow(std::uint32_t seed, int level, int row) {
    return scramble(scramble(scramble(0, seed), static_cast<std::uint32_t>(level)),
                    static_cast<std::uint32_t>(row));
}

std::uint16_t lowHalf(std::uint32_t bits) {
    return static_cast<std::uint16_t>(bits);
}

// A key has 2 bits for each turn and 11 for chance.
constexpr unsigned chanceBits = 11;
constexpr unsigned turnShift = chanceBits + 2;

/// A spot born at some level needs its key plus a half, times this.
constexpr auto densityUnits = [] {
    std::array<float, deepestLevel + 1> units{};
    auto unit = static_cast<float>(1 / (rootWidth * rootWidth) / (4 << turnShift));
    for (float& one : units)
        one = std::exchange(unit, 4 * unit);
    return units;
}();

} // namespace

void Pattern::Plane::layOut(const Rect& rect) {
    cells = rect;
    const auto grow = [&](auto&... all) {
        (all.resize(std::max(area(rect.size), all.size())), ...);
    };
    grow(x, y, birth, key, order);
}

DVec2 Pattern::Plane::placeOf(std::size_t index, IVec2 cell) const {
    return DVec2(cell) + DVec2(x[index], y[index]) * (1.0 / cellUnits);
}

double Pattern::blockWidth(double density) {
    return 64 * cellWidth(levelFor(density));
}

std::span<Spot> Pattern::list(const FlatBox& area, double density) {
    const int level = levelFor(density);
    const double width = cellWidth(level);
    const FlatBox inside = area.within({DVec2(-reach), DVec2(reach)});
    if (!(density > 0 && inside.holds(inside.low)))
        return {};
    const Rect cells =
        spanning(glm::floor(inside.low / width), glm::ceil(inside.high / width) - 1.0);
    fill(level, cells);
    columns_.resize(std::max(columns_.size(), static_cast<std::size_t>(cells.size.x)));
    spots_.resize(std::max(spots_.size(), talus::area(cells.size)));

    const auto orders =
        static_cast<int>(std::ceil(density / densityUnits[static_cast<std::size_t>(level)] - 0.5));
    Spot* spot = spots_.data();
    for (IVec2 first = cells.corner; first.y <= lastOf(cells).y; ++first.y) {
        // Each is noted, and kept or not, since a branch on that would be as good as random.
        const std::size_t start = offsetOf(first - plane_.cells.corner, plane_.cells.size.x);
        const std::int16_t* order = &plane_.order[start];
        int* end = columns_.data();
        for (int column = 0; column < cells.size.x; ++column) {
            *end = column;
            end += int{order[column] < orders};
        }
        for (const int column : std::span(columns_.data(), end)) {
            const std::size_t index = start + static_cast<std::size_t>(column);
            const IVec2 cell(first.x + column, first.y);
            const std::uint8_t birth = plane_.birth[index];
            const DVec2 place = plane_.placeOf(index, cell) * width;
            spot->id = idOfCell(birth, cell >> (level - birth));
            spot->place = place;
            spot->needs = (static_cast<float>(plane_.key[index]) + 0.5f) * densityUnits[birth];
            spot += int{inside.holds(place)};
        }
    }
    return {spots_.data(), spot};
}

std::optional<DVec2> Pattern::placeOf(InstanceId id) {
    if (!isGrown(id))
        return std::nullopt;
    const auto bits = static_cast<std::uint64_t>(id);
    constexpr std::uint64_t mask = (1U << coordinateBits) - 1;
    const int level = static_cast<int>(bits >> 2 * coordinateBits) - 1;
    const IVec2 cell = IVec2(bits >> coordinateBits & mask, bits & mask) - coordinateBias;
    fill(level, {cell, IVec2(1)});
    const std::size_t index = offsetOf(cell - plane_.cells.corner, plane_.cells.size.x);
    const DVec2 place = plane_.placeOf(index, cell) * cellWidth(level);
    if (plane_.birth[index] != level || !FlatBox{DVec2(-reach), DVec2(reach)}.holds(place))
        return std::nullopt;
    return place;
}

void Pattern::fill(int level, const Rect& cells) {
    if (level == 0) {
        fillRoots(cells);
        return;
    }
    const Rect parents = spanning((cells.corner - 1) >> 1, (lastOf(cells) + 1) >> 1);
    fill(level - 1, parents);
    split(level, parents);
    settle();
}

void Pattern::fillRoots(const Rect& cells) {
    plane_.layOut(cells);
    std::size_t i = 0;
    forEachIn(cells, [&](IVec2 cell) {
        const std::uint32_t place =
            scramble(seedOfRow(seed_, 0, cell.y), static_cast<std::uint32_t>(cell.x));
        plane_.x[i] = lowHalf(place);
        plane_.y[i] = lowHalf(place >> 16U);
        plane_.birth[i] = 0;
        plane_.key[i] = plane_.order[i] = static_cast<std::int16_t>(scramble(place, 1) >> 17U);
        ++i;
    });
}

void Pattern::split(int level, const Rect& parents) {
    children_.layOut({2 * parents.corner, 2 * parents.size});
    // Through the vectors, each store of a byte would make the compiler load all pointers again.
    const auto put = [x = children_.x.data(), y = children_.y.data(),
                      births = children_.birth.data(), keys = children_.key.data(),
                      orders = children_.order.data()](std::size_t i, std::uint32_t place,
                                                       int birth, int key, int order) {
        x[i] = lowHalf(place);
        y[i] = lowHalf(place >> 16U);
        births[i] = static_cast<std::uint8_t>(birth);
        keys[i] = static_cast<std::int16_t>(key);
        orders[i] = static_cast<std::int16_t>(order);
    };
    const auto rowLength = static_cast<std::size_t>(children_.cells.size.x);
    const std::array<std::size_t, 4> quadrants{0, 1, rowLength, rowLength + 1};
    for (int row = 0; row < parents.size.y; ++row) {
        const IVec2 first = parents.corner + IVec2(0, row);
        const std::uint32_t rowSeed = seedOfRow(seed_, level, first.y);
        std::size_t parent = offsetOf(first - plane_.cells.corner, plane_.cells.size.x);
        std::size_t child = 2 * static_cast<std::size_t>(row) * rowLength;
        for (int column = 0; column < parents.size.x; ++column, ++parent, child += 2) {
            const unsigned x = plane_.x[parent];
            const unsigned y = plane_.y[parent];
            const unsigned heir = x >> 15U | y >> 15U << 1U;
            const auto parentTurn =
                static_cast<unsigned>(std::max<int>(plane_.order[parent], 0)) >> turnShift;
            put(child + quadrants[heir], lowHalf(2 * x) | y << 17U, plane_.birth[parent],
                plane_.key[parent], -1);

            const std::uint32_t bits =
                scramble(rowSeed, static_cast<std::uint32_t>(first.x + column));
            const unsigned second = 1 + (bits & 1U);
            const auto putNew = [&](unsigned turn, unsigned quadrant) {
                const auto key = static_cast<int>((4 * turn + parentTurn) << chanceBits |
                                                  bits >> (32 - chanceBits));
                put(child + quadrants[quadrant], scramble(bits, turn), level, key, key);
            };
            putNew(1, heir ^ 3U);
            putNew(2, heir ^ second);
            putNew(3, heir ^ second ^ 3U);
        }
    }
}

void Pattern::settle() {
    std::swap(plane_, children_);
    children_.layOut(plane_.cells);
    const IVec2 size = plane_.cells.size;
    const std::size_t first = offsetOf({1, 1}, size.x);
    const SpotRun all{plane_.x.data(), plane_.y.data(), plane_.order.data(), size.x};
    settle_(all.from(first), offsetOf(size - 2, size.x) + 1 - first, &children_.x[first],
            &children_.y[first]);
    std::swap(plane_.x, children_.x);
    std::swap(plane_.y, children_.y);
}

} // namespace talus
