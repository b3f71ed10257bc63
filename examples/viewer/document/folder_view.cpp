#include "viewer/document/folder_view.h"

#include "program/paths.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>

namespace talus::examples {

FolderView::FolderView(const std::string& folder, std::vector<std::string> endings)
    : endings_(std::move(endings)) {
    std::error_code error;
    folder_ = toText(std::filesystem::current_path(error));
    enter(folder);
}

std::string FolderView::resolve(std::string_view typed) const {
    if (typed.size() >= 2 && typed.front() == '"' && typed.back() == '"') {
        typed = typed.substr(1, typed.size() - 2);
    }
    std::filesystem::path path = toPath(folder_) / toPath(typed);
    if (const char* home = std::getenv("HOME");
        home != nullptr && (typed == "~" || typed.starts_with("~/"))) {
        path = toPath(home + std::string(typed.substr(1)));
    }
    path = path.lexically_normal();
    return toText(path.has_filename() ? path : path.parent_path());
}

void FolderView::enter(std::string_view typed) {
    namespace fs = std::filesystem;
    folder_ = resolve(typed);
    entries_.clear();
    std::error_code error;
    for (fs::directory_iterator found(toPath(folder_), error);
         !error && found != fs::directory_iterator(); found.increment(error)) {
        const Entry entry{toText(found->path().filename()), isFolder(toText(found->path()))};
        const auto fits = [&](const std::string& ending) { return hasEnding(entry.name, ending); };
        if (!entry.name.starts_with('.') &&
            (entry.isFolder || endings_.empty() || std::ranges::any_of(endings_, fits))) {
            entries_.push_back(entry);
        }
    }
    trouble_ = error ? error.message() : "";
    std::ranges::sort(entries_, {}, [](const Entry& entry) {
        std::string name = entry.name;
        std::ranges::transform(name, name.begin(), [](unsigned char letter) {
            return static_cast<char>(std::tolower(letter));
        });
        return std::pair(!entry.isFolder, name);
    });
}

} // namespace talus::examples
