#include "io/models/gltf_accessors.h"

#include <algorithm>
#include <cstring>

namespace talus::io {
namespace {

/// Where elements lie in a buffer view, and how they are stored.
struct Run {
    int view = 0;
    std::size_t offset = 0;
    std::size_t count = 0;
    std::size_t width = 1;
    int componentType = 0;
    bool normalized = false;
};

template <class Stored>
Result<std::vector<double>> readAs(const tinygltf::Model& model, const Run& run) {
    const Result<std::span<const std::byte>> bytes = bytesOfView(model, run.view);
    TALUS_TRY(bytes);
    const std::size_t size = run.width * sizeof(Stored);
    const std::size_t stride = std::max(model.bufferViews[run.view].byteStride, size);
    const std::size_t room = bytes->size() - std::min(run.offset, bytes->size());
    if (run.count > (room < size ? 0 : (room - size) / stride + 1)) {
        return damaged("an accessor reaches past the end of buffer view ", run.view);
    }

    std::vector<double> numbers;
    numbers.reserve(run.count * run.width);
    const bool isScaled = run.normalized && std::is_integral_v<Stored>;
    constexpr double largest = std::numeric_limits<Stored>::max();
    for (std::size_t element = 0; element < run.count; ++element) {
        for (std::size_t part = 0; part < run.width; ++part) {
            Stored stored{};
            std::memcpy(&stored, &(*bytes)[run.offset + element * stride + part * sizeof stored],
                        sizeof stored);
            numbers.push_back(isScaled ? std::max(stored / largest, -1.0) : stored);
        }
    }
    return numbers;
}

Result<std::vector<double>> read(const tinygltf::Model& model, const Run& run) {
    switch (run.componentType) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return readAs<std::int8_t>(model, run);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return readAs<std::uint8_t>(model, run);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return readAs<std::int16_t>(model, run);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return readAs<std::uint16_t>(model, run);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return readAs<std::uint32_t>(model, run);
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return readAs<float>(model, run);
    default: return damaged("an accessor has the unknown component type ", run.componentType);
    }
}

/// An accessor with no view is all zeros, and no file's length bounds their number.
Result<std::vector<double>> zeros(const Run& run) {
    constexpr std::size_t most = std::size_t{1} << 24U;
    if (run.count > most) {
        return overLimit("an accessor with no buffer view holds at most ", most, " elements");
    }
    return std::vector<double>(run.count * run.width);
}

/// Replaces some elements of `dense`, which `numbers` were read from.
Result<> applySparse(const tinygltf::Model& model, const tinygltf::Accessor& accessor,
                     const Run& dense, std::vector<double>& numbers) {
    const auto& sparse = accessor.sparse;
    const auto count = static_cast<std::size_t>(sparse.count);
    const Result<std::vector<double>> places =
        read(model, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                     count, 1, sparse.indices.componentType});
    const Result<std::vector<double>> values =
        read(model, {sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset),
                     count, dense.width, dense.componentType, dense.normalized});
    if (!places || !values) {
        return (places ? values : places).error();
    }
    for (std::size_t i = 0; i < count; ++i) {
        const double place = (*places)[i];
        if (!(place >= 0 && place < static_cast<double>(dense.count))) {
            return damaged("sparse index ", place, " is out of range: the accessor has ",
                           dense.count, " elements");
        }
        std::copy_n(&(*values)[i * dense.width], dense.width,
                    &numbers[static_cast<std::size_t>(place) * dense.width]);
    }
    return {};
}

} // namespace

Result<std::span<const std::byte>> bytesOfView(const tinygltf::Model& model, int view) {
    TALUS_TRY(checkIndex(model.bufferViews, view, "buffer view"));
    const tinygltf::BufferView& range = model.bufferViews[view];
    TALUS_TRY(checkIndex(model.buffers, range.buffer, "buffer"));
    const std::span<const std::byte> buffer =
        std::as_bytes(std::span(model.buffers[range.buffer].data));
    if (range.byteOffset > buffer.size() || range.byteLength > buffer.size() - range.byteOffset) {
        return damaged("buffer view ", view, " reaches past the end of its buffer");
    }
    return buffer.subspan(range.byteOffset, range.byteLength);
}

Result<std::vector<double>> readAccessor(const tinygltf::Model& model, int accessor,
                                         std::size_t width) {
    TALUS_TRY(checkIndex(model.accessors, accessor, "accessor"));
    const tinygltf::Accessor& stored = model.accessors[accessor];
    if (tinygltf::GetNumComponentsInType(stored.type) != static_cast<int>(width)) {
        return damaged("accessor ", accessor, " must have ", width, " numbers in each element");
    }
    const Run run{stored.bufferView,    stored.byteOffset, stored.count, width,
                  stored.componentType, stored.normalized};
    Result<std::vector<double>> numbers = run.view == -1 ? zeros(run) : read(model, run);
    if (numbers && stored.sparse.isSparse) {
        TALUS_TRY(applySparse(model, stored, run, *numbers));
    }
    return numbers;
}

} // namespace talus::io
