#pragma once

#include <talus/packing_check.h>
#include <talus/terrain.h>

namespace talus {

/// Hands a terrain from the thread that edits it to any number that read it. A snapshot is a plain
/// Terrain: it copies no samples, and stays as it is for as long as it is kept.
class Snapshots {
public:
    TALUS_API explicit Snapshots(const Terrain& first);
    TALUS_API ~Snapshots();

    /// For one thread at a time. It waits only for readers that are in the middle of `latest`.
    TALUS_API void publish(const Terrain& terrain);

    /// For any thread, at any time. It takes no lock and never waits for the editor.
    TALUS_API Terrain latest() const;

private:
    struct Slots;
    std::unique_ptr<Slots> slots_;
};

} // namespace talus
