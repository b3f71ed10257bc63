#include "viewer/commands/asking.h"
#include "viewer/commands/saving.h"
#include "viewer/editor_test.h"

#include <talus/io/height_file.h>
#include <talus/io/image_file.h>
#include <talus/io/world.h>

namespace talus::test {
namespace {

using ::testing::HasSubstr;

class Files : public EditorTest {
protected:
    void type(const std::string& name) {
        auto& question = std::get<FileQuestion>(editor.question);
        question.request.name = name;
        acceptFile(editor, question);
        settle();
    }

    /// It takes one look to see a change, and one to see that it is over.
    void lookAtDisk() {
        for (int look = 0; look < 2; ++look) {
            reloadIfChanged(editor);
            settle();
        }
    }

    bool isAsking() const { return !std::holds_alternative<std::monostate>(editor.question); }
};

TEST_F(Files, AFailedOpenOrSaveLeavesTheDocumentAlone) {
    drag(ToolKind::Raise, {{0, 0}});
    const Terrain raised = terrain();
    writeFile("bad.toml", "[[terrain]]\nheightmapp = 'x'");
    open("bad.toml");
    EXPECT_THAT(lastNotice(), HasSubstr("bad.toml"));
    open("absent.png");
    EXPECT_THAT(lastNotice(), HasSubstr("absent.png"));
    saveTo(editor, pathOf("no/such/folder.talus"), [&] { editor.closing = true; });
    settle();
    EXPECT_THAT(lastNotice(), HasSubstr("folder.talus"));

    EXPECT_FALSE(isAsking() || editor.closing);
    EXPECT_EQ(terrain(), raised);
    EXPECT_TRUE(editor.document().isModified());
    EXPECT_THAT(editor.title(), HasSubstr("flat.toml*"));
}

TEST_F(Files, UnsavedWorkIsAskedAboutBeforeItIsLost) {
    drag(ToolKind::Raise, {{0, 0}});
    const double raised = heightOf(0, 0);
    open("flat.toml");
    press("Cancel");
    EXPECT_EQ(heightOf(0, 0), raised);

    requestClose(editor);
    press("Save");
    press("Save as...");
    EXPECT_FALSE(editor.closing);
    type("island");
    EXPECT_TRUE(editor.closing);
    const io::World saved = unwrap(io::loadWorld(pathOf("island.talus")));
    EXPECT_EQ(heightAt(saved.scene.terrains.at(0), DVec3(0)).value, raised);

    drag(ToolKind::Raise, {{0, 0}});
    open("flat.toml");
    press("Discard");
    EXPECT_EQ(heightOf(0, 0), 0);
}

TEST_F(Files, WhatIsEditedWhileItSavesIsStillUnsaved) {
    saveTo(editor, pathOf("a.talus"));
    editor.update();
    editor.changeTerrain(0, [](Terrain& changed) { return changed.setHeightBlend(1); });
    settle();
    EXPECT_TRUE(editor.document().isModified());
    save(editor);
    settle();
    EXPECT_FALSE(editor.document().isModified());
    EXPECT_EQ(unwrap(io::loadWorld(pathOf("a.talus"))).scene.terrains.at(0).heightBlend(), 1);
}

TEST_F(Files, AnExistingFileIsReplacedOnlyAfterAQuestion) {
    writeFile("taken.toml", "# Mine");
    saveAs(editor);
    type("taken.toml");
    press("Cancel");
    EXPECT_EQ(readFile("taken.toml"), "# Mine");
    saveAs(editor);
    type("taken.toml");
    press("Replace");
    EXPECT_EQ(unwrap(io::loadScene(pathOf("taken.toml"))).terrains.at(0).layerCount(), 2U);

    const std::uint64_t number = editor.workspaceNumber();
    lookAtDisk();
    EXPECT_EQ(editor.workspaceNumber(), number) << "its own saving is no change on disk";
}

TEST_F(Files, ASceneAndItsFilesReloadWhenTheyChange) {
    editor.workspace().view.navigator.steer({.move = {1, 0, 0}}, CameraMode::Fly);
    const DVec3 eye = editor.workspace().view.navigator.viewpoint().eye;
    writeHeights("flat.r32", 65, [](double, double) { return 3; });
    lookAtDisk();
    EXPECT_EQ(heightOf(0, 0), 3);
    EXPECT_EQ(editor.workspace().view.navigator.viewpoint().eye, eye);

    writeFile("flat.toml", std::string(sceneText) + "tint = [0, 1");
    lookAtDisk();
    EXPECT_THAT(lastNotice(), HasSubstr("flat.toml:"));
    EXPECT_EQ(terrain().layer(1).material.tint, Vec3(0, 0, 1));

    drag(ToolKind::Raise, {{0, 0}});
    writeFile("flat.toml", std::string(sceneText) + "tint = [0, 0.5, 0]");
    lookAtDisk();
    EXPECT_GT(heightOf(0, 0), 3);
    press("Reload");
    EXPECT_EQ(terrain().layer(1).material.tint, Vec3(0, 0.5, 0));
}

TEST_F(Files, ADocumentWhoseFileIsGoneIsNotClosedUnasked) {
    saveTo(editor, pathOf("only.talus"));
    settle();
    std::filesystem::remove(folder() / "only.talus");
    lookAtDisk();
    requestClose(editor);
    EXPECT_FALSE(editor.closing);
    press("Save");
    EXPECT_TRUE(editor.closing);
    EXPECT_OK(io::loadWorld(pathOf("only.talus")));
}

TEST_F(Files, KeepingMineLetsItBeSavedOverTheOther) {
    saveTo(editor, pathOf("both.talus"));
    settle();
    drag(ToolKind::Raise, {{0, 0}});
    ASSERT_OK(io::saveWorld(pathOf("both.talus"), {{flatField({9, 9}).terrain()}}));
    lookAtDisk();
    press("Keep mine");
    save(editor);
    settle();
    EXPECT_FALSE(editor.document().isModified()) << lastNotice();
}

TEST_F(Files, ImportAsksForWhatARawFileDoesNotSay) {
    writeFile("wide.r16", std::string(2 * 6 * 5, '\xff'));
    open("wide.r16");
    ImportQuestion question = std::get<ImportQuestion>(editor.question);
    EXPECT_TRUE(question.isRaw);
    EXPECT_THAT(question.trouble, HasSubstr("square"));

    question.input.heightFile = {
        .spacing = DVec2(4), .range = HeightRange{0, 70}, .rawSize = IVec2(6, 5)};
    editor.answer([&] { importHeights(editor, question); });
    settle();
    EXPECT_EQ(terrain().bounds().high, DVec3(10, 70, 8));

    open("flat.r32");
    EXPECT_EQ(std::get<ImportQuestion>(editor.question).samples, IVec2(129));
}

TEST_F(Files, ADroppedFolderOfMapsBecomesALayer) {
    std::filesystem::create_directory(folder() / "moss");
    const Image green = evenImage(glm::ivec3(9, 200, 9));
    ASSERT_OK(io::savePng(pathOf("moss/moss_albedo.png"), green));
    open("moss");
    ASSERT_EQ(terrain().layerCount(), 3U);
    EXPECT_EQ(terrain().layer(2).name, "moss");
    EXPECT_EQ(terrain().layer(2).material.color, green);
    EXPECT_EQ(editor.chosen().layer, 2U);
}

TEST_F(Files, ExportWritesTheEditedHeights) {
    drag(ToolKind::Raise, {{0, 0}});
    exportAs(editor, {});
    type("out.r32");
    EXPECT_EQ(unwrap(io::loadHeightMap(pathOf("out.r32"))).sample({64, 64}), heightOf(0, 0));
    EXPECT_TRUE(editor.document().isModified());
}

TEST_F(Files, ATaskShowsItsProgressAndCanBeCancelled) {
    bool isFinished = false;
    editor.prepare("Counting", [&](const Hooks& hooks) -> Action {
        while (hooks.progress("sheep", 0.25f)) {
            std::this_thread::yield();
        }
        return [&] { isFinished = true; };
    });
    for (editor.update(); editor.background.status().step != "sheep"; editor.update()) {
        std::this_thread::yield();
    }
    drag(ToolKind::Raise, {{0, 0}});
    EXPECT_GT(heightOf(0, 0), 0) << "editing goes on meanwhile";
    editor.background.cancel();
    settle();
    EXPECT_FALSE(isFinished);
    EXPECT_EQ(lastNotice(), "Counting: cancelled");
}

TEST_F(Files, NewTerrainsHaveTheirSize) {
    openNew(editor, {.samples = {100, 70}, .spacing = 3});
    settle();
    const Box box = terrain().bounds();
    EXPECT_EQ(box.high.x - box.low.x, 297);
    EXPECT_EQ(box.high.z - box.low.z, 207);
    EXPECT_GT(box.high.y - box.low.y, 10);

    openNew(editor, {.samples = {1, 70}});
    settle();
    EXPECT_THAT(lastNotice(), HasSubstr("from 2 to"));
}

TEST_F(Files, TheFilePanelListsFoldersFirstAndTakesPastedPaths) {
    std::filesystem::create_directory(folder() / "zoo");
    writeFile("Alps.TOML", "");
    writeFile(".hidden.toml", "");
    FolderView view(folder().string(), {".toml"});
    std::vector<std::string> names;
    std::ranges::transform(view.entries(), std::back_inserter(names), &FolderView::Entry::name);
    EXPECT_THAT(names, ::testing::ElementsAre("zoo", "Alps.TOML", "flat.toml"));
    view.enter("zoo/");
    EXPECT_EQ(view.resolve("../a b.png"), pathOf("a b.png"));
    EXPECT_EQ(view.resolve('"' + pathOf("c.png") + '"'), pathOf("c.png"));
}

} // namespace
} // namespace talus::test
