#include "exact/decimation.hpp"

#include <algorithm>
#include <functional>
#include <unordered_map>

#include "common/random.hpp"

namespace qk {
namespace {

constexpr int kFamilies = 4;  // Rows, columns, diagonals and antidiagonals.
constexpr int kFirstSweeps = 30, kSweepsPerStep = 3;
// A step places one more queen for this many free rows, since a queen changes a large grid little.
constexpr int kRowsPerQueen = 128;
// The last square of a row has no competition, and this keeps its odds finite.
constexpr double kLeastCompetition = 1e-6;

struct Square {
    int row, column;
    int lines[kFamilies];
    // The message from each line: the odds against this square that the line's other options give.
    double competition[kFamilies];
    // A random factor on the odds, which makes one attempt differ from the next.
    double preference;
};

// IEEE 754 fixes the result of each operation here. No product is ever added to anything, so a
// compiler cannot change a result by fusing the two operations, as some do on some processors.
class Beliefs {
  public:
    Beliefs(const Grid& grid, std::uint64_t seed) : toroidal_(grid.toroidal) {
        Random random(seed);
        // Only the diagonals that have an open square get a number, since a huge board may have
        // few free rows.
        std::unordered_map<std::size_t, int> numbers;
        const auto number = [&](std::size_t line, std::size_t family) {
            const std::size_t key = 2 * (grid.toroidal ? line % grid.size : line) + family;
            return numbers.try_emplace(key, 2 * grid.free() + numbers.size()).first->second;
        };
        for (int row = 0; row < grid.free(); ++row) {
            for (int column = 0; column < grid.free(); ++column) {
                if (!grid.open(row, column, grid.closed.data())) continue;
                squares_.push_back(
                    {row,
                     column,
                     {row, grid.free() + column, number(grid.diagonal(row, column), 0),
                      number(grid.antidiagonal(row, column), 1)},
                     {1, 1, 1, 1},
                     1000.0 + random.below(1000)});
            }
        }
        totals_.resize(2 * grid.free() + numbers.size());
        taken_.resize(totals_.size());
    }

    const std::vector<Square>& open_squares() const { return squares_; }
    bool is_taken(int line) const { return taken_[line]; }

    void sweep() {
        update<0>();
        update<1>();
        update<2>();
        update<3>();
    }

    // Takes the `count` likeliest squares in turn, and puts a queen on each that is still open.
    std::vector<Square> place_likeliest(std::size_t count) {
        std::vector<std::pair<double, std::size_t>> ranked;
        ranked.reserve(squares_.size());
        for (const Square& square : squares_) {
            const double* const against = square.competition;
            const double product = against[0] * against[1] * against[2] * against[3];
            ranked.emplace_back(square.preference / product, ranked.size());
        }
        count = std::min(count, ranked.size());
        std::partial_sort(ranked.begin(), ranked.begin() + count, ranked.end(), std::greater());
        const auto is_attacked = [&](const Square& square) {
            return std::any_of(square.lines, square.lines + kFamilies,
                               [&](int line) { return is_taken(line); });
        };
        std::vector<Square> queens;
        for (std::size_t rank = 0; rank < count; ++rank) {
            const Square& square = squares_[ranked[rank].second];
            if (is_attacked(square)) continue;
            for (const int line : square.lines) taken_[line] = true;
            queens.push_back(square);
        }
        squares_.erase(std::remove_if(squares_.begin(), squares_.end(), is_attacked),
                       squares_.end());
        return queens;
    }

  private:
    // Renews the messages from one family of lines.
    template <int kFamily>
    void update() {
        std::fill(totals_.begin(), totals_.end(), 0);
        for (Square& square : squares_) {
            // Between the two loops, the entry holds the odds that the other three lines give.
            double* const against = square.competition;
            against[kFamily] =
                1 / (against[kFamily ^ 1] * against[kFamily ^ 2] * against[kFamily ^ 3]);
            totals_[square.lines[kFamily]] += against[kFamily];
        }
        // A diagonal of a flat board has one more option, which is to stay empty.
        const double empty = kFamily >= 2 && !toroidal_ ? 1 : kLeastCompetition;
        for (Square& square : squares_) {
            double& entry = square.competition[kFamily];
            entry = totals_[square.lines[kFamily]] - entry + empty;
        }
    }

    bool toroidal_;
    std::vector<Square> squares_;
    std::vector<double> totals_;
    std::vector<std::uint8_t> taken_;
};

// Drops the rows and columns that have a queen, and blocks every square that is not open.
void shrink(Grid& grid, const Beliefs& beliefs) {
    const int free = grid.free();
    std::vector<std::int32_t> rows, columns;
    std::vector<std::size_t> new_row(free);
    for (int index = 0; index < free; ++index) {
        new_row[index] = rows.size();
        if (!beliefs.is_taken(index)) rows.push_back(grid.rows[index]);
        const bool is_free = !beliefs.is_taken(free + index);
        grid.column_index[grid.columns[index]] = is_free ? static_cast<int>(columns.size()) : -1;
        if (is_free) columns.push_back(grid.columns[index]);
    }
    grid.blocked.assign(rows.size() * rows.size(), true);
    for (const Square& square : beliefs.open_squares()) {
        const int new_column = grid.column_index[grid.columns[square.column]];
        grid.blocked[rows.size() * new_row[square.row] + new_column] = false;
    }
    grid.rows = std::move(rows);
    grid.columns = std::move(columns);
    grid.number_wrapped_lines();
}

}  // namespace

Grid decimate(const Grid& grid, std::size_t squares_left, std::uint64_t seed, Stop stop) {
    Beliefs beliefs(grid, seed);
    Grid rest = grid;
    int free = grid.free(), sweeps = kFirstSweeps;
    while (beliefs.open_squares().size() > squares_left && !stop.requested()) {
        for (; sweeps > 0 && !stop.requested(); --sweeps) beliefs.sweep();
        for (const Square& queen : beliefs.place_likeliest(1 + free / kRowsPerQueen)) {
            rest.given[grid.rows[queen.row]] = grid.columns[queen.column];
            --free;
        }
        sweeps = kSweepsPerStep;
    }
    shrink(rest, beliefs);
    return rest;
}

}  // namespace qk
