// Boards as text: see queenkit/formats/writing/text.py.
#pragma once

#include <cstddef>
#include <cstdint>

namespace qk {

// How one queen is written: `2`, `b4`, `1Q2` or `. Q . .`.
enum class Cell { kNumber, kSquare, kRank, kGridRow };

// Up to eight characters.
struct Affix {
    std::uint64_t word;
    std::size_t length;
};

struct Style {
    Cell cell;
    std::uint64_t size;  // Of the whole board.
    unsigned base;       // Of kNumber.
    Affix open, separator, close;
    int isa;
};

// Room that a kernel may scribble on past the end of its text.
constexpr std::size_t kSlackBytes = 16;

// An upper bound on the length of one cell, without its separator.
std::size_t cell_bytes(Cell cell, std::uint64_t size, std::size_t column_bytes);

// Writes each of `groups` runs of `rows` columns as open, cells between separators, close. Rows
// are numbered from `first_row`, and squares are sorted by file. Returns the end of the text, or
// null if a column is off the board and the cell cannot show that.
template <typename Column>
char* write_boards(char* out, const Style& style, const Column* columns, std::size_t groups,
                   std::size_t rows, std::uint64_t first_row);

}  // namespace qk
