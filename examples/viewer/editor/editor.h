#pragma once

#include "viewer/document/background.h"
#include "viewer/document/file_watch.h"
#include "viewer/editor/questions.h"
#include "viewer/tools/hand.h"
#include "viewer/view/state.h"
#include "viewer/view/streaming.h"

namespace talus::examples {

/// Where a document came from, and where Ctrl+S puts it.
struct Origin {
    std::string name = "untitled";
    Input input{};
    Input::Kind kind = Input::Kind::Sample;
    bool isOwn = false;  ///< Whether this editor wrote the file.
    bool isLost = false; ///< Whether the file has since changed into one that does not open.
    FileWatch watch{};
};

/// A document, and all that ends with it.
struct Workspace {
    Workspace(Document opened, Origin source, const Viewpoint& start)
        : document(std::move(opened)),
          origin(std::move(source)),
          view(document.scene(), start),
          streaming(document.opened()) {}

    Document document;
    Origin origin;
    ViewerState view;
    Streaming streaming;
    Chosen chosen{};
    Hand hand{};
};

/// The whole editor but for its window. The panels and the keys change it, and so can a test.
class Editor {
public:
    explicit Editor(const ViewOptions& start);

    Notices notices;
    Background background{notices};
    ViewOptions options;
    Preferences preferences;
    ToolSettings tools;
    Question question;
    std::string lastFolder = "."; ///< Where the file panel starts.
    bool panelsShown = true;
    bool helpShown = false;
    bool wantsScreenshot = false;
    bool closing = false;

    /// References last until `update`.
    Workspace& workspace() { return *workspace_; }
    Document& document() { return workspace_->document; }
    const io::Scene& scene() const { return workspace_->document.scene(); }
    Chosen& chosen() { return workspace_->chosen; }
    Workbench bench() { return {document(), chosen(), tools}; }

    /// Only from within `update`.
    void replaceWorkspace(std::unique_ptr<Workspace> workspace);
    /// Rises with each of those.
    std::uint64_t workspaceNumber() const { return workspaceNumber_; }

    /// A Failure becomes a notice.
    void attempt(const Action& action);
    void change(const std::function<void(io::Scene&)>& edit);
    void changeTerrain(std::size_t index, const std::function<Result<>(Terrain&)>& edit);
    void undo();
    void redo();
    void removeChosenObject();

    /// Ends the question, and does `action` in the next update.
    void answer(const Action& action);
    bool isAnswered() const { return answer_.has_value(); }
    /// Does it in the first update at which the background is free.
    void whenFree(const Action& action);
    /// Runs `load` in the background, and then what that returns, if the document is still open.
    void prepare(const std::string& title, const std::function<Action(const Hooks&)>& load);

    /// Once a frame. Changes are one step of undo for as long as `isEditing`, or a gesture, lasts.
    void update(bool isEditing = false);
    /// Whether more updates are due without the user's doing.
    bool isBusy() const;
    bool hasWaiting() const { return !waiting_.empty(); }

    Sight sight(IVec2 size) const;
    std::string title() const;

private:
    std::unique_ptr<Workspace> workspace_;
    std::uint64_t workspaceNumber_ = 0;
    std::optional<Action> answer_;
    std::deque<Action> waiting_;
};

} // namespace talus::examples
