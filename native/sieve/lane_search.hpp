// A colour with many more queens than the other has few placements, and most lines of play die
// early. So in place of the sieve, each listed placement is completed by a search of its own, in a
// lane of a vector, which gives up as soon as any column has no open row left.
//
// A state is a row of 16-bit fields, two to a word. Field 0 has the rows taken and, above them, a
// label that tells listings apart; it is kept inverted, so that a queen clears bits in every field
// alike. Each further field has the open rows of one column, and the last of those gets the next
// queen. So states grow shorter as they grow more numerous.
//
// Two sets of columns that differ only in the last can share one search. Fields 1 and 2 are then
// those two last columns. Neither ends a line of play by closing, and each is counted on its own.
//
// The loop works like that of common/frontier.hpp but shares no code with it, because the kernels
// built on that one recheck this one.
#pragma once

#include <utility>
#include <vector>

#include "common/packing.hpp"
#include "common/stop.hpp"
#include "sieve/listed_quarter.hpp"

namespace qk::QK_ISA {

// The high half of each product. With a power of two for a factor, that is a shift down.
inline U16s high_products(U16s a, U16s b) {
#if defined(__AVX512F__)
    return (U16s)_mm512_mulhi_epu16((__m512i)a, (__m512i)b);
#elif defined(__AVX2__)
    return (U16s)_mm256_mulhi_epu16((__m256i)a, (__m256i)b);
#elif defined(__SSE2__)
    return (U16s)_mm_mulhi_epu16((__m128i)a, (__m128i)b);
#else
    for (int i = 0; i < kVectorBytes / 2; ++i) a[i] = std::uint32_t{a[i]} * b[i] >> 16;
    return a;
#endif
}

// Each word with its only nonzero field in both halves.
template <bool kIsHigh>
inline U16s doubled(U32s words) {
#if defined(__AVX2__) && !defined(__AVX512F__)
    const U32s order =
        U32s{0, 1, 2, 3, 0, 1, 2, 3} * 0x04040404 + (kIsHigh ? 0x03020302 : 0x01000100);
    return (U16s)_mm256_shuffle_epi8((__m256i)words, (__m256i)order);
#else
    return (U16s)(words | (kIsHigh ? words >> 16 : words << 16));
#endif
}

class LaneSearch {
  public:
    explicit LaneSearch(Stop stop) : stop_(stop) {}

    // The columns, at least two, come in the order of play. No two queens may be `span` or more
    // rows apart. With two `tables` there are at least four, and the very last is the first
    // table's.
    void choose(const std::vector<Column>& columns, int span, int tables) {
        tables_ = tables;
        columns_.assign(columns.rbegin(), columns.rend());
        levels_.resize(std::max(levels_.size(), columns.size() + 1));
        for (int left = columns.size(); left; --left) {
            for (int word = 0; 2 * word < left; ++word) {
                levels_[left].rules[word] = rule_for(word, left, span);
            }
        }
    }

    // Each column may use its own rows and `more_rows`. A label plus its rows is below `limit`.
    void begin(std::uint32_t more_rows, std::size_t limit) {
        more_rows_ = more_rows;
        for (int table = 0; table < tables_; ++table) found_[table].assign(slot_of(limit), 0);
    }

    // Searches on from each placement.
    void add(const Listing& listing, std::uint16_t label) {
        for (std::size_t first = 0; first < listing.count;) {
            const std::size_t length = std::min(kBatch - waiting_, listing.count - first);
            listing.copy(first, length, waiting_lines_ + waiting_);
            for (std::size_t i = 0; i < length; i += kLanes) {
                store(waiting_fields_ + waiting_ + i, U32s{} + (label ^ 0xffffu));
            }
            first += length;
            if ((waiting_ += length) == kBatch) start_waiting();
        }
    }

    // The sets of rows are all of one size, so the first row follows from the others, and a slot
    // can leave out its bit.
    template <typename Bits>
    static Bits slot_of(Bits label_and_rows) {
        return label_and_rows >> 1;
    }

    void finish() {
        start_waiting();
        for (int left = columns_.size(); left; --left) drain(left, 1);
    }

    // For the slot of each label and set of rows, how many completions took those rows.
    const std::uint32_t* found(int table) const { return found_[table].data(); }

  private:
    static constexpr int kMostWords = kMostRows / 2 + 1;
    static constexpr std::size_t kBatch = 512, kRoom = 2 * kBatch + 3 * kLanes;

    // A queen's row bit times `up`, and the high half of it times `down`, are the rows that it
    // closes in a field. A field that is no column's never equals `when_closed`.
    struct Rule {
        U16s up, down, when_closed;
    };

    // The states with so many columns left, an array for each word.
    struct Level {
        Level() {}  // The arrays are written before they are read.
        Rule rules[kMostWords];
        std::uint32_t words[kMostWords * kRoom];
        std::size_t count = 0;
    };

    // What a queen in the column of field `left` does to the two fields of a word. It empties its
    // own field, so that a child's last word holds nothing but its last column.
    Rule rule_for(int word, int left, int span) const {
        std::uint32_t up = 0x10001, down = 0, when_closed = ~0u;
        for (const int field : {2 * word, 2 * word + 1}) {
            const int place = 16 * (field % 2);
            if (field == left) up |= 0xffffu << place;
            if (field == 0 || field >= left) continue;
            const int apart = std::abs(columns_[field - 1].diagonal - columns_[left - 1].diagonal);
            up |= ((1u << apart | 0xffffu << span) & 0xffff) << place;
            down |= (0x10000u >> apart | ((0x20000u >> span) - 2)) << place;
            if (tables_ == 1 || field > 2) when_closed ^= 0xffffu << place;
        }
        return {(U16s)(U32s{} + up), (U16s)(U32s{} + down), (U16s)(U32s{} + when_closed)};
    }

    // Turns the lines of the waiting placements into the open rows of each column.
    void start_waiting() {
        const int left = columns_.size();
        const std::size_t count = std::exchange(waiting_, 0),
                          padded = (count + kLanes - 1) / kLanes * kLanes;
        std::uint32_t diagonals[kBatch], antidiagonals[kBatch];
        for (std::size_t i = 0; i < padded; ++i) {
            diagonals[i] = waiting_lines_[i];
            antidiagonals[i] = waiting_lines_[i] >> kFirstAntidiagonal;
        }
        std::uint32_t* const states = levels_[left].words + levels_[left].count;
        for (int word = 0; word <= left / 2; ++word) {
            const auto open_rows = [&](int field) {
                const Column column = columns_[std::clamp(field, 1, left) - 1];
                const std::uint32_t rows = field && field <= left ? column.rows | more_rows_ : 0;
                const Shift down = shift_by(column.diagonal), up = shift_by(column.antidiagonal);
                return [&, rows, down, up](std::size_t i) {
                    return rows & ~(load<U32s>(diagonals + i) >> down |
                                    load<U32s>(antidiagonals + i) >> up);
                };
            };
            const auto low = open_rows(2 * word), high = open_rows(2 * word + 1);
            for (std::size_t i = 0; i < padded; i += kLanes) {
                store(states + word * kRoom + i,
                      (word ? low(i) : load<U32s>(waiting_fields_ + i)) | high(i) << 16);
            }
        }
        // A state with no move must have no child, so the next column is closed for it too.
        const std::uint32_t* const first = states + left / 2 * kRoom;
        std::uint32_t* const next = states + (left - 1) / 2 * kRoom;
        for (std::size_t i = 0; i < padded; i += kLanes) {
            const U32s is_stuck = (U32s)(load<U32s>(first + i) >> 16 * (left % 2) == 0);
            store(next + i, load<U32s>(next + i) & ~is_stuck);
        }
        levels_[left].count += count;
        drain(left, kBatch);
    }

    void drain(int left, std::size_t least) {
        for (int table = 0; left == 1 && table < tables_; ++table) {
            while (last_level(table).count >= least) play_last_moves(table);
        }
        while (left > 1 && levels_[left].count >= least) {
            if (stop_.requested()) throw Stopped{};
            left == 2 && tables_ == 2 ? split_by_table() : play(left);
            drain(left - 1, kBatch);
        }
    }

    // The states with one column left. No state is stored with none left, so the second table
    // borrows level 0.
    Level& last_level(int table) { return levels_[1 - table]; }

    template <int kLeft = 2>
    void play(int left) {
        if constexpr (kLeft < kMostRows) {
            if (left > kLeft) return play<kLeft + 1>(left);
        }
        play_lowest_moves<kLeft>();
    }

    // A vector of states after its lowest moves. `last` is the parents' last word without them.
    template <int kLeft>
    struct Played {
        U32s last, child[(kLeft + 1) / 2];
        Packer unfinished, live;
    };

    template <int kLeft>
    static Played<kLeft> lowest_moves(const std::uint32_t* states, const Rule* rules) {
        constexpr bool kIsHigh = kLeft % 2;
        const U32s last = load<U32s>(states + kLeft / 2 * kRoom),
                   later = last & (last - (1 << 16 * kIsHigh)), bit = last ^ later;
        const U16s queen = doubled<kIsHigh>(bit);
        U32s child[(kLeft + 1) / 2], closed{};
        for (int word = 0; 2 * word < kLeft; ++word) {
            const U16s fields = load<U16s>(states + word * kRoom) &
                                ~(queen * rules[word].up | high_products(queen, rules[word].down));
            closed |= (U32s)(fields == rules[word].when_closed);
            child[word] = (U32s)fields;
        }
        Played<kLeft> played{later,
                             {},
                             kIsHigh ? with_high_field(later) : Packer(later),
                             kLeft == 2 ? Packer::of_signless(closed) : Packer::of_zeros(closed)};
        std::copy(std::begin(child), std::end(child), played.child);
        return played;
    }

    static Packer with_high_field(U32s words) {
        return Packer::of_signless((U32s)((U16s)words == 0));
    }

    // The hot loop. Of a batch of states, those with further moves are packed back, and the live
    // children go on. Each vector is played a turn before it is packed, since packing must wait
    // for the comparisons.
    template <int kLeft>
    __attribute__((noinline)) void play_lowest_moves() {
        Level &parents = levels_[kLeft], &children = levels_[kLeft - 1];
        std::uint32_t* const end = parents.words + parents.count;
        for (int word = 0; word <= kLeft / 2; ++word) store(end + word * kRoom, U32s{});
        Rule rules[(kLeft + 1) / 2];
        std::copy_n(parents.rules, std::size(rules), rules);
        std::uint32_t *kept = end - std::min(parents.count, kBatch),
                      *born = children.words + children.count;
        Played<kLeft> ahead = lowest_moves<kLeft>(kept, rules);
        for (const std::uint32_t* next = kept; next < end; next += kLanes) {
            const Played<kLeft> played = ahead;
            ahead = lowest_moves<kLeft>(next + kLanes, rules);
            for (int word = 0; word < kLeft / 2; ++word) {
                played.unfinished.store(kept + word * kRoom, load<U32s>(next + word * kRoom));
            }
            played.unfinished.store(kept + kLeft / 2 * kRoom, played.last);
            for (int word = 0; 2 * word < kLeft; ++word) {
                played.live.store(born + word * kRoom, played.child[word]);
            }
            kept += played.unfinished.count(), born += played.live.count();
        }
        parents.count = kept - parents.words;
        children.count = born - children.words;
    }

    // Gives each table the states in which its own last column is open.
    __attribute__((noinline)) void split_by_table() {
        Level& both = levels_[2];
        std::uint32_t* const end = both.words + both.count;
        store(end, U32s{}), store(end + kRoom, U32s{});
        both.count -= std::min(both.count, kBatch);
        std::uint32_t* born[2];
        for (const int table : {0, 1})
            born[table] = last_level(table).words + last_level(table).count;
        for (const std::uint32_t* next = both.words + both.count; next < end; next += kLanes) {
            const U32s first = load<U32s>(next),
                       states[] = {first, (first & 0xffff) | load<U32s>(next + kRoom) << 16};
            const Packer open[] = {with_high_field(states[0]), with_high_field(states[1])};
            for (const int table : {0, 1}) {
                open[table].store(born[table], states[table]);
                born[table] += open[table].count();
            }
        }
        for (const int table : {0, 1})
            last_level(table).count = born[table] - last_level(table).words;
    }

    // Counts the lowest move of every state, and keeps the states that have more.
    __attribute__((noinline)) void play_last_moves(int table) {
        Level& level = last_level(table);
        std::uint32_t *const states = level.words, *const slots = level.words + kRoom;
        const std::size_t count = level.count;
        store(states + count, U32s{});
        std::size_t kept = 0;
        for (std::size_t first = 0; first < count; first += kLanes) {
            const U32s state = load<U32s>(states + first), later = state & (state - 0x10000);
            store(slots + first, slot_of((~state & 0xffff) | (state ^ later) >> 16));
            const Packer unfinished = with_high_field(later);
            unfinished.store(states + kept, later);
            kept += unfinished.count();
        }
        level.count = kept;
        std::uint32_t* const found = found_[table].data();
#pragma GCC unroll 8
        for (std::size_t i = 0; i < count; ++i) ++found[slots[i]];
    }

    Stop stop_;
    std::vector<Column> columns_;  // in the order of their fields
    std::vector<Level> levels_;
    int tables_ = 1;
    std::vector<std::uint32_t> found_[2];
    std::uint32_t more_rows_ = 0;
    std::size_t waiting_ = 0;
    Lines waiting_lines_[kBatch + kLinesPerVector] = {};
    std::uint32_t waiting_fields_[kBatch + kLanes] = {};
};

}  // namespace qk::QK_ISA
