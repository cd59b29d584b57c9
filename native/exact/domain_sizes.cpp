#include "exact/domain_sizes.hpp"

#include <algorithm>

namespace qk {
namespace {

class DomainSizeState {
  public:
    DomainSizeState(const Grid& grid, const std::vector<std::int32_t>& domain_sizes)
        : grid_(grid),
          free_(grid.free()),
          domain_sizes_(domain_sizes),
          closed_(grid.closed),
          taken_(free_),
          lines_(free_ + 1) {
        for (int place = 0; place < free_; ++place) rows_.push_back(place);
        columns_ = rows_;
        start_of_.resize(grid.lines());
        for (std::size_t wrapped = 0; wrapped < grid.wrapped_lines.size(); ++wrapped) {
            const int line = grid.wrapped_lines[wrapped];
            if (line >= 0) start_of_[line] = wrapped % grid.size;
        }
    }

    int start() { return choose_line(); }

    int descend(std::size_t level, int branch) {
        while (queens_.size() > level) lift();
        const int line = lines_[level];
        for (const int other : line < free_ ? columns_ : rows_) {
            const Square square = line < free_ ? Square{line, other} : crossing(other, line);
            if (is_free(square.column) && open(square.row, square.column) && branch-- == 0) {
                place(square);
                break;
            }
        }
        return choose_line();
    }

    // The work that a node counts for, in the units of `Slice::budget`.
    std::int64_t cost() const { return 2 + rows_.size() / 4; }

    void write(std::int32_t* board) const {
        std::copy(grid_.given.begin(), grid_.given.end(), board);
        for (const auto [row, column] : queens_) board[grid_.rows[row]] = grid_.columns[column];
    }

  private:
    struct Square {
        int row, column;
    };

    bool open(int row, int column) const { return grid_.open(row, column, closed_.data()); }
    bool is_free(int column) const { return column >= 0 && !taken_[column]; }

    // Where a row meets a column or a wrapped diagonal. The column is -1 if a given queen has it.
    Square crossing(int row, int line) const {
        if (line < 2 * free_) return {row, line - free_};
        const std::int64_t size = grid_.size, slope = line < 3 * free_ ? 1 : -1;
        const std::int64_t column = (start_of_[line] + slope * grid_.rows[row] + size) % size;
        return {row, grid_.column_index[column]};
    }

    // Chooses the line with the minimum remaining values, and returns its domain size.
    int choose_line() {
        if (rows_.empty()) return kSolved;
        int best = rows_[0];
        for (const int row : rows_) best = domain_sizes_[row] < domain_sizes_[best] ? row : best;
        for (const int column : columns_) {
            best = domain_sizes_[free_ + column] < domain_sizes_[best] ? free_ + column : best;
        }
        for (int line = 2 * free_; line < grid_.lines(); ++line)
            best = domain_sizes_[line] < domain_sizes_[best] ? line : best;
        lines_[queens_.size()] = best;
        return domain_sizes_[best];
    }

    void place(Square queen) {
        queens_.push_back(queen);
        rows_.erase(std::lower_bound(rows_.begin(), rows_.end(), queen.row));
        columns_.erase(std::lower_bound(columns_.begin(), columns_.end(), queen.column));
        taken_[queen.column] = true;
        adjust_row_and_column(queen, -1);
        for (const int slope : {1, -1}) {
            adjust_along_diagonal(queen, slope, -1);
            close_diagonal(queen, slope, 1);
        }
    }

    // Takes back the last queen by undoing each step of `place` in reverse order.
    void lift() {
        const Square queen = queens_.back();
        for (const int slope : {-1, 1}) {
            close_diagonal(queen, slope, -1);
            adjust_along_diagonal(queen, slope, 1);
        }
        adjust_row_and_column(queen, 1);
        taken_[queen.column] = false;
        columns_.insert(std::lower_bound(columns_.begin(), columns_.end(), queen.column),
                        queen.column);
        rows_.insert(std::lower_bound(rows_.begin(), rows_.end(), queen.row), queen.row);
        queens_.pop_back();
    }

    void adjust_row_and_column(Square queen, int change) {
        if (grid_.toroidal) {
            for (const int row : rows_) adjust_if_open({row, queen.column}, change);
            for (const int column : columns_) adjust_if_open({queen.row, column}, change);
            // A diagonal with a queen must never be the shortest line.
            adjust_if_open(queen, -change * 2 * free_);
            return;
        }
        for (const int row : rows_) domain_sizes_[row] += change * open(row, queen.column);
        for (const int column : columns_) {
            domain_sizes_[free_ + column] += change * open(queen.row, column);
        }
    }

    void adjust_if_open(Square square, int change) {
        if (!open(square.row, square.column)) return;
        for (const int line : grid_.lines_of(square.row, square.column))
            domain_sizes_[line] += change;
    }

    void adjust_along_diagonal(Square queen, int slope, int change) {
        const std::int64_t size = grid_.size;
        const std::int64_t start =
            std::int64_t{grid_.columns[queen.column]} - slope * grid_.rows[queen.row];
        for (const int row : rows_) {
            std::int64_t crossing = start + slope * grid_.rows[row];
            if (crossing < 0 || crossing >= size) {
                if (!grid_.toroidal) continue;
                crossing += crossing < 0 ? size : -size;
            }
            const int column = grid_.column_index[crossing];
            if (column < 0) continue;
            if (grid_.toroidal) {
                if (!taken_[column]) adjust_if_open({row, column}, change);
                continue;
            }
            const int amount = change * !taken_[column] * open(row, column);
            domain_sizes_[row] += amount;
            domain_sizes_[free_ + column] += amount;
        }
    }

    // A diagonal of the torus consists of two flat diagonals, whose numbers differ by `size`.
    void close_diagonal(Square queen, int slope, int change) {
        const std::size_t size = grid_.size, first = slope > 0 ? 0 : 2 * size - 1;
        const std::size_t line = slope > 0 ? grid_.diagonal(queen.row, queen.column)
                                           : grid_.antidiagonal(queen.row, queen.column);
        closed_[line] += change;
        if (grid_.toroidal && line - first != size - 1) {
            closed_[line - first < size ? line + size : line - size] += change;
        }
    }

    const Grid& grid_;
    const int free_;
    std::vector<std::int32_t> domain_sizes_;
    std::vector<std::uint8_t> closed_, taken_;
    std::vector<int> rows_, columns_;  // The rows and columns without a queen, in rising order.
    std::vector<int> lines_;           // The line that each level branches on.
    std::vector<int> start_of_;  // The column in which each wrapped diagonal meets the top row.
    std::vector<Square> queens_;
};

}  // namespace

std::vector<std::int32_t> count_open_squares(const Grid& grid) {
    const int free = grid.free();
    std::vector<std::int32_t> domain_sizes(grid.lines());
    for (int row = 0; row < free; ++row) {
        int in_row = 0;
        for (int column = 0; column < free; ++column) {
            const bool open = grid.open(row, column, grid.closed.data());
            in_row += open;
            domain_sizes[free + column] += open;
            if (grid.toroidal && open) {
                const std::array<int, 4> lines = grid.lines_of(row, column);
                ++domain_sizes[lines[2]], ++domain_sizes[lines[3]];
            }
        }
        domain_sizes[row] = in_row;
    }
    return domain_sizes;
}

void walk_domain_sizes(const Grid& grid, const std::vector<std::int32_t>& domain_sizes,
                       Slice& slice) {
    DomainSizeState state(grid, domain_sizes);
    walk(state, grid.size, slice);
}

}  // namespace qk
