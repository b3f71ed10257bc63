#pragma once

#include "program/input.h"

#include <deque>

namespace talus::examples {

/// The scene that is being edited, and its undo. Terrains are values that share their tiles, so a
/// step is simply a copy of the scene.
class Document {
public:
    static constexpr std::size_t defaultUndoBytes = 512 * mebibyte;

    explicit Document(OpenInput opened, std::size_t undoBytes = defaultUndoBytes);
    /// With no terrains.
    Document();

    /// Its address stays the same.
    const io::Scene& scene() const { return opened_.scene; }
    const OpenInput& opened() const { return opened_; }

    /// Rises whenever the scene changes.
    std::uint64_t revision() const { return revision_; }

    /// If `edit` throws, nothing has changed.
    void change(const std::function<void(io::Scene&)>& edit);
    /// The same for one height map. It throws the error as a Failure.
    void changeTerrain(std::size_t index, const std::function<Result<>(Terrain&)>& edit);

    /// All changes since the last call are undone together.
    void endStep();
    bool canUndo() const;
    bool canRedo() const;
    void undo();
    void redo();

    bool isModified() const;
    /// `saved` is the scene as it was when saving began.
    void markSaved(const io::Scene& saved, std::optional<std::uint64_t> worldId);
    /// The next save may then replace a world that someone else has saved meanwhile.
    void forgetWorldId() { opened_.worldId.reset(); }

private:
    struct Step {
        io::Scene scene;
        std::size_t bytes = 0; ///< What it does not share with the next towards the present.
    };

    void travel(std::deque<Step>& from, std::deque<Step>& to);

    OpenInput opened_;
    std::size_t undoBytes_;
    io::Scene recorded_; ///< As it was when the last step ended.
    io::Scene saved_;
    std::deque<Step> past_; ///< In both, the back is next to the present.
    std::deque<Step> future_;
    std::uint64_t revision_ = 0;
};

void addTerrain(io::Scene& scene, const Terrain& terrain);
void addTerrain(io::Scene& scene, const MeshTerrain& terrain);
void removeTerrain(io::Scene& scene, TerrainIndex terrain);

} // namespace talus::examples
