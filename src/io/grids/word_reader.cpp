#include "io/grids/word_reader.h"

namespace talus::io {
namespace {

/// The lowest double, written in full, has some 330 letters.
constexpr std::size_t longestWord = 1024;

bool partsWords(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

bool startsAsUtf16(std::string_view text) {
    return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
}

} // namespace

std::string WordReader::plainStart(std::string_view start) {
    if (!startsAsUtf16(start)) {
        return std::string(withoutByteOrderMark(start));
    }
    std::string plain(start.substr(2));
    std::erase(plain, '\0');
    return plain;
}

Result<bool> WordReader::refill() {
    const bool isStart = cursor_.offset() == 0;
    const Result<std::span<const std::byte>> bytes = cursor_.readSome();
    TALUS_TRY(bytes);
    const std::string_view more = asText(*bytes);
    text_.erase(0, std::exchange(at_, 0));
    if (isStart) {
        isUtf16_ = startsAsUtf16(more);
        text_ = plainStart(more);
    } else {
        text_ += more;
    }
    if (isUtf16_) {
        std::erase(text_, '\0');
    }
    return !more.empty();
}

void WordReader::skipBlanks() {
    for (; at_ < text_.size() && partsWords(text_[at_]); ++at_) {
        const char blank = text_[at_];
        line_ += blank == '\r' || (blank == '\n' && !afterReturn_) ? 1 : 0;
        afterReturn_ = blank == '\r';
    }
}

Result<> WordReader::advance() {
    for (skipBlanks(); text_.size() - at_ <= longestWord; skipBlanks()) {
        const Result<bool> more = refill();
        TALUS_TRY(more);
        if (!*more) {
            break;
        }
    }
    const std::string_view ahead = std::string_view(text_).substr(at_, longestWord);
    std::size_t length = 0;
    while (length < ahead.size() && !partsWords(ahead[length])) {
        ++length;
    }
    word_ = ahead.substr(0, length);
    at_ += length;
    afterReturn_ = false;
    lineOfWord_ = length > 0 ? line_ : lineOfWord_;
    if (length == longestWord) {
        return atLine("there is no space or line end in ", longestWord, " letters");
    }
    return {};
}

} // namespace talus::io
