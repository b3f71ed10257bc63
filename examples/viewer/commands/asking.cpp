#include "viewer/commands/asking.h"

#include "program/paths.h"

#include <talus/io/image_file.h>

#include <utility>

namespace talus::examples {
namespace {

void acceptNewFile(Editor& editor, const FileQuestion& question, std::string path) {
    const FileRequest& request = question.request;
    const auto fits = [&](const std::string& ending) { return hasEnding(path, ending); };
    if (std::ranges::none_of(request.endings, fits)) {
        path += request.endings.front();
    }
    const Action write = [path, use = request.use] { use(path); };
    editor.answer(!isOnDisk(path) ? write : [&editor, path, write] {
        editor.question =
            Confirmation{"Replace the file?", path + " exists already.", {{"Replace", write}}};
    });
}

} // namespace

void askForFile(Editor& editor, const FileRequest& request) {
    editor.question = FileQuestion{request, FolderView(editor.lastFolder, request.endings)};
}

void acceptFile(Editor& editor, FileQuestion& question) {
    using enum FileRequest::Kind;
    FileRequest& request = question.request;
    const std::string path = question.view.resolve(request.name);
    if (isFolder(path) &&
        (!request.name.empty() || request.kind == File || request.kind == NewFile)) {
        question.view.enter(std::exchange(request.name, {}));
        return;
    }
    const std::string parent = toText(toPath(path).parent_path());
    editor.lastFolder = isFolder(parent) ? parent : editor.lastFolder;
    if (request.kind == NewFile) {
        acceptNewFile(editor, question, path);
    } else {
        editor.answer(
            [use = request.use, chosen = request.kind == Folder && !isFolder(path) && isOnDisk(path)
                                             ? parent
                                             : path] { use(chosen); });
    }
}

void askForImage(Editor& editor, const std::string& title,
                 const std::function<void(const Image&)>& use) {
    askForFile(
        editor,
        {.title = title, .endings = imageEndings(), .use = [&editor, use](const std::string& path) {
             editor.prepare(
                 "Reading " + fileNameOf(path), [path, use](const Hooks& hooks) -> Action {
                     return [use, image = orThrow(io::loadImage(path, {.hooks = hooks}))] {
                         use(image);
                     };
                 });
         }});
}

void askForModel(Editor& editor,
                 const std::function<void(const io::Model&, const std::string& name)>& use) {
    askForFile(editor,
               {.title = "Choose a model",
                .endings = {".glb", ".gltf", ".obj"},
                .use = [&editor, use](const std::string& path) {
                    editor.prepare(
                        "Reading " + fileNameOf(path), [path, use](const Hooks& hooks) -> Action {
                            io::Model model = orThrow(io::loadModel(path, {}, {.hooks = hooks}));
                            if (TriangleMeshDesc desc = model.mesh.desc(); desc.tag.name.empty()) {
                                desc.tag.name = stemOf(path);
                                model.mesh = orThrow(TriangleMesh::create(std::move(desc), hooks));
                            }
                            // A mesh's first terrain builds its hierarchy, which is not
                            // for the main thread.
                            orThrow(MeshTerrain::create(model.mesh));
                            return [use, model, path] { use(model, stemOf(path)); };
                        });
                }});
}

std::vector<std::string> imageEndings() {
    return {".png", ".jpg", ".jpeg", ".tif", ".tiff", ".exr", ".tga", ".bmp", ".pgm"};
}

} // namespace talus::examples
