// The ways to place the last four queens of the odd rows, once the others stand.
//
// An ending is a left pair of queens and a right pair. There are far fewer pairs than endings, so
// what each pair leaves standing is worked out once, and an ending costs one AND.
#pragma once

#include <vector>

#include "common/packing.hpp"
#include "sieve/columns.hpp"
#include "sieve/members.hpp"
#include "sieve/table.hpp"

namespace qk::QK_ISA {

// `cell` says which set of odd rows the whole quarter then takes.
struct Ending {
    std::uint8_t left, right;
    std::uint16_t cell;
};

class Endings {
  public:
    static constexpr int kQueens = 4, kSquares = kQueens * kMostRows;
    static constexpr int kMostPairs = kMostRows * kMostRows;
    static constexpr std::uint8_t kNoLine = kLineBits;

    // Squares are numbered kMostRows * column + row.
    struct Square {
        std::uint8_t diagonal, antidiagonal;
        std::uint16_t row_bit, spared_in_next_column;
        // A mask over the squares of the two right columns. A square on the left has those that it
        // attacks, and one on the right has itself.
        std::uint32_t on_right;
    };
    struct Pair {
        std::uint8_t second, first;  // squares
    };
    struct List {
        const Ending *first, *last;
    };

    // Fewer than four columns are padded with dummy ones, whose only square attacks nothing.
    // cell_of has a cell, or kNoCell, for each set of rows.
    void choose(const Column* columns, int count, const std::uint16_t* cell_of) {
        lacking_ = kQueens - count, cell_of_ = cell_of;
        std::copy_n(columns, count, columns_ + lacking_);
        for (int column = 0; column < kQueens; ++column) {
            const bool is_real = column >= lacking_;
            const Column own = columns_[column];
            for (std::uint32_t rest = moves(column, {}); rest; rest &= rest - 1) {
                const int row = __builtin_ctz(rest);
                const Taken queen = is_real ? own.after({}, 1u << row) : Taken{};
                squares[kMostRows * column + row] = {
                    std::uint8_t(is_real ? own.diagonal + row : kNoLine),
                    std::uint8_t(is_real ? kFirstAntidiagonal + own.antidiagonal + row : kNoLine),
                    std::uint16_t(queen.rows), std::uint16_t(moves(column | 1, queen)),
                    column < 2 ? ~(moves(2, queen) | moves(3, queen) << kMostRows)
                               : 1u << (kMostRows * (column - 2) + row)};
            }
        }
    }

    // Finds the endings that go with the queens so far, and says whether there are any.
    __attribute__((noinline)) bool find(Taken taken) {
        std::uint32_t open_rows[kQueens];
        std::size_t opened = 0;
        for (int column = 0; column < kQueens; ++column) {
            open_rows[column] = moves(column, taken);
            opened += write_rows(open + opened, open_rows[column], kMostRows * column);
        }
        open_count = opened;
        left_count = pair_up(0, open_rows, left);
        right_count = pair_up(2, open_rows, right);
        keep_wanted(match_pairs(taken.rows));
        return all.first != all.last;
    }

    Square squares[kSquares];
    std::uint16_t open[kSquares + 8];
    Pair left[kMostPairs + 8], right[kMostPairs + 8];
    int open_count, left_count, right_count;
    List all, topmost;  // The second has only those with a queen in the first odd row.

  private:
    static constexpr int kBatch = 4;

    std::uint32_t moves(int column, Taken taken) const {
        return column < lacking_ ? 1 : columns_[column].moves(taken);
    }

    template <typename Entry>
    static std::size_t write_rows(Entry* to, std::uint32_t rows, std::uint16_t base) {
        const std::size_t low = write_members(to, rows & 255, Eight{} + base);
        return low + write_members(to + low, rows >> 8, Eight{} + base + 8);
    }

    int pair_up(int column, const std::uint32_t* open_rows, Pair* pairs) const {
        std::size_t count = 0;
        for (std::uint32_t rest = open_rows[column]; rest; rest &= rest - 1) {
            const int first = kMostRows * column + __builtin_ctz(rest);
            count += write_rows(pairs + count,
                                open_rows[column + 1] & squares[first].spared_in_next_column,
                                first << 8 | kMostRows * (column + 1));
        }
        return count;
    }

    // Lists the endings as codes: the left pair, the right pair, and above them the rows taken.
    std::size_t match_pairs(std::uint32_t taken_rows) {
        const auto describe = [&](const Pair* pairs, int count, int shift, std::uint32_t rows,
                                  std::uint32_t* codes, std::uint32_t* on_right) {
            for (int i = 0; i < count; ++i) {
                const Square &first = squares[pairs[i].first], &second = squares[pairs[i].second];
                codes[i] = i << shift | (rows | first.row_bit | second.row_bit) << 16;
                on_right[i] = first.on_right | second.on_right;
            }
            // Padding seldom matches, and then it takes too few rows to have a cell.
            store(codes + count, U32s{});
            store(on_right + count, ~U32s{});
        };
        std::uint32_t left_codes[kMostPairs + kLanes], attacked[kMostPairs + kLanes],
            right_codes[kMostPairs + kLanes], taken[kMostPairs + kLanes];
        describe(left, left_count, 0, taken_rows, left_codes, attacked);
        describe(right, right_count, 8, 0, right_codes, taken);

        const std::size_t most = left_count * right_count + 2 * kLanes;
        if (codes_.size() < most) {
            codes_.resize(most), cells_.resize(most), all_.resize(most), topmost_.resize(most);
        }
        std::uint32_t* end = codes_.data();
        for (int j = 0, rights = right_count, lefts = left_count; j < rights; j += kLanes) {
            const U32s codes = load<U32s>(right_codes + j), places = load<U32s>(taken + j);
            for (int first = 0; first < lefts; first += kBatch) {
                U32s packed[kBatch];
                std::size_t counts[kBatch];
                for (int i = 0; i < kBatch; ++i) {
                    const Packer fitting = Packer::of_zeros(places & attacked[first + i]);
                    packed[i] = fitting.packed(codes | left_codes[first + i]);
                    counts[i] = fitting.count();
                }
                for (int i = 0; i < kBatch; ++i) store(end, packed[i]), end += counts[i];
            }
        }
        return end - codes_.data();
    }

    void keep_wanted(std::size_t count) {
        std::uint32_t *const codes = codes_.data(), *const cells = cells_.data();
        for (std::size_t i = 0; i < count; ++i) cells[i] = cell_of_[codes[i] >> 16];
        store(cells + count, U32s{} + kNoCell);
        Ending *any = all_.data(), *top = topmost_.data();
        for (std::size_t i = 0; i < count; i += kLanes) {
            const U32s code = load<U32s>(codes + i), cell = load<U32s>(cells + i);
            const U32s ending = (code & 0xffff) | cell << 16, unwanted = (U32s)(cell == kNoCell);
            const Packer wanted = Packer::of_zeros(unwanted),
                         on_top = Packer::of_zeros(unwanted | (~code & 1 << 16));
            const U32s first = wanted.packed(ending), second = on_top.packed(ending);
            store(any, first), any += wanted.count();
            store(top, second), top += on_top.count();
        }
        all = {all_.data(), any};
        topmost = {topmost_.data(), top};
    }

    int lacking_ = 0;
    Column columns_[kQueens] = {};
    const std::uint16_t* cell_of_ = nullptr;
    std::vector<std::uint32_t> codes_, cells_;
    std::vector<Ending> all_, topmost_;
};

}  // namespace qk::QK_ISA
