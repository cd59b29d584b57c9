// A grid prepared for the search with bitsets.
//
// The domain of a line is a bitset with one bit for each square that is open at the start. The
// bitsets are stored byte by byte: a plane holds the same byte of a group of 64 lines. A vector
// thus covers many lines, and forward checking for a queen is one AND of all the domains with that
// square's entry in `unattacked`.
#pragma once

#include <optional>

#include "exact/grid.hpp"

namespace qk {

constexpr int kGroupLines = 64;  // A set of lines then takes one word for each group.
constexpr int kMaxGroups = 8;
constexpr int kMaxPlanes = 8;

// One byte of each line in a group. A state is `groups * planes` of these, group by group.
struct alignas(kGroupLines) Plane {
    std::uint8_t bytes[kGroupLines];
};

struct Table {
    struct Square {
        int row, column;
    };

    int groups, planes;
    std::vector<Square> squares;
    // The square that each bit of each line stands for.
    std::vector<std::uint16_t> square_at;
    // The domains at the root. The unused lines of the last group each have one bit that is never
    // cleared, so that they never look like a dead end.
    std::vector<Plane> start;
    // For each square, a state in which only the squares that it attacks are cleared.
    std::vector<Plane> unattacked;
    // For each square, the set of the lines through it.
    std::vector<std::uint64_t> own_lines;
};

// Returns nothing if the table would be too large to repay the time that it takes to build.
std::optional<Table> make_table(const Grid& grid, const std::vector<std::int32_t>& domain_sizes);

}  // namespace qk
