// The set of solutions that a file has shown, kept as one entry for each symmetry class.
//
// A board's key is the XOR of a code for each of its queens. Up to size 25 the code is the column,
// shifted to the row's five bits, so the key is the board itself; above that it is a 128-bit hash.
// A class is stored under the least key of its images. The symmetry that turns a board into that
// least image tells which member of the class the board is.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace qk {

class SolutionSet {
  public:
    // Bit s of `symmetries` is set if the problem has the symmetry with code s (symmetry.py).
    SolutionSet(std::size_t size, unsigned symmetries);

    // Adds each board that is marked in `valid`; they stand `step` lines apart. `earlier` gets
    // the line on which a board stood before, or 0. Returns how many did.
    std::size_t add(const std::int32_t* columns, const std::uint8_t* valid, std::size_t boards,
                    std::uint64_t line, std::uint32_t* earlier, std::uint64_t step);

    // The same for one long board, whose rows come in several calls of `fold`.
    template <typename Column>
    void fold(const Column* columns, std::size_t rows);
    std::uint32_t add_folded(std::uint64_t line);

    // Copies to `out` the boards that were never added, and returns how many.
    std::size_t absent(const std::int32_t* columns, std::size_t boards, std::int32_t* out) const;

    // The table as bytes, and back, which is all the state that `absent` needs. `restore` returns
    // false if the bytes cannot be a table.
    std::string_view saved() const {
        return {reinterpret_cast<const char*>(entries_.data()), bytes()};
    }
    bool restore(std::string_view saved);

    std::size_t size() const { return size_; }
    std::size_t classes() const { return classes_; }
    std::size_t bytes() const { return entries_.size() * sizeof(Entry); }
    // Pairs of boards that are each other's image in a mirror: left to right, then top to bottom.
    // Those with a queen in the middle of the first line are counted apart, as the last two.
    std::array<std::size_t, 4> mirrored() const { return mirrored_; }

  private:
    struct Key {
        std::uint64_t high, low;
        bool operator==(const Key& other) const { return high == other.high && low == other.low; }
    };
    using Images = std::array<Key, 8>;
    struct Entry {
        Key key;
        std::array<std::uint32_t, 8> lines;  // Where each member first stood, or 0.
    };
    struct Member {
        Key key;
        std::uint64_t hash;
        unsigned matches;  // The symmetries that turn the board into the class's least image.
    };

    Images codes(std::uint64_t row, std::uint64_t column) const;
    Images images(const std::int32_t* columns) const;
    Member member(const Images& images) const;
    std::size_t place(const Key& key, std::uint64_t hash) const;
    std::uint32_t insert(const Member& member, std::uint64_t line, const std::int32_t* columns);
    void grow();

    std::size_t size_;
    unsigned symmetries_;
    std::vector<Images> table_;  // The codes of every square of a small board.
    std::vector<Entry> entries_;
    std::size_t classes_ = 0;
    std::array<std::size_t, 4> mirrored_{};
    Images folded_{};
    std::size_t folded_rows_ = 0;
};

}  // namespace qk
