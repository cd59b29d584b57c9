// The endgame in vectors. A step places one queen and finds the shortest line, without a branch.
//
// Steps of one search wait for each other, so several walkers take turns, each with a stack of its
// own. A walker that has run out of work takes the oldest node of another.
#include <memory>

#include "torus/closed_squares.hpp"
#include "torus/plain_search.hpp"

namespace qk::QK_ISA {
namespace {

using torus::Endgame;
using torus::SquareSet;

constexpr int kWalkers = 12;
constexpr int kDeepest = torus::kMaxSize + 2;

// `least_of` tells only which pair of bytes, within a block of 16, has the least key. So the low
// four bits of a line's key say the rest: which block it is in, and which byte of its pair it is.
constexpr auto kGroups = [] {
    std::array<std::uint8_t, kTrackedLines> groups{};
    for (int line = 0; line < kTrackedLines; ++line) groups[line] = line / 16 * 2 + line % 2;
    return groups;
}();

// What each queen closes, and what each bit of a line stands for.
struct Table {
    explicit Table(const Endgame& endgame);

    Closed start;
    Closed closed_by[torus::kMaxOpenSquares];
    std::uint8_t square_at[kTrackedLines * 16];

  private:
    Closed on_line_[torus::kLineNumbers];
};

Table::Table(const Endgame& endgame) {
    const int squares = endgame.squares.size();
    std::uint8_t sizes[torus::kLineNumbers] = {};
    for (const torus::Lines lines : endgame.squares) {
        for (const int line : lines) ++sizes[line];
    }
    // A counting sort ranks the lines by size. Those that are too long, or come too late, go
    // untracked: that loses a little pruning, and no ending.
    int next_rank[torus::kMaxSize + 2] = {};
    for (const int size : sizes) next_rank[size + 1] += size > 0;
    for (int size = 1; size <= torus::kMaxSize; ++size) next_rank[size + 1] += next_rank[size];
    const int tracked = std::min(kTrackedLines, next_rank[kLongestLine + 1]);
    std::uint8_t ranks[torus::kLineNumbers];
    std::fill_n(start.bytes, sizeof start, 0);
    for (int slot = tracked; slot < kTrackedLines; ++slot)
        start.add(slot, kFilledBit | kSquareBits);
    for (int line = 0; line < torus::kLineNumbers; ++line) {
        if (!sizes[line]) continue;
        const int rank = ranks[line] = next_rank[sizes[line]]++;
        on_line_[rank] = {};
        if (rank >= tracked) continue;
        start.add(rank, kSquareBits >> sizes[line] << sizes[line]);
        on_line_[rank].add(rank, kFilledBit);
    }

    // First `closed_by` gets each square's own bits, and `on_line_` those of all a line's squares.
    // A queen then closes what is on her four lines, less her own bits.
    struct Bit {
        std::uint8_t byte, mask;
    } bits[torus::kMaxOpenSquares][torus::kFamilies];
    for (int square = 0; square < squares; ++square) {
        closed_by[square] = {};
        for (int family = 0; family < torus::kFamilies; ++family) {
            const int line = endgame.squares[square][family], index = --sizes[line];
            const bool is_tracked = ranks[line] < tracked;
            const Bit bit{std::uint8_t((ranks[line] + index / 8 * kTrackedLines) * is_tracked),
                          std::uint8_t(is_tracked << index % 8)};
            bits[square][family] = bit;
            closed_by[square].bytes[bit.byte] |= bit.mask;
            if (is_tracked) square_at[16 * ranks[line] + index] = square;
        }
    }
    for (int square = 0; square < squares; ++square) {
        const Closed own = closed_by[square];
        for (const int line : endgame.squares[square]) {
            Closed& on_line = on_line_[ranks[line]];
            for (int v = 0; v < 2 * kStrips; ++v) on_line.strips[v] |= own.strips[v];
        }
    }
    for (int square = 0; square < squares; ++square) {
        Closed reach{};
        for (const int line : endgame.squares[square]) {
            const Closed& on_line = on_line_[ranks[line]];
            for (int v = 0; v < 2 * kStrips; ++v) reach.strips[v] |= on_line.strips[v];
        }
        for (int v = 0; v < 2 * kStrips; ++v) closed_by[square].strips[v] ^= reach.strips[v];
    }
    for (const auto [a, b] : endgame.clashes) {
        for (const Bit bit : bits[a]) closed_by[b].bytes[bit.byte] |= bit.mask;
        for (const Bit bit : bits[b]) closed_by[a].bytes[bit.byte] |= bit.mask;
    }
}

struct Node {
    Closed closed;
    // The squares of the shortest line that are still to be tried, and above them 16 times that
    // line. With kFilledBit, there is no line to try.
    std::uint32_t untried;
};
constexpr std::uint32_t kNothing = kFilledBit;

struct Walker {
    const Node* parent;
    const Closed* queen;
    Node* top;  // Where the child goes. The last child takes the place of its parent.
    Node* bottom;
    Node* room;
    std::uint32_t shortest;
};

class VectorSearch {
  public:
    VectorSearch(const Endgame& endgame, std::vector<SquareSet>& endings)
        : endgame_(endgame), table_(endgame), plain_(endgame, endings), endings_(endings) {}

    void run() {
        Walker walkers[kWalkers];
        for (int index = 0; index < kWalkers; ++index) {
            walkers[index].room = &nodes_[index * (endgame_.missing + 3)];
            walkers[index].room->untried = kNothing;
        }
        Node* const root = walkers[0].room + 1;
        root->closed = table_.start;
        walkers[0] = {root, &table_.start, root, root, root - 1, 0};
        for (int busy = 1; busy;) busy = share(walkers, round(walkers, busy));
    }

  private:
    // Each phase runs for all busy walkers before the next. Rounds repeat until a walker is idle.
    // Returns how many are still busy.
    int round(Walker* walkers, int busy) {
        do {
            Walker* const end = walkers + busy;
            for (Walker* walker = walkers; walker != end; ++walker) place(*walker);
            for (Walker* walker = walkers; walker != end; ++walker) choose_line(*walker);
            for (Walker* walker = end; walker-- != walkers;) {
                if (__builtin_expect(walker->top->untried & kFilledBit, 0) && !recover(*walker)) {
                    std::swap(*walker, walkers[--busy]);
                } else {
                    choose_square(*walker);
                }
            }
        } while (busy == kWalkers);
        return busy;
    }

    static void place(Walker& walker) {
        const Closed &before = walker.parent->closed, &queen = *walker.queen;
        Closed& after = walker.top->closed;
        Strip keys;
        for (int v = 0; v < kStrips; ++v) {
            const Strip low = before.strips[v] | queen.strips[v];
            const Strip high = before.strips[kStrips + v] | queen.strips[kStrips + v];
            after.strips[v] = low, after.strips[kStrips + v] = high;
            const Strip here =
                sixteenfold_sizes(low, high) + load<Strip>(&kGroups[v * kStripLines]);
            keys = v ? smaller(keys, here) : here;
        }
        walker.shortest = least_of(keys);
    }

    // A line with no open square is a dead end, and its node is dropped at once.
    static void choose_line(Walker& walker) {
        Node* const node = walker.top;
        const std::size_t group = walker.shortest & 15;
        static constexpr std::uint8_t kFirst[] = {0, 1, 16, 17, 32, 33, 48, 49, 64, 65, 80, 81};
        const std::size_t line = kFirst[group] + std::size_t(walker.shortest >> 16) * 2;
        const unsigned untried = node->closed.of_line(line) ^ kSquareBits;
        node->untried = untried | line << 20;
        walker.top = (Node*)((char*)node - (sizeof(Node) & -std::size_t(untried == 0)));
    }

    // The top node is either solved or the mark below the stack. Returns whether work is left.
    bool recover(Walker& walker) {
        if (walker.top >= walker.bottom) finish(*walker.top--);
        return walker.top >= walker.bottom;
    }

    void choose_square(Walker& walker) const {
        Node* const node = walker.top;
        const unsigned untried = node->untried, rest = untried & (untried - 1);
        walker.queen =
            &table_.closed_by[table_.square_at[(untried >> 16) + __builtin_ctz(untried)]];
        node->untried = rest;
        walker.parent = node;
        walker.top = node + (std::uint16_t(rest) != 0);
    }

    // Idle walkers take the oldest nodes of busy ones, which are likely to have the largest trees.
    int share(Walker* walkers, int busy) const {
        for (int giver = busy - 1; giver >= 0 && busy < kWalkers; --giver) {
            if (walkers[giver].bottom == walkers[giver].top) continue;
            Walker& taker = walkers[busy++];
            taker.top = taker.bottom = taker.room + 1;
            *taker.bottom = *walkers[giver].bottom;
            walkers[giver].bottom++->untried = kNothing;
            choose_square(taker);
        }
        return busy;
    }

    // Every tracked line has its queen. A few queens may still be missing, on the other lines.
    __attribute__((noinline)) void finish(const Node& node) {
        SquareSet queens;
        for (int line = 0; line < kTrackedLines; ++line) {
            if (const unsigned open = ~node.closed.of_line(line) & kSquareBits)
                queens.add(table_.square_at[16 * line + __builtin_ctz(open)]);
        }
        if (queens.size() == endgame_.missing) return endings_.push_back(queens);
        plain_.finish(queens);
    }

    const Endgame& endgame_;
    const Table table_;
    PlainSearch plain_;
    std::vector<SquareSet>& endings_;
    Node nodes_[kWalkers * (kDeepest + 1)];
};

}  // namespace

void finish_in_vectors(const Endgame& endgame, std::vector<SquareSet>& endings) {
    std::make_unique<VectorSearch>(endgame, endings)->run();
}

void finish_plainly(const Endgame& endgame, std::vector<SquareSet>& endings) {
    PlainSearch(endgame, endings).finish({});
}

}  // namespace qk::QK_ISA
