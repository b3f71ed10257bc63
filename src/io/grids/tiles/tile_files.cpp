#include "io/grids/tiles/tile_files.h"

#include "io/grids/formats.h"
#include "io/grids/tiles/tile_pattern.h"
#include "io/plain_text.h"

#include <talus/io/tile_set.h>

#include <glm/common.hpp>

#include <map>
#include <set>

namespace talus::io {
namespace {

namespace fs = std::filesystem;

/// `folderName` goes before each set's own, unless that has it already.
void addSets(std::vector<TileSet>& sets, const fs::path& folder, const std::set<std::string>& names,
             const std::string& folderName) {
    std::set<std::string> patterns;
    for (const std::string& name : names) {
        if (const auto pattern = patternOfTile(name); pattern && isGridEnding(endingOf(name))) {
            patterns.insert(*pattern);
        }
    }
    for (const std::string& pattern : patterns) {
        std::string name = nameInPattern(pattern);
        if (name.find(folderName) == std::string::npos) {
            name.insert(0, name.empty() ? folderName : folderName + "/");
        }
        sets.push_back({name, toUtf8(folder / fromUtf8(pattern))});
    }
}

Result<std::vector<TileSet>> setsIn(const fs::path& folder) {
    const Result<std::set<std::string>> names = namesIn(folder);
    TALUS_TRY(names);
    std::vector<TileSet> sets;
    addSets(sets, folder, *names, "");
    if (!sets.empty()) {
        return sets;
    }
    for (const std::string& name : *names) { // Gaea gives each node a folder.
        if (const Result<std::set<std::string>> inner = namesIn(folder / fromUtf8(name))) {
            addSets(sets, folder / fromUtf8(name), *inner, name);
        }
    }
    if (sets.empty()) {
        return Error{ErrorCode::FileAccess,
                     "the folder has no tiles with names such as height_x0_y0.png; for other "
                     "names, give a pattern such as height_{x}_{y}.png"};
    }
    return sets;
}

bool hasAnyWord(std::string_view name, std::initializer_list<std::string_view> words) {
    const std::string lower = inLowerCase(name);
    return std::ranges::any_of(
        words, [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

Result<TileSet> chooseSet(std::vector<TileSet> sets, bool forHeights) {
    const auto prefer = [&](const auto& test) {
        if (forHeights && std::ranges::any_of(sets, test)) {
            std::erase_if(sets, std::not_fn(test));
        }
    };
    prefer([](const TileSet& set) {
        return !hasAnyWord(set.name, {"splat", "mask", "weight", "normal", "color", "colour"});
    });
    prefer([](const TileSet& set) { return hasAnyWord(set.name, {"height", "elevation"}); });
    prefer([](const TileSet& set) { return isRawEnding(endingOf(set.pattern)); });
    if (sets.size() == 1) {
        return sets[0];
    }
    std::string patterns;
    for (const TileSet& set : sets) {
        patterns += (patterns.empty() ? "" : ", ") + inQuotes(set.pattern);
    }
    return invalid("the folder has several sets of tiles",
                   forHeights ? " that may be the heights" : "", "; name one of ", patterns);
}

Result<TileFiles> listTiles(const fs::path& pattern) {
    const fs::path folder = pattern.parent_path();
    const std::string namePattern = toUtf8(pattern.filename());
    const Result<std::set<std::string>> names = namesIn(folder);
    TALUS_TRY(names);
    std::map<std::pair<int, int>, std::string> found;
    IVec2 first(std::numeric_limits<int>::max()), last(std::numeric_limits<int>::min());
    for (const std::string& name : *names) {
        if (const std::optional<IVec2> tile = numbersOfTile(namePattern, name)) {
            if (const auto [other, isNew] = found.try_emplace({tile->x, tile->y}, name); !isNew) {
                return invalid(other->second, " and ", name, " are the same tile");
            }
            first = glm::min(first, *tile);
            last = glm::max(last, *tile);
        }
    }
    if (found.empty()) {
        return Error{ErrorCode::FileAccess, "no file has such a name"};
    }
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            if (!found.contains({x, y})) {
                return Error{ErrorCode::FileAccess,
                             sentence("the tile ", pathOfTile(namePattern, {x, y}, 1),
                                      " is missing: the others have x from ", first.x, " to ",
                                      last.x, " and y from ", first.y, " to ", last.y)};
            }
        }
    }
    return TileFiles{last - first + 1, [folder, first, tiles = std::move(found)](IVec2 tile) {
                         const IVec2 numbers = first + tile;
                         return toUtf8(folder / fromUtf8(tiles.at({numbers.x, numbers.y})));
                     }};
}

/// Asks for tiles by name, where no folder can be listed.
class TileProbe {
public:
    TileProbe(std::string_view pattern, std::size_t digits, const ReadOptions& options)
        : pattern_(pattern), digits_(digits), options_(options) {}

    bool findsAny() const { return hasLine(0, 0) || hasLine(0, 1); }

    /// A gap must not pass for the end of the set, so it looks along whole lines, and two ahead.
    Result<TileFiles> findAll() {
        constexpr int mostTilesASide = 4096;
        for (IVec2 before(-1); before != last_;) {
            before = last_;
            for (const int axis : {0, 1}) {
                if (hasLine(axis, last_[axis] + 1) || hasLine(axis, last_[axis] + 2)) {
                    ++last_[axis];
                }
            }
            if (std::max(last_.x, last_.y) > mostTilesASide) {
                return overLimit("there are more than ", mostTilesASide, " tiles a side");
            }
        }
        const IVec2 first(hasLine(0, 0) ? 0 : 1, hasLine(1, 0) ? 0 : 1);
        return TileFiles{last_ - first + 1,
                         [pattern = pattern_, digits = digits_, first](IVec2 tile) {
                             return pathOfTile(pattern, first + tile, digits);
                         }};
    }

private:
    /// Whether there is a tile with that x, for axis 0, or that y.
    bool hasLine(int axis, int number) const {
        IVec2 tile(number);
        for (tile[1 - axis] = 0; tile[1 - axis] <= last_[1 - axis] + 1; ++tile[1 - axis]) {
            const std::string path = pathOfTile(pattern_, tile, digits_);
            if (std::error_code error; options_.openFile
                                           ? static_cast<bool>(options_.openFile(path))
                                           : fs::exists(fromUtf8(path), error)) {
                return true;
            }
        }
        return false;
    }

    std::string pattern_;
    std::size_t digits_;
    const ReadOptions& options_;
    IVec2 last_{0};
};

Result<TileFiles> probeTiles(std::string_view pattern, const ReadOptions& options) {
    constexpr std::size_t mostDigits = 4;
    for (std::size_t digits = 1; digits <= mostDigits; ++digits) {
        if (TileProbe probe(pattern, digits, options); probe.findsAny()) {
            return probe.findAll();
        }
    }
    return Error{ErrorCode::FileAccess, "no file has such a name, with x and y from 0 or 1"};
}

} // namespace

Result<TileFiles> findTileFiles(std::string_view path, const ReadOptions& options,
                                bool forHeights) {
    if (isTilePattern(path)) {
        const bool canList = !options.openFile && isTilePattern(toUtf8(fromUtf8(path).filename()));
        return canList ? listTiles(fromUtf8(path)) : probeTiles(path, options);
    }
    const Result<std::vector<TileSet>> sets = setsIn(fromUtf8(path));
    const Result<TileSet> set = sets ? chooseSet(*sets, forHeights) : sets.error();
    return set ? listTiles(fromUtf8(set->pattern)) : set.error();
}

bool isTileSet(const Source& source, const ReadOptions& options) {
    std::error_code error;
    return !source.content &&
           (isTilePattern(source.path) ||
            (!options.openFile && fs::is_directory(fromUtf8(source.path), error)));
}

Result<TileFolder> listTileFolder(std::string_view folder) {
    Result<std::vector<TileSet>> sets = setsIn(fromUtf8(folder));
    const Result<TileSet> heights = sets ? chooseSet(*sets, true) : sets.error();
    if (!heights) {
        return inFile(folder, heights.error());
    }
    std::erase_if(*sets, [&](const TileSet& set) { return set.pattern == heights->pattern; });
    return TileFolder{*heights, *std::move(sets)};
}

} // namespace talus::io
