#define TINYGLTF_IMPLEMENTATION
#include "io/models/gltf_document.h"

#include "io/nesting.h"
#include "io/text_file.h"

#include <climits>
#include <deque>

namespace talus::io {
namespace {

using Json = nlohmann::json;

bool isBinary(std::string_view file) {
    return file.starts_with("glTF");
}

std::size_t wordAt(std::string_view file, std::size_t at) {
    return littleEndianAt(std::as_bytes(std::span(file)), at, 4);
}

/// The first chunk of a GLB file. tinygltf would read past the end of a second that is too long.
Result<std::string_view> jsonChunkOf(std::string_view file) {
    constexpr std::size_t fileHeader = 12, chunkHeader = 8;
    if (file.size() < fileHeader + chunkHeader || wordAt(file, 8) > file.size()) {
        return damaged("the GLB is damaged: the file is cut short");
    }
    if (wordAt(file, 4) != 2) {
        return unsupported("GLB version ", wordAt(file, 4), " is not supported, only 2");
    }
    std::size_t at = fileHeader;
    do {
        if (file.size() - at < chunkHeader || wordAt(file, at) > file.size() - at - chunkHeader) {
            return damaged("the GLB is damaged: a chunk is longer than the file");
        }
        at += chunkHeader + wordAt(file, at);
    } while (at < wordAt(file, 8));
    return file.substr(fileHeader + chunkHeader, wordAt(file, fileHeader));
}

/// Null where there is none.
const Json& member(const Json& object, const char* key) {
    static const Json none;
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

/// Empty for what is not text.
std::string textOf(const Json& value) {
    return value.is_string() ? value.get<std::string>() : "";
}

bool isHonoured(std::string_view extension) {
    return extension == "KHR_texture_transform" || extension == "KHR_mesh_quantization";
}

/// Refuses what tinygltf would pass over, explain badly or end the process for.
Result<> checkJson(const Json& root) {
    if (!root.is_object()) {
        return damaged("the glTF is damaged: its JSON is cut short or wrong");
    }
    if (const std::string version = textOf(member(member(root, "asset"), "version"));
        !version.starts_with("2.")) {
        return unsupported("glTF version ", inQuotes(version), " is not supported, only 2");
    }
    for (const Json& extension : member(root, "extensionsRequired")) {
        const std::string name = textOf(extension);
        if (!isHonoured(name)) {
            return unsupported("the file requires the glTF extension ", inQuotes(name),
                               ", which is not supported; export it without that");
        }
    }
    return {};
}

/// Each buffer is a copy of its own, though many may name the same bytes.
Result<> checkBuffers(const Json& root, const Limits& limits) {
    double total = 0;
    for (const Json& buffer : member(root, "buffers")) {
        const Json& length = member(buffer, "byteLength");
        if (length == 0) {
            return damaged("the glTF is damaged: a buffer has no bytes");
        }
        total += length.is_number_unsigned() ? length.get<double>() : 0;
    }
    if (total > static_cast<double>(limits.bytes)) {
        return overLimit("the buffers have more than the limit of ", limits.bytes,
                         " bytes (Limits::bytes)");
    }
    return {};
}

/// tinygltf points into a buffer for each image that lies in one, before anything has checked
/// where.
Result<> checkImageViews(const Json& root) {
    const auto item = [&](const char* key, const Json& index) -> const Json* {
        const Json& list = member(root, key);
        const bool exists = list.is_array() && index.is_number_unsigned() &&
                            index.get<std::uint64_t>() < list.size();
        return exists ? &list[index.get<std::size_t>()] : nullptr;
    };
    for (const Json& image : member(root, "images")) {
        if (!image.contains("bufferView")) {
            continue;
        }
        const Json* view = item("bufferViews", member(image, "bufferView"));
        const Json* buffer = view ? item("buffers", member(*view, "buffer")) : nullptr;
        if (!buffer) {
            return damaged("the glTF is damaged: an image's buffer view or buffer is out of range");
        }
        const Json& offset = member(*view, "byteOffset");
        if (offset.is_number_unsigned() && offset >= member(*buffer, "byteLength")) {
            return damaged("the glTF is damaged: an image starts past the end of its buffer");
        }
    }
    return {};
}

/// Serves the buffers that are files of their own. tinygltf asks for them in order, by names that
/// are of no use, since it turns each plus sign into a space.
class BufferFiles {
public:
    BufferFiles(const ModelSource& source, const Json& root) : options_(source.options) {
        for (const Json& buffer : member(root, "buffers")) {
            const std::string uri = textOf(member(buffer, "uri"));
            if (!uri.empty() && !tinygltf::IsDataURI(uri)) {
                paths_.push_back(pathOfUri(source, uri));
            }
        }
    }

    tinygltf::FsCallbacks callbacks() {
        tinygltf::FsCallbacks result{};
        result.FileExists = [](const std::string&, void*) { return true; };
        result.ExpandFilePath = [](const std::string& name, void*) { return name; };
        result.ReadWholeFile = [](std::vector<unsigned char>* content, std::string*,
                                  const std::string&, void* self) {
            return static_cast<BufferFiles*>(self)->readNext(*content);
        };
        result.user_data = this;
        return result;
    }

    const std::optional<Error>& error() const { return error_; }

private:
    bool readNext(std::vector<unsigned char>& content) {
        if (paths_.empty()) {
            return false;
        }
        const Result<std::vector<std::byte>> file = readFile(paths_.front(), options_);
        if (!file) {
            error_ = inFile(paths_.front(), file.error());
            return false;
        }
        paths_.pop_front();
        const std::string_view bytes = asText(*file);
        content.assign(bytes.begin(), bytes.end());
        return true;
    }

    const ReadOptions& options_;
    std::deque<std::string> paths_;
    std::optional<Error> error_;
};

/// Images are decoded later, and only if they are used.
bool keepImageFile(tinygltf::Image* image, int, std::string*, std::string*, int, int,
                   const unsigned char* bytes, int size, void*) {
    if (image->bufferView == -1) { // The range of a view is not checked yet.
        image->image.assign(bytes, bytes + size);
    }
    return true;
}

Result<> loadWithBuffers(tinygltf::Model& model, const ModelSource& source, const Json& root) {
    BufferFiles buffers(source, root);
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(buffers.callbacks());
    loader.SetImageLoader(keepImageFile, nullptr);

    const std::string_view file = asText(source.content);
    const char* const start = &file.front();
    const auto size = static_cast<unsigned>(file.size());
    std::string errors, warnings;
    if (isBinary(file)
            ? loader.LoadBinaryFromMemory(&model, &errors, &warnings,
                                          reinterpret_cast<const unsigned char*>(start), size)
            : loader.LoadASCIIFromString(&model, &errors, &warnings, start, size, "")) {
        return {};
    }
    constexpr std::size_t longest = 200; // It quotes whole data URIs.
    return buffers.error().value_or(
        damaged("the glTF is damaged: ", errors.substr(0, std::min(errors.find('\n'), longest))));
}

} // namespace

Result<GltfDocument> parseGltf(const ModelSource& source) {
    const std::string_view file = asText(source.content);
    if (file.size() > UINT_MAX) {
        return overLimit("the limit for a glTF file is 4 GiB");
    }
    const Result<std::string_view> text =
        isBinary(file) ? jsonChunkOf(file) : textIn(source.content);
    TALUS_TRY(text);
    TALUS_TRY(checkNesting(*text, Syntax::Json, source.options.limits));
    const Json root = Json::parse(text->data(), text->data() + text->size(), nullptr, false);
    TALUS_TRY(checkJson(root));
    TALUS_TRY(checkBuffers(root, source.options.limits));
    TALUS_TRY(checkImageViews(root));
    for (const Json& extension : member(root, "extensionsUsed")) {
        if (const std::string name = textOf(extension); !isHonoured(name)) {
            source.warn("the glTF extension " + inQuotes(name) +
                        " is not supported, and is left out");
        }
    }

    GltfDocument document;
    if (const Json& json = member(member(member(root, "asset"), "extras"), "talus");
        !json.is_null()) {
        Result<Tag> tag = parseTag(json.dump(), source.options.limits);
        TALUS_TRY(tag);
        document.tag = *std::move(tag);
    }
    TALUS_TRY(loadWithBuffers(document.model, source, root));
    return document;
}

std::string pathOfUri(const ModelSource& source, std::string_view uri) {
    std::string name;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        unsigned char letter = 0;
        const bool isEscape =
            uri[at] == '%' && at + 2 < uri.size() &&
            std::from_chars(&uri[at + 1], &uri[at + 2] + 1, letter, 16).ptr == &uri[at + 2] + 1;
        name += isEscape ? static_cast<char>(letter) : uri[at];
        at += isEscape ? 2 : 0;
    }
    return pathNamedIn(source.path, asUtf8(name), source.options);
}

} // namespace talus::io
