#include "viewer/commands/opening.h"

#include "program/paths.h"
#include "sample/sample.h"
#include "viewer/commands/adding.h"
#include "viewer/commands/asking.h"
#include "viewer/commands/saving.h"

#include <talus/io/tile_set.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>
#include <utility>

namespace talus::examples {
namespace {

struct Loaded {
    OpenInput opened;
    Origin origin{};
    Viewpoint start{};
};

/// From high enough to work on all of it.
Viewpoint workingView(const io::Scene& scene, const ViewOptions& options) {
    const Box bounds = boundsOf(scene);
    const DVec3 middle = (bounds.low + bounds.high) / 2.0;
    const double fov = options.fov.value_or(Viewpoint().fov);
    const double distance = 0.4 * std::max(glm::distance(bounds.low, bounds.high), 1e-2) /
                            std::tan(glm::radians(fov) / 2);
    return {middle + distance * glm::normalize(DVec3(-0.35, 0.65, 1)), middle, fov};
}

/// It runs in the background. `options` may place the camera. `tried` hears of the files, even if
/// it fails.
Loaded load(const Input& input, const ViewOptions& options, InputUse use, const Hooks& hooks,
            FileWatch* tried = nullptr) {
    Origin origin{input.path.empty() ? input.name() : fileNameOf(input.path), input, input.kind()};
    use.beforeOpening = [&](std::string_view path) {
        origin.watch.add(path);
        if (tried != nullptr) {
            tried->add(path);
        }
    };
    OpenInput opened = openInput(input, hooks, use);
    const Viewpoint start =
        input.path.empty() || options.eye || options.target || options.sampleView
            ? chooseViewpoint(options, input, opened.scene)
            : workingView(opened.scene, options);
    return {std::move(opened), std::move(origin), start};
}

/// 1, 2 or 5 times a power of ten.
double roundNumberNear(double value) {
    const double power = std::pow(10, std::floor(std::log10(value)));
    return power * (value < 1.5 * power ? 1 : value < 3.5 * power ? 2 : 5);
}

void install(Editor& editor, const Loaded& loaded) {
    editor.replaceWorkspace(
        std::make_unique<Workspace>(Document(loaded.opened), loaded.origin, loaded.start));
    if (!loaded.origin.input.path.empty()) {
        editor.lastFolder = toText(toPath(loaded.origin.input.path).parent_path());
    }
    const Box bounds = boundsOf(editor.scene());
    const DVec3 size = glm::max(bounds.high - bounds.low, 1e-3);
    // The brush suits the ground that is nearest in the first view.
    const Height ground = heightAt(terrainsOf(editor.scene(), Loading::Never), loaded.start.eye);
    const double altitude = loaded.start.eye.y - (ground ? ground.value : bounds.low.y);
    editor.tools.brush.radius = roundNumberNear(std::max(altitude / 10, 1.0));
    editor.preferences.contourInterval =
        static_cast<float>(roundNumberNear(std::max(size.y / 40, 1.0)));
    editor.tools.terrace.meters = 2 * editor.preferences.contourInterval;
}

Action installing(Editor& editor, const Loaded& loaded) {
    return [&editor, loaded] {
        afterSavingWork(editor, [&editor, loaded] { install(editor, loaded); });
    };
}

bool isRawFile(const std::string& path) {
    return std::ranges::any_of(std::array{".raw", ".r8", ".r16", ".r32"},
                               [&](const char* ending) { return hasEnding(path, ending); });
}

/// Whether the map looks as if its file gave no spacing, or no metres.
bool lacksScale(const HeightMap& map) {
    const HeightRange range = map.range();
    const HeightRange bounds = map.bounds();
    return map.spacing() == DVec2(1) || range.low != 0 || range.high != 1 ||
           (bounds.low >= 0 && bounds.high <= 1);
}

ImportQuestion questionAbout(const Input& input, const HeightMap& map) {
    ImportQuestion question{input, map.samples(), isRawFile(input.path)};
    question.input.heightFile.spacing = map.spacing();
    question.input.heightFile.range = map.range();
    return question;
}

/// Asks again if answers could mend it, and otherwise throws the Failure.
void askAfterFailure(Editor& editor, const Input& input, const std::string& message) {
    const bool isRaw = isRawFile(input.path);
    if (!isOnDisk(input.path) || !(isRaw || message.find("encoding") != std::string::npos) ||
        hasEnding(input.path, ".toml")) {
        throw Failure(message);
    }
    ImportQuestion question{.input = input, .isRaw = isRaw, .trouble = message};
    if (isRaw) {
        question.input.heightFile.rawSize = input.heightFile.rawSize.value_or(IVec2(0));
    }
    editor.question = question;
}

void startOpening(Editor& editor, const Input& input, const std::function<Action()>& work,
                  const std::function<void(const std::string&)>& failed = {}) {
    const std::string title =
        "Opening " + (input.path.empty() ? "the " + input.name() : fileNameOf(input.path));
    editor.whenFree([=, &editor] {
        editor.background.start({.title = title, .work = work, .failed = failed});
    });
}

std::function<Action()> loadingAsGiven(Editor& editor, const Input& input,
                                       const ViewOptions& options) {
    return [&editor, input, options] {
        return installing(editor, load(input, options, {}, editor.background.hooks()));
    };
}

ViewOptions defaultView(const Editor& editor) {
    return {.size = editor.options.size, .fov = editor.options.fov};
}

/// It keeps the camera, and what is chosen.
void reinstall(Editor& editor, const Loaded& loaded) {
    const Workspace& old = editor.workspace();
    auto next = std::make_unique<Workspace>(Document(loaded.opened), loaded.origin,
                                            old.view.navigator.viewpoint());
    next->view.home = old.view.home;
    next->chosen = old.chosen;
    editor.replaceWorkspace(std::move(next));
    editor.notices.dismiss();
    editor.notices.add(Notice::Kind::Note, "Reloaded " + loaded.origin.name);
}

void reload(Editor& editor) {
    const Input input = editor.workspace().origin.input;
    const auto work = [&editor, input,
                       revision = editor.document().revision()](const Hooks& hooks) -> Action {
        FileWatch tried;
        try {
            const Action replace = [&editor, loaded = load(input, {}, {}, hooks, &tried)] {
                reinstall(editor, loaded);
            };
            return [=, &editor] {
                editor.document().revision() == revision ? replace()
                                                         : afterSavingWork(editor, replace);
            };
        } catch (const Failure& failure) {
            return [&editor, tried, failure] {
                editor.workspace().origin.isLost = true;
                editor.workspace().origin.watch = tried;
                throw failure;
            };
        }
    };
    editor.prepare("Reloading " + fileNameOf(input.path), work);
}

} // namespace

void openAtStart(Editor& editor, const Input& input) {
    startOpening(
        editor, input, loadingAsGiven(editor, input, editor.options),
        [&editor, input](const std::string& message) { askAfterFailure(editor, input, message); });
}

void openPath(Editor& editor, const std::string& path) {
    if (std::holds_alternative<FileQuestion>(editor.question)) {
        editor.answer({});
    }
    if (isFolder(path) && !editor.scene().terrains.empty() && !io::listTileFolder(path)) {
        addLayerFromFolder(editor, path);
        return;
    }
    const Input input{.path = path, .memoryBudget = editor.workspace().origin.input.memoryBudget};
    const auto work = [&editor, input, view = defaultView(editor)]() -> Action {
        if (input.kind() != Input::Kind::Heights) {
            return loadingAsGiven(editor, input, view)();
        }
        const Hooks& hooks = editor.background.hooks();
        Loaded loaded = load(input, view, {.layers = InputUse::Layers::Painted}, hooks);
        Terrain& terrain = loaded.opened.scene.terrains[0];
        if (lacksScale(terrain.heightMap())) {
            return [&editor, question = questionAbout(input, terrain.heightMap())] {
                editor.notices.dismiss(); // They tell what was assumed in place of the answers.
                editor.question = question;
            };
        }
        if (std::exchange(loaded.opened.awaitsBuiltInLayers, false)) {
            orThrow(addBuiltInLayers(terrain, hooks));
        }
        return installing(editor, loaded);
    };
    startOpening(editor, input, work, [&editor, input](const std::string& message) {
        askAfterFailure(editor, input, message);
    });
}

void askToOpen(Editor& editor) {
    askForFile(editor, {.title = "Open",
                        .kind = FileRequest::Kind::FileOrFolder,
                        .use = [&editor](const std::string& path) { openPath(editor, path); }});
}

void openAsGiven(Editor& editor, const Input& input) {
    startOpening(editor, input, loadingAsGiven(editor, input, defaultView(editor)));
}

void importHeights(Editor& editor, const ImportQuestion& answered) {
    startOpening(editor, answered.input,
                 loadingAsGiven(editor, answered.input, defaultView(editor)),
                 [&editor, answered](const std::string& message) {
                     editor.question.emplace<ImportQuestion>(answered).trouble = message;
                 });
}

void openNew(Editor& editor, const NewTerrain& desc) {
    editor.prepare("Making a terrain",
                   [&editor, desc, view = defaultView(editor)](const Hooks& hooks) {
                       Loaded made{Document().opened()};
                       addTerrain(made.opened.scene, makeTerrain(desc, hooks));
                       made.start = workingView(made.opened.scene, view);
                       return installing(editor, made);
                   });
}

void reloadIfChanged(Editor& editor) {
    Workspace& workspace = editor.workspace();
    if (editor.isBusy() || workspace.hand.isWorking() ||
        !std::holds_alternative<std::monostate>(editor.question) ||
        !workspace.origin.watch.hasChanged()) {
        return;
    }
    if (!workspace.document.isModified()) {
        reload(editor);
        return;
    }
    editor.question =
        Confirmation{"Changed on disk",
                     workspace.origin.name +
                         ", or a file that it names, has changed. Reloading loses your changes.",
                     {{"Keep mine", [&editor] { editor.document().forgetWorldId(); }},
                      {"Reload", [&editor] { reload(editor); }}}};
}

} // namespace talus::examples
