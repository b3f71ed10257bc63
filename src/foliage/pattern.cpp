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

} // namespace

double Pattern::blockWidth(double density) {
    return 64 * cellWidth(levelFor(density));
}

void Pattern::list(const FlatBox& area, double density, std::vector<Spot>& spots) {
    spots.clear();
    const int level = levelFor(density);
    const double width = cellWidth(level);
    const FlatBox inside = area.within({DVec2(-reach), DVec2(reach)});
    if (!(density > 0 && inside.low.x < inside.high.x && inside.low.y < inside.high.y))
        return;
    const Rect cells =
        spanning(glm::floor(inside.low / width), glm::ceil(inside.high / width) - 1.0);
    const double rank = density * (rootWidth * rootWidth);
    fill(level, cells, std::nextafter(static_cast<float>(rank), HUGE_VALF));

    // Each is written, and kept or not, since a branch on that would be as good as random.
    spots.resize(dots_.size());
    std::size_t count = 0;
    const Dot* dot = dots_.data();
    forEachIn(cells, [&](IVec2 cell) {
        const DVec2 place = (DVec2(cell) + DVec2(dot->x, dot->y) * (1.0 / cellUnits)) * width;
        spots[count] = {idOfCell(dot->birth, cell >> (level - dot->birth)), place,
                        dot->rank * static_cast<float>(1 / (rootWidth * rootWidth))};
        count += static_cast<std::size_t>(inside.holds(place) && dot->rank < rank);
        ++dot;
    });
    spots.resize(count);
}

std::optional<DVec2> Pattern::placeOf(InstanceId id) {
    if (!isGrown(id))
        return std::nullopt;
    const auto bits = static_cast<std::uint64_t>(id);
    constexpr std::uint64_t mask = (1U << coordinateBits) - 1;
    const int level = static_cast<int>(bits >> 2 * coordinateBits) - 1;
    const IVec2 cell = IVec2(bits >> coordinateBits & mask, bits & mask) - coordinateBias;
    fill(level, {cell, IVec2(1)}, HUGE_VALF);
    const Dot& dot = dots_[0];
    const DVec2 place = (DVec2(cell) + DVec2(dot.x, dot.y) * (1.0 / cellUnits)) * cellWidth(level);
    if (dot.birth != level || !FlatBox{DVec2(-reach), DVec2(reach)}.holds(place))
        return std::nullopt;
    return place;
}

void Pattern::fill(int level, const Rect& cells, float rank) {
    if (level == 0) {
        fillRoots(cells);
        return;
    }
    const Rect parents = spanning((cells.corner - 1) >> 1, (lastOf(cells) + 1) >> 1);
    fill(level - 1, parents, HUGE_VALF);
    split(level, parents);

    const int rowLength = 2 * parents.size.x;
    dots_.resize(area(cells.size));
    Dot* dot = dots_.data();
    forEachIn({cells.corner - 2 * parents.corner, cells.size}, [&](IVec2 cell) {
        const Dot& child = children_[offsetOf(cell, rowLength)];
        *dot++ = child.turn != 0 && child.rank < rank ? settled(&child, rowLength) : child;
    });
}

void Pattern::fillRoots(const Rect& cells) {
    dots_.clear();
    forEachIn(cells, [&](IVec2 cell) {
        const std::uint32_t place =
            scramble(seedOfRow(seed_, 0, cell.y), static_cast<std::uint32_t>(cell.x));
        const std::uint32_t order = scramble(place, 1);
        dots_.push_back({.x = lowHalf(place),
                         .y = lowHalf(place >> 16U),
                         .turn = static_cast<std::uint8_t>(order & 3U),
                         .rank = static_cast<float>(order >> 8U) * 0x1p-24f});
    });
}

void Pattern::split(int level, const Rect& parents) {
    const std::size_t rowLength = 2 * static_cast<std::size_t>(parents.size.x);
    children_.resize(4 * dots_.size());
    // A rank is a turn, then the parent's turn, then 16 random bits.
    const float rankUnit =
        static_cast<float>(1U << 2U * static_cast<unsigned>(level - 1)) * 0x1p-18f;
    const Dot* parent = dots_.data();
    for (int row = 0; row < parents.size.y; ++row) {
        const std::uint32_t rowSeed = seedOfRow(seed_, level, parents.corner.y + row);
        Dot* first = &children_[2 * static_cast<std::size_t>(row) * rowLength];
        for (int column = 0; column < parents.size.x; ++column, ++parent, first += 2) {
            const auto childIn = [&](unsigned quadrant) -> Dot& {
                return first[(quadrant & 1U) + (quadrant >> 1U) * rowLength];
            };
            const unsigned heir = unsigned{parent->x} >> 15U | unsigned{parent->y} >> 15U << 1U;
            childIn(heir) = {lowHalf(2U * parent->x), lowHalf(2U * parent->y), parent->birth, 0,
                             parent->rank};

            const std::uint32_t bits =
                scramble(rowSeed, static_cast<std::uint32_t>(parents.corner.x + column));
            const unsigned second = 1 + (bits & 1U);
            const std::array quadrants{heir, heir ^ 3U, heir ^ second, heir ^ second ^ 3U};
            for (unsigned turn = 1; turn < quadrants.size(); ++turn) {
                const std::uint32_t place = scramble(bits, turn);
                const unsigned order = (4 * turn + parent->turn) << 16U | bits >> 16U;
                childIn(quadrants[turn]) = {
                    lowHalf(place), lowHalf(place >> 16U), static_cast<std::uint8_t>(level),
                    static_cast<std::uint8_t>(turn), static_cast<float>(order) * rankUnit};
            }
        }
    }
}

Pattern::Dot Pattern::settled(const Dot* dot, std::ptrdiff_t rowLength) {
    // With 10 bits to a cell, floats hold squared distances exactly, and any processor has vectors
    // of those.
    constexpr unsigned dropped = 6;
    constexpr int width = cellUnits >> dropped;
    constexpr float crowded = width * width / 4.0f;
    constexpr std::size_t count = 8;
    constexpr std::array<int, count> columns{-1, 0, 1, -1, 1, -1, 0, 1};
    constexpr std::array<int, count> rows{-1, -1, -1, 0, 0, 1, 1, 1};
    const auto coarse = [](std::uint16_t value) {
        return static_cast<int>(unsigned{value} >> dropped);
    };

    // Where it is, and a third and two thirds of the cell further along each axis.
    constexpr std::array<unsigned, 4> shiftsX{cellUnits / 3, 2 * cellUnits / 3, 0, 0};
    constexpr std::array<unsigned, 4> shiftsY{0, 0, cellUnits / 3, 2 * cellUnits / 3};
    std::array<float, 4> x{}, y{}, rooms{};
    for (std::size_t k = 0; k < rooms.size(); ++k) {
        x[k] = static_cast<float>(coarse(lowHalf(dot->x + shiftsX[k])));
        y[k] = static_cast<float>(coarse(lowHalf(dot->y + shiftsY[k])));
        rooms[k] = HUGE_VALF;
    }

    const Vec2 own(coarse(dot->x), coarse(dot->y));
    float room = HUGE_VALF;
    int crowding = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Dot& other = dot[rows[i] * rowLength + columns[i]];
        const Vec2 at(coarse(other.x) + columns[i] * width, coarse(other.y) + rows[i] * width);
        const float gap = glm::dot(at - own, at - own);
        room = std::min(room, gap);
        crowding |= int{gap < crowded} & int{other.rank < dot->rank};
        for (std::size_t k = 0; k < rooms.size(); ++k)
            rooms[k] =
                std::min(rooms[k], (at.x - x[k]) * (at.x - x[k]) + (at.y - y[k]) * (at.y - y[k]));
    }

    // The most room wins, and the last of equals: its index rides in the low bits.
    int best = static_cast<int>(room) * 8 + 7;
    for (std::size_t k = 0; k < rooms.size(); ++k)
        best = std::max(best, (static_cast<int>(rooms[k]) * 8 + static_cast<int>(k)) * crowding);
    const auto chosen = static_cast<std::size_t>(best & 3);
    const unsigned moves = (best & 4) == 0 ? 1 : 0;
    Dot result = *dot;
    result.x = lowHalf(dot->x + shiftsX[chosen] * moves);
    result.y = lowHalf(dot->y + shiftsY[chosen] * moves);
    return result;
}

} // namespace talus
