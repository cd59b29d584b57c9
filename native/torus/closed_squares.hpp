// A node of the endgame: which squares are closed on each of its shortest lines.
//
// A line has one byte in each of two planes, so that a vector covers many lines. Its 16 bits are:
// one for each of up to 12 squares, set once the square is closed, and one that says that the line
// has its queen. Placing a queen is then an OR. Her own square stays open, which records her.
#pragma once

#include <algorithm>

#include "common/bit_counts.hpp"

namespace qk::QK_ISA {

// This covers nearly all the lines of an endgame. It is no multiple of 64, so a strip has at most
// 32 bytes even with AVX-512.
constexpr int kTrackedLines = 96;
constexpr int kStripLines = std::min(kVectorBytes, 32), kStrips = kTrackedLines / kStripLines;
using Strip = std::uint8_t __attribute__((vector_size(kStripLines)));
using StripPairs = std::uint16_t __attribute__((vector_size(kStripLines)));

constexpr int kLongestLine = 12;
constexpr unsigned kSquareBits = (1 << kLongestLine) - 1, kFilledBit = 1 << 15;

union Closed {
    Strip strips[2 * kStrips];
    std::uint8_t bytes[2 * kTrackedLines];

    unsigned of_line(std::size_t line) const {
        return bytes[line] | bytes[kTrackedLines + line] << 8;
    }

    void add(unsigned line, unsigned bits) {
        bytes[line] |= bits;
        bytes[kTrackedLines + line] |= bits >> 8;
    }
};

// For each line, 16 times its open squares, or 224 or 240 if it has its queen.
inline Strip sixteenfold_sizes(Strip low, Strip high) {
    constexpr std::uint8_t kNoQueen = 160;
#if defined(__AVX2__)
    // A shuffle looks up the low half of each byte, but gives 0 where the byte's top bit is set.
    const auto look_up = [](Strip nibbles, std::uint8_t bonus) {
        constexpr long long kLow = 0x3020201020101000, kHigh = 0x4030302030202010;
        const Strip table = (Strip)_mm256_set_epi64x(kHigh, kLow, kHigh, kLow) + bonus;
        return (Strip)_mm256_shuffle_epi8((__m256i)table, (__m256i)nibbles);
    };
    const Strip closed = look_up(low & 15, 0) + look_up((Strip)((StripPairs)low >> 4) & 15, 0) +
                         look_up(high, kNoQueen);
#else
    const auto sixteenfold = [](Strip bits) { return (Strip)((StripPairs)byte_counts(bits) << 4); };
    const Strip closed = sixteenfold(low) + ((sixteenfold(high) + kNoQueen) & (Strip)(high < 128));
#endif
    return std::uint8_t(kNoQueen + 16 * kLongestLine) - closed;
}

inline Strip smaller(Strip a, Strip b) { return a < b ? a : b; }

// The least byte, and from bit 16, which of the 8 pairs of its 16 bytes has it.
inline std::uint32_t least_of(Strip keys) {
#if defined(__AVX2__)
    __m128i least = _mm_min_epu8(_mm256_castsi256_si128((__m256i)keys),
                                 _mm256_extracti128_si256((__m256i)keys, 1));
    least = _mm_min_epu8(least, _mm_srli_epi16(least, 8));
    return _mm_cvtsi128_si32(_mm_minpos_epu16(least));
#else
    using Shorts = std::int16_t __attribute__((vector_size(16)));
    const auto lesser = [](Shorts a, Shorts b) { return a < b ? a : b; };
    Shorts pairs = (Shorts)smaller(keys, (Strip)((StripPairs)keys >> 8));
    pairs = pairs << 3 | Shorts{0, 1, 2, 3, 4, 5, 6, 7};
    pairs = lesser(pairs, (Shorts)U64s{((U64s)pairs)[1]});
    pairs = lesser(pairs, (Shorts)((U64s)pairs >> 32));
    pairs = lesser(pairs, (Shorts)((U64s)pairs >> 16));
    return pairs[0] >> 3 | (pairs[0] & 7) << 16;
#endif
}

}  // namespace qk::QK_ISA
