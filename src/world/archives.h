#pragma once

// Values as bytes. A struct is its fields, which one function, fields(archive, value), lists for
// writing and for reading alike.

#include "base/errors.h"
#include "world/world_file.h"

#include <bit>
#include <cstring>

namespace talus {

static_assert(std::endian::native == std::endian::little, "numbers are stored as they lie");

struct Assets;

class ByteWriter {
public:
    static constexpr bool reads = false;

    Bytes bytes;
    Assets* assets = nullptr; ///< Gains those that are written for the first time.

    template <class... Values>
    void operator()(const Values&... values) {
        (write(values), ...);
    }

    void raw(std::span<const std::byte> more) {
        bytes.insert(bytes.end(), more.begin(), more.end());
    }

    /// One byte, from 0 to `last`.
    template <class Enum>
    void choice(Enum value, Enum /*last*/) {
        write(static_cast<std::uint8_t>(value));
    }

private:
    template <class T>
    void write(const T& value) {
        if constexpr (std::is_arithmetic_v<T>)
            raw(std::as_bytes(std::span(&value, 1)));
        else
            fields(*this, const_cast<T&>(value)); // Which only reads it, for a writer.
    }

    template <class T>
    void write(const std::optional<T>& value) {
        write(value.has_value());
        if (value)
            write(*value);
    }

    template <class T>
    void write(const std::vector<T>& values) {
        write(static_cast<std::uint32_t>(values.size()));
        for (const T& value : values)
            write(value);
    }

    void write(const std::string& text) {
        write(static_cast<std::uint32_t>(text.size()));
        raw(std::as_bytes(std::span(text)));
    }
};

/// After its first failure it reads nothing more, and leaves values as they are.
class ByteReader {
public:
    static constexpr bool reads = true;

    explicit ByteReader(std::span<const std::byte> bytes, const Assets* known = nullptr)
        : assets(known), unread_(bytes) {}

    const Assets* assets;

    template <class... Values>
    void operator()(Values&... values) {
        (read(values), ...);
    }

    /// Empty after a failure.
    std::span<const std::byte> raw(std::size_t count) {
        check(count <= unread_.size(), "it ends too soon");
        return ok() ? std::exchange(unread_, unread_.subspan(count)).first(count)
                    : std::span<const std::byte>();
    }

    template <class Enum>
    void choice(Enum& value, Enum last) {
        std::uint8_t number = 0;
        read(number);
        if (check(number <= static_cast<std::uint8_t>(last), "it has a choice that is none"))
            value = static_cast<Enum>(number);
    }

    /// Returns whether all is still well.
    bool check(bool holds, const char* otherwise) {
        if (!holds && ok())
            fault_ = otherwise;
        return ok();
    }
    bool ok() const { return fault_ == nullptr; }

    /// It is a fault too if bytes are left.
    Result<> finish() {
        return check(unread_.empty(), "it goes on past its end") ? Result<>() : damaged(fault_);
    }

private:
    template <class T>
    void read(T& value) {
        if constexpr (std::is_same_v<T, bool>)
            choice(value, true);
        else if constexpr (!std::is_arithmetic_v<T>)
            fields(*this, value);
        else if (const std::span<const std::byte> stored = raw(sizeof value); ok())
            std::memcpy(&value, stored.data(), sizeof value);
    }

    template <class T>
    void read(std::optional<T>& value) {
        bool isThere = false;
        read(isThere);
        value.reset();
        if (isThere)
            read(value.emplace(T{}));
    }

    template <class T>
    void read(std::vector<T>& values) {
        // One by one, so that a wild count takes no more memory than the bytes call for.
        values.clear();
        for (std::uint32_t count = readCount(); count > 0 && ok(); --count)
            read(values.emplace_back());
    }

    void read(std::string& text) {
        const std::span<const std::byte> stored = raw(readCount());
        text.assign(reinterpret_cast<const char*>(stored.data()), stored.size());
    }

    std::uint32_t readCount() {
        std::uint32_t count = 0;
        read(count);
        return count;
    }

    std::span<const std::byte> unread_;
    const char* fault_ = nullptr;
};

template <int N, class T, glm::qualifier Q>
void fields(auto& archive, glm::vec<N, T, Q>& vector) {
    for (int i = 0; i < N; ++i)
        archive(vector[i]);
}

template <class T, std::size_t N>
void fields(auto& archive, std::array<T, N>& values) {
    for (T& value : values)
        archive(value);
}

template <class First, class Second>
void fields(auto& archive, std::pair<First, Second>& pair) {
    archive(pair.first, pair.second);
}

} // namespace talus
