// Counting by colour halves: see queenkit/engines/halves for the method and the weights.
#pragma once

#include <cstdint>
#include <vector>

#include "common/dispatch.hpp"
#include "halves/quarter.hpp"

namespace qk {

// A set of a quarter's rows or columns, and what the symmetry weights need to know of it.
struct Share {
    std::uint32_t set, rank, copies;
};

// The rows and columns are those that the black queens take. The white queens get the rest.
struct Tile {
    int size;
    std::vector<std::uint32_t> allowed;
    std::vector<Share> even_columns, odd_columns, even_rows, odd_rows;
    std::vector<std::uint32_t> column_weights;  // even_columns x odd_columns
    std::size_t placement_limit;                // for each list in the even rows
};

QK_DECLARE_PER_ISA(Wide count_tile(const Tile& tile, Stop stop))

}  // namespace qk
