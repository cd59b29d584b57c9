#include "reading/scan.hpp"

#include <cstring>
#include <vector>

namespace qk {
namespace {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "digits are read eight at a time");

constexpr std::uint64_t kEachByte = 0x0101010101010101;
constexpr char kAnyString = '\x01', kAnyWord = '\x02';
constexpr std::uint64_t kLargest = INT32_MAX;

bool is_digit(char c) { return static_cast<unsigned char>(c - '0') < 10; }

// Only ASCII, which std::isalnum would not keep to in every locale.
bool is_in_word(char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

// The value of eight digits, each less '0', with the first in the lowest byte.
inline std::uint64_t value_of(std::uint64_t digits) {
    digits = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FF;
    digits = (digits * 100 + (digits >> 16)) & 0x0000FFFF0000FFFF;
    return (digits * 10000 + (digits >> 32)) & 0xFFFFFFFF;
}

// Reads the number at `at`, which has kScanMargin bytes after it, and moves past it. Up to seven
// digits take no branch on how many they are, which in a list of boards cannot be predicted.
inline bool read_number(const char*& at, std::int32_t& number) {
    std::uint64_t word;
    std::memcpy(&word, at, sizeof word);
    word ^= '0' * kEachByte;
    if (const std::uint64_t others = ((word + 0x76 * kEachByte) | word) & (0x80 * kEachByte)) {
        const int digits = __builtin_ctzll(others) / 8;
        if (digits == 0) return false;
        number = static_cast<std::int32_t>(value_of(word << (64 - 8 * digits)));
        at += digits;
        return true;
    }
    word = value_of(word);
    at += 8;
    for (int more = 0; more < 2 && is_digit(*at); ++more) word = word * 10 + (*at++ - '0');
    number = static_cast<std::int32_t>(word);
    return !is_digit(*at) && word <= kLargest;
}

const char* past_blanks(const char* at, const char* limit) {
    while (at < limit && (*at == ' ' || *at == '\t')) ++at;
    return at;
}

// One line of scan_lines. Returns its end, or null.
inline const char* read_line(const char* at, const char* limit, std::string_view skeleton,
                             std::int32_t* numbers) {
    for (const char expected : skeleton) {
        while (at < limit && *at == ' ') ++at;
        if (at >= limit) return nullptr;
        if (expected == '0') {
            if (!read_number(at, *numbers++)) return nullptr;
        } else if (expected == kAnyString) {
            int numbers_in_it = 0;
            for (; at < limit && *at != '"' && *at != '\\' && *at != '\n'; ++at) {
                numbers_in_it += is_digit(at[0]) && !is_digit(at[1]);
            }
            if (numbers_in_it > 3) return nullptr;  // It may hold a board.
        } else if (expected == kAnyWord) {
            if (!is_in_word(*at)) return nullptr;
            while (at < limit && is_in_word(*at)) ++at;
        } else if (*at++ != expected) {
            return nullptr;
        }
    }
    while (at < limit && *at == ' ') ++at;
    return *at == '\n' ? at + 1 : nullptr;
}

}  // namespace

Scanned scan_run(std::string_view text, std::int32_t* out, std::size_t room) {
    if (text.size() <= kScanMargin) return {0, 0};
    const char* const limit = text.data() + text.size() - kScanMargin;
    const char* start = text.data();
    std::size_t count = 0;
    for (; start < limit && count < room; ++count) {
        const char* at = start;
        if (!read_number(at, out[count])) break;
        if (*at == ' ' && is_digit(at[1])) {
            ++at;
        } else {
            at = past_blanks(at, limit);
            if (*at == ',' || *at == ';') at = past_blanks(at + 1, limit);
            if (!is_digit(*at)) break;
        }
        start = at;
    }
    return {count, static_cast<std::size_t>(start - text.data())};
}

Scanned scan_lines(std::string_view text, std::string_view skeleton, std::size_t skip,
                   std::size_t width, std::int32_t* out, std::size_t room) {
    if (text.size() <= kScanMargin) return {0, 0};
    const char* const limit = text.data() + text.size() - kScanMargin;
    const char* start = text.data();
    std::vector<std::int32_t> numbers(skeleton.size());
    std::size_t count = 0;
    for (; start < limit && width <= room - count; count += width) {
        const char* const end = read_line(start, limit, skeleton, numbers.data());
        if (!end) break;
        std::memcpy(out + count, numbers.data() + skip, width * sizeof *out);
        start = end;
    }
    return {count, static_cast<std::size_t>(start - text.data())};
}

}  // namespace qk
