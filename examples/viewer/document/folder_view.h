#pragma once

#include <string>
#include <vector>

namespace talus::examples {

/// What the file panel shows: one folder, with its folders and the files of some kinds.
class FolderView {
public:
    struct Entry {
        std::string name;
        bool isFolder = false;
    };

    /// `endings` are in lower case. With none, it lists all files.
    FolderView(const std::string& folder, std::vector<std::string> endings);

    /// Absolute.
    const std::string& folder() const { return folder_; }
    /// Folders first, each kind by name. Hidden ones are left out.
    const std::vector<Entry>& entries() const { return entries_; }
    /// Why the folder could not be read, or nothing.
    const std::string& trouble() const { return trouble_; }

    /// Where something that was typed or pasted leads from here. It may be absolute, stand in
    /// quotes, or start with ~ for the home folder.
    std::string resolve(std::string_view typed) const;
    void enter(std::string_view typed);

private:
    std::string folder_;
    std::vector<std::string> endings_;
    std::vector<Entry> entries_;
    std::string trouble_;
};

} // namespace talus::examples
