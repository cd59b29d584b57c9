// A bitset of a grid's lines. The processor cannot predict which word holds a given line, so these
// functions visit every word instead of branching.
#pragma once

#include <cstdint>

namespace qk::QK_ISA {

template <int kWords>
struct LineSet {
    std::uint64_t words[kWords];

    // Bit i of `lines` is line `first + i`. All of them must fall in one word.
    void add(unsigned first, std::uint64_t lines) { words[first / 64] |= lines << first % 64; }

    void remove(unsigned line) {
        for (unsigned word = 0; word < kWords; ++word) {
            words[word] &= ~(std::uint64_t{line / 64 == word} << line % 64);
        }
    }

    LineSet& keep_only(const LineSet& kept) {
        for (int word = 0; word < kWords; ++word) words[word] &= kept.words[word];
        return *this;
    }

    bool any() const {
        std::uint64_t all = 0;
        for (const std::uint64_t word : words) all |= word;
        return all != 0;
    }

    int size() const {
        int lines = 0;
        for (const std::uint64_t word : words) lines += __builtin_popcountll(word);
        return lines;
    }

    unsigned first() const {
        unsigned line = 0;
        for (int word = kWords - 1; word >= 0; --word) {
            const unsigned here = 64 * word + __builtin_ctzll(words[word] | std::uint64_t{1} << 63);
            line ^= (line ^ here) & -unsigned(word == kWords - 1 || words[word] != 0);
        }
        return line;
    }
};

}  // namespace qk::QK_ISA
