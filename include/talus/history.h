#pragma once

#include <talus/packing_check.h>
#include <talus/terrain.h>

namespace talus {

/// Undo and redo for every change to a terrain. A step is all that happened between two calls of
/// `record`, so call that when a stroke ends. Steps share the tiles that they have in common.
///
/// It is for one thread at a time.
class History {
public:
    /// While the steps hold more than `maxBytes` besides the present terrain, the oldest is
    /// dropped.
    TALUS_API explicit History(const Terrain& start,
                               std::size_t maxBytes = std::size_t{256} << 20U);
    TALUS_API History(History&&) noexcept;
    TALUS_API History& operator=(History&&) noexcept;
    TALUS_API ~History();

    /// Ends a step, and forgets what could be redone. It does nothing if no call has changed the
    /// terrain; an edit of heights, paint or holes that has no effect counts as none.
    TALUS_API void record(const Terrain& terrain);

    /// Both first record `terrain`, then set it to what it was, to the bit. False if there is no
    /// step.
    TALUS_API bool undo(Terrain& terrain);
    TALUS_API bool redo(Terrain& terrain);

    TALUS_API std::size_t undoSteps() const;
    TALUS_API std::size_t redoSteps() const;

    /// What counts against `maxBytes`: tiles and images.
    TALUS_API std::size_t bytes() const;

private:
    struct Steps;
    std::unique_ptr<Steps> steps_;
};

/// For a host that keeps copies in an undo stack of its own: what `kept` costs beside `other`, in
/// bytes of tiles and images. For two moments of one terrain it takes the time of their difference.
TALUS_API std::size_t bytesNotShared(const Terrain& kept, const Terrain& other);

} // namespace talus
