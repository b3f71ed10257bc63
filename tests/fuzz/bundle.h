#pragma once

// The fuzzer's input is a bundle of files: the one to load, then those that it may name. Each is
// its path, a line feed and its content, and a separator stands between them.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace talus::test {

inline constexpr std::string_view bundleSeparator = "\n==> ";

struct BundledFile {
    std::string_view path;
    std::string_view content;
};

inline void addToBundle(std::string& bundle, const BundledFile& file) {
    bundle.append(bundle.empty() ? "" : bundleSeparator);
    bundle.append(file.path).append("\n").append(file.content);
}

/// Any bytes are a bundle of at least one file.
inline std::vector<BundledFile> filesOfBundle(std::string_view bundle) {
    const auto takeUntil = [&](std::string_view end) {
        const std::string_view taken = bundle.substr(0, bundle.find(end));
        bundle.remove_prefix(std::min(taken.size() + end.size(), bundle.size()));
        return taken;
    };
    std::vector<BundledFile> files;
    do {
        files.push_back({takeUntil("\n"), takeUntil(bundleSeparator)});
    } while (!bundle.empty());
    return files;
}

} // namespace talus::test
