#pragma once

#include "process/program_test.h"
#include "support/fields.h"
#include "viewer/commands/opening.h"

#include <thread>

namespace talus::test {

using namespace examples;

/// An editor with no window, on flat ground that is 128 m wide and has a red and a blue layer.
class EditorTest : public ProgramTest {
protected:
    EditorTest() {
        writeHeights("flat.r32", 129, [](double, double) { return 0; });
        writeFile("flat.toml", std::string(sceneText) + "tint = [0, 0, 1]");
        open("flat.toml");
    }

    std::string pathOf(const std::string& name) const { return (folder() / name).string(); }

    /// Updates until it has nothing more to do, or asks something.
    void settle() {
        do {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            editor.update();
        } while (editor.isBusy() && std::holds_alternative<std::monostate>(editor.question));
    }

    void open(const std::string& name) {
        openPath(editor, pathOf(name));
        settle();
    }

    /// Presses the button of a Confirmation.
    void press(const std::string& label) {
        const auto& answers = std::get<Confirmation>(editor.question).answers;
        const auto found =
            std::ranges::find(answers, label, &std::pair<std::string, Action>::first);
        editor.answer(found != answers.end() ? found->second : Action());
        settle();
    }

    /// Looking straight down from 100 m, where a pixel is a tenth of a metre on flat ground.
    Pointing pointingAt(const DVec2& place, bool down) const {
        const Lens lens{{{0, 100, 0}, {0, 0, 0}, 90}, {IVec2(0), IVec2(2000)}};
        const DVec2 pixel = place * 10.0 + 1000.0;
        return {lens, {pixel}, pixel, down, inverted};
    }

    /// Along world x and z.
    void drag(ToolKind kind, const std::vector<DVec2>& places) {
        editor.tools.kind = kind;
        const auto point = [&](const DVec2& place, bool down) {
            editor.attempt(
                [&] { editor.workspace().hand.update(editor.bench(), pointingAt(place, down)); });
            editor.update();
        };
        for (const DVec2& place : places) {
            point(place, true);
        }
        point(places.back(), false);
    }

    const Terrain& terrain() const { return editor.scene().terrains.at(0); }
    double heightOf(double x, double z) const { return heightAt(terrain(), {x, 0, z}).value; }

    std::string lastNotice() {
        const std::vector<Notice> notices = editor.notices.current();
        return notices.empty() ? "" : notices.back().text;
    }

    static constexpr const char* sceneText =
        "[[terrain]]\nheightmap = 'flat.r32'\n[[terrain.layer]]\ntint = [1, 0, "
        "0]\n[[terrain.layer]]\n";

    Editor editor{{}};
    bool inverted = false;
};

} // namespace talus::test
