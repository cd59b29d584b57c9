// The search for grids of any size. It stores only the domain size of each line, which is the
// number of its open squares. Forward checking updates those sizes when a queen is placed or
// lifted, so a node costs time in proportion to the rows that are still free.
#pragma once

#include "exact/grid.hpp"
#include "exact/walk.hpp"

namespace qk {

// The domain size of each line: the free rows, the free columns and, on a torus, the diagonals.
std::vector<std::int32_t> count_open_squares(const Grid& grid);

void walk_domain_sizes(const Grid& grid, const std::vector<std::int32_t>& domain_sizes,
                       Slice& slice);

}  // namespace qk
