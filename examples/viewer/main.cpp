#include "program/paths.h"
#include "viewer/commands/opening.h"
#include "viewer/window/loop.h"

#include <talus/io/tile_set.h>

namespace talus::examples {
namespace {

void view(const Input& input, const ViewOptions& options) {
    // What is wrong with the command line is said before there is a window.
    (void)input.kind();
    if (!input.path.empty() && !isOnDisk(input.path) && !io::isTileSet(input.path)) {
        openInput(input, {});
    }

    Editor editor(options);
    Window window(options.size);
    openAtStart(editor, input);
    editor.update();
    withDevice(window.deviceDesc(), options.validate, [&](const Device& device) {
        runEditor(editor, window, device, input.rendererSettings());
    });
    if (editor.scene().order.empty()) {
        throw Failure(input.name() + " was not opened");
    }
}

} // namespace
} // namespace talus::examples

int main(int argc, char** argv) {
    using namespace talus::examples;

    Input input;
    ViewOptions options;
    CommandLine program("talus-viewer", "Shows and edits terrain in a window.");
    addInputOptions(program, input, Command::Need::Optional);
    addViewOptions(program, options);
    program.setAction([&] { view(input, options); });
    return program.run(argc, argv);
}
