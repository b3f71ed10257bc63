#include "viewer/commands/saving.h"

#include "program/paths.h"
#include "viewer/commands/asking.h"

#include <talus/io/image_file.h>
#include <talus/io/world.h>

#include <fstream>

namespace talus::examples {
namespace {

/// It runs in the background.
Origin originOfSaved(const std::string& path, Input::Kind kind,
                     std::optional<std::size_t> memoryBudget) {
    Origin origin{fileNameOf(path), {.path = path, .memoryBudget = memoryBudget}, kind, true};
    origin.watch.add(path);
    if (kind == Input::Kind::Scene) {
        const FolderView images(toText(toPath(path).replace_extension()) + "_files", {});
        std::ifstream file(toPath(path));
        const std::string text(std::istreambuf_iterator<char>(file), {});
        // Those of earlier saves stay in the folder, as another scene may name them.
        for (const FolderView::Entry& entry : images.entries()) {
            if (text.find(entry.name) != std::string::npos) {
                origin.watch.add(images.resolve(entry.name));
            }
        }
    }
    return origin;
}

Background::Task savingTask(Editor& editor, const std::string& path, const Action& then) {
    const OpenInput opened = editor.document().opened();
    const Input input = editor.workspace().origin.input;
    const auto work = [=, &editor, number = editor.workspaceNumber()]() -> Action {
        const Hooks& hooks = editor.background.hooks();
        std::optional<std::uint64_t> id;
        if (hasEnding(path, ".toml")) {
            orThrow(io::saveScene(path, opened.scene, hooks));
        } else {
            id = orThrow(io::saveWorld(
                path, opened.scene,
                {opened.tag, isSameFile(path, input.path) ? opened.worldId : std::nullopt, hooks}));
        }
        const Origin origin =
            originOfSaved(path, id ? Input::Kind::World : Input::Kind::Scene, input.memoryBudget);
        return [=, &editor] {
            editor.notices.add(Notice::Kind::Note, "Saved " + path);
            if (number == editor.workspaceNumber()) {
                editor.document().markSaved(opened.scene, id);
                editor.workspace().origin = origin;
            }
            if (then) {
                then();
            }
        };
    };
    return {"Saving " + fileNameOf(path), work, true};
}

/// What is written goes beside the document, wherever its materials came from.
std::string homeFolder(Editor& editor) {
    const std::string& path = editor.workspace().origin.input.path;
    return path.empty() ? "." : toText(toPath(path).parent_path());
}

/// `write` returns what to tell the user.
void writeInBackground(Editor& editor, const std::string& title,
                       const std::function<std::string(const Hooks&)>& write) {
    const auto work = [&editor, write]() -> Action {
        editor.notices.add(Notice::Kind::Note, write(editor.background.hooks()));
        return [] {};
    };
    editor.whenFree([&editor, title, work] { editor.background.start({title, work, true}); });
}

} // namespace

void save(Editor& editor, const Action& then) {
    const Origin& origin = editor.workspace().origin;
    const Action inPlace = [&editor, then, path = origin.input.path] {
        saveTo(editor, path, then);
    };
    if (origin.kind == Input::Kind::World || origin.isOwn) {
        inPlace();
    } else if (origin.kind == Input::Kind::Scene) {
        editor.question = Confirmation{
            "Rewrite the scene file?",
            origin.name + " is written anew, without its comments, and then names copies of its "
                          "images in a folder beside it.",
            {{"Rewrite", inPlace}, {"Save as...", [&editor, then] { saveAs(editor, then); }}}};
    } else {
        saveAs(editor, then);
    }
}

void saveAs(Editor& editor, const Action& then) {
    editor.lastFolder = homeFolder(editor);
    askForFile(editor, {.title = "Save as a world (.talus) or a scene (.toml)",
                        .kind = FileRequest::Kind::NewFile,
                        .endings = {".talus", ".toml"},
                        .name = stemOf(editor.workspace().origin.name) + ".talus",
                        .use = [&editor, then](const std::string& path) {
                            // The user has agreed to replace whatever is there.
                            editor.document().forgetWorldId();
                            saveTo(editor, path, then);
                        }});
}

void saveTo(Editor& editor, const std::string& path, const Action& then) {
    editor.whenFree([&editor, path, then, number = editor.workspaceNumber()] {
        if (number == editor.workspaceNumber()) {
            editor.notices.dismiss();
            editor.background.start(savingTask(editor, path, then));
        }
    });
}

void afterSavingWork(Editor& editor, const Action& action) {
    if (!editor.document().isModified() && !editor.workspace().origin.isLost) {
        action();
        return;
    }
    // More may be changed while it is being saved.
    const Action saveFirst = [&editor, action] {
        save(editor, [&editor, action] { afterSavingWork(editor, action); });
    };
    editor.question =
        Confirmation{"Unsaved changes",
                     editor.workspace().origin.name + " has changes that are not saved.",
                     {{"Save", saveFirst}, {"Discard", action}}};
}

void requestClose(Editor& editor) {
    const Action close = [&editor] {
        afterSavingWork(editor, [&editor] { editor.closing = true; });
    };
    if (!editor.background.isWriting()) {
        editor.background.cancel();
    }
    if (editor.background.isWriting() || editor.hasWaiting()) {
        editor.whenFree(close);
    } else {
        close();
    }
}

void exportAs(Editor& editor, const Export& what) {
    constexpr std::array suffixes{"_height", "", "_color", "_normal", "_slope"};
    const auto write = [&editor, what](const std::string& path) {
        writeInBackground(
            editor, "Exporting " + fileNameOf(path),
            [=, scene = editor.scene(), index = editor.chosen().heightMap](const Hooks& hooks) {
                return writeExport(what, scene, index, path, hooks);
            });
    };
    editor.lastFolder = homeFolder(editor);
    std::string title = "Export as";
    for (const std::string& ending : what.endings()) {
        title += " " + ending;
    }
    askForFile(editor,
               {title, FileRequest::Kind::NewFile, what.endings(),
                stemOf(editor.workspace().origin.name) +
                    suffixes.at(static_cast<std::size_t>(what.kind)) + what.endings().front(),
                write});
}

void saveScreenshot(Editor& editor, const Image& picture) {
    const std::string start =
        toText(toPath(homeFolder(editor)) / toPath(stemOf(editor.workspace().origin.name)));
    writeInBackground(editor, "Saving a screenshot", [start, picture](const Hooks&) {
        std::string path;
        for (int number = 1; path.empty() || isOnDisk(path); ++number) {
            path = start + "_screenshot_" + std::to_string(number) + ".png";
        }
        orThrow(io::savePng(path, picture));
        return "Saved " + path;
    });
}

} // namespace talus::examples
