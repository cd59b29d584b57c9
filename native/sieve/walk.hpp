// Counting by colour halves with a sieve. queenkit/engines/halves/sieve.py has the method.
//
// From the top down: walk.isa.cpp multiplies the counts of the two colours (colour.hpp). A colour
// lists its even rows (listed_quarter.hpp), and adds its odd rows in one of two ways:
//   sieve.hpp     sifts the listings (survivors.hpp), and joins (join.hpp) the bit-sliced rest
//                 (planes.hpp) with the last four queens (endings.hpp), into a table (table.hpp)
//   families.hpp  completes each listed placement by a search (lane_search.hpp)
#pragma once

#include <cstdint>
#include <vector>

#include "common/dispatch.hpp"
#include "common/stop.hpp"

namespace qk {

constexpr int kLargestSieve = 32;

// One way to share out the columns. The first colour takes `columns`. Those of them with the given
// parity have their queens in even rows.
struct Step {
    std::uint32_t columns, parity, rank, weight;
};

// A set of even rows, or of odd rows, that the first colour may take. Bit i is row 2i or 2i + 1.
struct RowShare {
    std::uint32_t rows, rank, copies;
};

struct Walk {
    int size;
    std::vector<std::uint32_t> allowed;  // A mask of columns for each row.
    bool shifts;                         // Only a plain board may be shifted.
    // Counts by another route, to recheck the sieve: the lane search fills the tables, and plain
    // loops do the listing and the products.
    bool is_recheck;
    std::vector<Step> steps;
    std::vector<RowShare> even_rows, odd_rows;
};

QK_DECLARE_PER_ISA(unsigned __int128 count_walk(const Walk& walk, Stop stop))

}  // namespace qk
