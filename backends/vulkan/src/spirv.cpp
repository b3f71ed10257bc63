// After the SPIR-V specification, 2.3: "Physical Layout of a SPIR-V Module and Instruction".

#include "spirv.h"

#include <algorithm>
#include <string_view>

namespace talus::vulkan {
namespace {

constexpr std::uint32_t magicNumber = 0x07230203;
constexpr std::size_t headerWords = 5;
constexpr std::uint32_t opName = 5;
constexpr std::uint32_t opDecorate = 71;
constexpr std::uint32_t descriptorSetDecoration = 34;

/// Calls visit(opcode, operands). False if an instruction is empty or runs past the end.
template <class Word, class Visit>
bool forEachInstruction(std::span<Word> code, const Visit& visit) {
    for (std::size_t at = headerWords; at < code.size();) {
        const std::size_t words = code[at] >> 16U;
        if (words == 0 || words > code.size() - at)
            return false;
        visit(code[at] & 0xFFFFU, code.subspan(at + 1, words - 1));
        at += words;
    }
    return true;
}

bool givesSet(std::uint32_t opcode, Spirv operands) {
    return opcode == opDecorate && operands.size() == 3 && operands[1] == descriptorSetDecoration;
}

/// A string's first byte is the lowest of its first word.
bool spells(Spirv words, std::string_view text) {
    if (words.size() != text.size() / 4 + 1)
        return false;
    for (std::size_t index = 0; index <= text.size(); ++index) {
        const auto letter = static_cast<char>(words[index / 4] >> (index % 4 * 8) & 0xFFU);
        if (letter != (index < text.size() ? text[index] : '\0'))
            return false;
    }
    return true;
}

} // namespace

bool isSpirv(Spirv code) {
    return code.size() > headerWords && code[0] == magicNumber &&
           forEachInstruction(code, [](std::uint32_t, Spirv) {});
}

std::vector<std::uint32_t> withSetsFrom(std::uint32_t first, Spirv code) {
    std::vector<std::uint32_t> moved(code.begin(), code.end());
    forEachInstruction(std::span(moved), [&](std::uint32_t opcode, std::span<std::uint32_t> words) {
        if (givesSet(opcode, words))
            words[2] += first;
    });
    return moved;
}

std::optional<std::uint32_t> talusSetOf(Spirv code) {
    std::optional<std::uint32_t> tables;
    std::optional<std::uint32_t> set;
    // Names come before decorations.
    forEachInstruction(code, [&](std::uint32_t opcode, Spirv operands) {
        if (opcode == opName && !operands.empty() && spells(operands.subspan(1), "talusTables"))
            tables = operands[0];
        else if (givesSet(opcode, operands) && operands[0] == tables)
            set = operands[2];
    });
    return set;
}

} // namespace talus::vulkan
