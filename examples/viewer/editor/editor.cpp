#include "viewer/editor/editor.h"

#include <utility>

namespace talus::examples {

Editor::Editor(const ViewOptions& start)
    : options(start),
      preferences{.style = start.style},
      workspace_(std::make_unique<Workspace>(Document(), Origin(), Viewpoint())) {}

void Editor::replaceWorkspace(std::unique_ptr<Workspace> workspace) {
    workspace_ = std::move(workspace);
    ++workspaceNumber_;
}

void Editor::attempt(const Action& action) {
    try {
        action();
    } catch (const std::bad_alloc&) {
        notices.add(Notice::Kind::Error, "there is not enough memory for that");
    } catch (const std::exception& failure) {
        notices.add(Notice::Kind::Error, failure.what());
    }
    chosen().fitTo(scene());
}

void Editor::change(const std::function<void(io::Scene&)>& edit) {
    attempt([&] { document().change(edit); });
}

void Editor::changeTerrain(std::size_t index, const std::function<Result<>(Terrain&)>& edit) {
    attempt([&] { document().changeTerrain(index, edit); });
}

void Editor::undo() {
    workspace_->hand.letGo();
    attempt([&] { document().undo(); });
}

void Editor::redo() {
    workspace_->hand.letGo();
    attempt([&] { document().redo(); });
}

void Editor::removeChosenObject() {
    workspace_->hand.letGo();
    if (const std::optional<Object> object = std::exchange(chosen().object, std::nullopt)) {
        change([&](io::Scene& changed) { removeObject(*object, changed, chosen().heightMap); });
    }
}

void Editor::answer(const Action& action) {
    answer_ = action;
}

void Editor::whenFree(const Action& action) {
    waiting_.push_back(action);
}

void Editor::prepare(const std::string& title, const std::function<Action(const Hooks&)>& load) {
    const auto work = [this, load, number = workspaceNumber_]() -> Action {
        return [this, number, finish = load(background.hooks())] {
            if (number == workspaceNumber_) {
                finish();
            }
        };
    };
    whenFree([this, title, work] { background.start({title, work}); });
}

void Editor::update(bool isEditing) {
    if (const std::optional<Action> action = std::exchange(answer_, std::nullopt)) {
        question = {};
        attempt(*action ? *action : [] {});
    }
    // What a task leaves to do may ask a question of its own.
    if (std::holds_alternative<std::monostate>(question)) {
        attempt([&] { background.poll(); });
    }
    while (!background.isBusy() && !waiting_.empty()) {
        const Action action = std::move(waiting_.front());
        waiting_.pop_front();
        attempt(action);
    }
    if (const Terrain* terrain = chosen().terrainIn(scene())) {
        tools.keepBrushQuick(*terrain);
    }
    if (!isEditing && !workspace_->hand.isWorking()) {
        document().endStep();
    }
}

bool Editor::isBusy() const {
    return background.isBusy() || answer_ || !waiting_.empty();
}

Sight Editor::sight(IVec2 size) const {
    const Chosen& now = workspace_->chosen;
    Sight seen{
        scene().terrains,        scene().meshTerrains, workspace_->view.navigator.viewpoint(),
        workspace_->view.frozen, preferences,          size};
    if (preferences.survey == Survey::Weights) {
        seen.highlighted = {now.heightMap, now.layer};
    }
    return seen;
}

std::string Editor::title() const {
    return "Talus: " + workspace_->origin.name +
           (workspace_->document.isModified() ? "* (" : " (") +
           summarize(preferences, workspace_->view.frozen.has_value()) + ")";
}

} // namespace talus::examples
