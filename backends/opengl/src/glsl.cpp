#include "glsl.h"

#include <algorithm>
#include <vector>

namespace talus::opengl {
namespace {

constexpr ShaderFile embeddedFiles[] = {
#include <own_shaders.inc>
};

std::string_view trimmed(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

/// What follows the directive, if the line has it.
std::optional<std::string_view> after(std::string_view directive, std::string_view line) {
    line = trimmed(line);
    if (!line.starts_with('#') || !trimmed(line.substr(1)).starts_with(directive))
        return std::nullopt;
    return trimmed(trimmed(line.substr(1)).substr(directive.size()));
}

/// Whether a /* comment is open after a line.
bool endsInComment(std::string_view line, bool inComment) {
    for (std::size_t at = 0; at + 1 < line.size(); ++at) {
        const std::string_view pair = line.substr(at, 2);
        if (!inComment && pair == "//")
            break;
        if (pair == (inComment ? "*/" : "/*")) {
            inComment = !inComment;
            ++at;
        }
    }
    return inComment;
}

std::string besideFile(std::string_view file, std::string_view name) {
    const auto withoutLastPart = [](std::string_view path) {
        return path.substr(0, path.rfind('/') + 1);
    };
    std::string_view folder = withoutLastPart(file);
    for (; name.starts_with("../") && !folder.empty(); name.remove_prefix(3))
        folder = withoutLastPart(folder.substr(0, folder.size() - 1));
    return std::string(folder) + std::string(name);
}

class Expander {
public:
    explicit Expander(std::span<const ShaderFile> hostFiles) : hostFiles_(hostFiles) {}

    /// `number` stands for the file in the compiler's messages.
    Result<> add(const ShaderFile& file, std::size_t number) {
        std::string_view rest = file.text;
        if (rest.starts_with("\xEF\xBB\xBF"))
            rest.remove_prefix(3);
        bool inComment = false;
        for (int lineNumber = 1; !rest.empty(); ++lineNumber) {
            const std::string_view line = rest.substr(0, rest.find('\n'));
            rest.remove_prefix(std::min(line.size() + 1, rest.size()));
            // A directive in a comment is none.
            const std::string_view code = inComment ? std::string_view() : line;
            inComment = endsInComment(line, inComment);

            if (const std::optional<std::string_view> name = after("include", code)) {
                TALUS_TRY(include(*name, file));
                numberNextLine(lineNumber + (inComment ? 0 : 1), number);
                text += inComment ? "/*\n" : "";
            } else if (after("version", code)) {
                text.insert(0, std::string(line) + '\n');
                hasVersion = true;
                numberNextLine(lineNumber + 1, number);
            } else {
                const bool isOurs = after("extension", code).value_or("").starts_with("GL_GOOGLE_");
                text.append(isOurs ? std::string_view() : line) += '\n';
                openConditions_ += (after("if", code) ? 1 : 0) - (after("endif", code) ? 1 : 0);
                // A branch that is not taken is skipped with the #line directives in it.
                if ((after("el", code) || after("endif", code)) && !inComment &&
                    !line.ends_with('\\'))
                    numberNextLine(lineNumber + 1, number);
            }
        }
        return {};
    }

    std::string text;
    bool hasVersion = false;

private:
    void numberNextLine(int line, std::size_t file) {
        text += "#line " + std::to_string(line) + ' ' + std::to_string(file) + '\n';
    }

    const ShaderFile* find(std::string_view name) const {
        for (const std::span<const ShaderFile> files : {hostFiles_, {embeddedFiles}})
            if (const auto found = std::ranges::find(files, name, &ShaderFile::name);
                found != files.end())
                return &*found;
        return nullptr;
    }

    Result<> include(std::string_view quoted, const ShaderFile& from) {
        quoted.remove_prefix(quoted.empty() ? 0 : 1);
        const std::string_view name = quoted.substr(0, quoted.find_first_of("\">"));
        const ShaderFile* beside = find(besideFile(from.name, name));
        const ShaderFile* file = beside != nullptr ? beside : find(name);
        if (file == nullptr) {
            std::string missing =
                "a shader includes \"" + std::string(name) + "\", which was not given";
            if (openConditions_ == 0)
                return Error{ErrorCode::InvalidArgument, std::move(missing)};
            // Only the compiler knows whether this branch is taken. GLSL has no quotation marks.
            std::erase(missing, '"');
            text += "#error " + missing + '\n';
            return {};
        }
        // Its guard would leave nothing of a file that includes itself, however indirectly.
        if (std::ranges::find(open_, file) != open_.end())
            return {};
        // Ours include each other unconditionally, so once is enough for each line of the host's.
        if (!isOwn(from))
            seen_.clear();
        if (std::ranges::find(seen_, file) != seen_.end())
            return {};
        seen_.push_back(file);

        open_.push_back(file);
        numberNextLine(1, ++included_);
        TALUS_TRY(add(*file, included_));
        open_.pop_back();
        return {};
    }

    static bool isOwn(const ShaderFile& file) { return file.name.starts_with("talus/"); }

    std::span<const ShaderFile> hostFiles_;
    std::vector<const ShaderFile*> open_;
    std::vector<const ShaderFile*> seen_;
    std::size_t included_ = 0;
    int openConditions_ = 0;
};

} // namespace

std::string_view ownShader(std::string_view name) {
    return std::ranges::find(embeddedFiles, name, &ShaderFile::name)->text;
}

Result<std::string> expandGlsl(std::string_view source, std::span<const ShaderFile> hostFiles,
                               const RendererDesc& desc) {
    Expander expander(hostFiles);
    TALUS_TRY(expander.add({"", source}, 0));
    if (!expander.hasVersion)
        return Error{ErrorCode::InvalidArgument, "a shader has no #version line: is it GLSL text?"};
    return withMacro(withMacro(expander.text, "TALUS_FIRST_TEXTURE", desc.firstTextureUnit),
                     "TALUS_UNIFORM_BINDING", desc.uniformBinding);
}

std::string withMacro(std::string_view expanded, std::string_view name, std::uint32_t value) {
    return std::string(expanded).insert(expanded.find('\n') + 1, "#define " + std::string(name) +
                                                                     ' ' + std::to_string(value) +
                                                                     '\n');
}

} // namespace talus::opengl
