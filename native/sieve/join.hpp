// The join: every ending is tried on every survivor, a vector of survivors at a time. Each byte
// lane holds the survivors of one group, so counting the bits of a byte counts within that group,
// and no placement of the whole colour is ever built.
#pragma once

#include <utility>
#include <vector>

#include "common/bit_counts.hpp"
#include "sieve/planes.hpp"
#include "sieve/restacking.hpp"
#include "sieve/sums.hpp"

namespace qk::QK_ISA {

// The set bits in each byte of several vectors, by a carry-save adder (Harley and Seal).
template <int kCount>
inline U8s byte_counts_of(const U8s (&bits)[kCount]) {
    if constexpr (kCount == 1) {
        return byte_counts(bits[0]);
    } else if constexpr (kCount == 2) {
        return byte_counts(bits[0]) + byte_counts(bits[1]);
    } else {
        U8s ones = bits[0], carries[kCount / 2];
        for (int i = 0; i < kCount / 2; ++i) {
            carries[i] =
                full_add(ones, bits[2 * i + 1], 2 * i + 2 < kCount ? bits[2 * i + 2] : U8s{});
        }
        const U8s twos = byte_counts_of(carries);
        return byte_counts(ones) + twos + twos;
    }
}

// Adds to the table's counts for some of its groups. A stack is the groups that share a vector.
class Join {
  public:
    explicit Join(int size) : planes_(size) {}

    int line_bytes() const { return planes_.line_bytes; }

    void begin(Table& table, std::size_t first_group, std::size_t last_group) {
        table_ = &table, first_group_ = first_group, last_group_ = last_group;
        const auto stacks_before = [&](std::size_t group) {
            group = std::clamp(group, first_group, last_group);
            return (group - first_group + kVectorBytes - 1) / kVectorBytes;
        };
        first_lowered_ = stacks_before(table.first_lowered);
        stacks_.assign(stacks_before(last_group), {});
        sums_.resize(std::max(sums_.size(), stacks_.size() * table.width));
        std::memset(sums_.data(), 0, stacks_.size() * table.width * sizeof(Sums));
    }

    void add(const Survivors& survivors, const Endings& endings) {
        add_stacks(survivors, endings, endings.all, 0, first_lowered_);
        add_stacks(survivors, endings, endings.topmost, first_lowered_, stacks_.size());
    }

    void finish() {
        for (std::size_t stack = 0; stack < stacks_.size(); ++stack) unload(stack);
    }

  private:
    struct Stack {
        std::uint32_t bound = 0;  // None of its sums is higher.
        bool was_unloaded = false;
    };

    static Lanes lanes_of(const Survivors& survivors, std::size_t stack, std::size_t stacks = 1) {
        const std::uint32_t* starts = &survivors.starts[stack * kVectorBytes];
        return {starts, starts + 1, stacks * kVectorBytes};
    }
    Sums* sums_of(std::size_t stack) { return &sums_[stack * table_->width]; }

    void add_stacks(const Survivors& survivors, const Endings& endings, Endings::List list,
                    std::size_t first, std::size_t last) {
        if (list.first == list.last) return;
        if (Restacking::pays(lanes_of(survivors, first, last - first))) {
            return add_restacked(survivors, endings, list, first, last);
        }
        for (std::size_t stack = first; stack < last; ++stack) {
            const Lanes lanes = lanes_of(survivors, stack);
            for (std::uint32_t done = 0, longest = lanes.longest(); done < longest;) {
                const auto most = std::min<std::uint32_t>(longest - done, 8 * Planes::kMostHeight);
                make_room(stack, kMostEndingsPerCell * most);
                stacks_[stack].bound += kMostEndingsPerCell * most;
                done = add_planes(survivors, endings, list, lanes, done, longest, sums_of(stack));
            }
        }
    }

    // The sums of each sorted stack go to a line for each group, and from there to its own stack.
    __attribute__((noinline)) void add_restacked(const Survivors& survivors, const Endings& endings,
                                                 Endings::List list, std::size_t first,
                                                 std::size_t last) {
        const Lanes all = lanes_of(survivors, first, last - first);
        restacking_.sort(all);
        list = restacking_.renumber(list, table_->width);
        const std::size_t blocks = restacking_.cells.size() / 8, stride = blocks | 1;
        if (lines_.size() < all.count * stride) lines_.resize(all.count * stride);
        if (sorted_sums_.size() < 8 * blocks) sorted_sums_.resize(8 * blocks);
        Sums* const sums = sorted_sums_.data();
        for (std::size_t at = 0; at < all.count; at += kVectorBytes) {
            std::uint32_t starts[kVectorBytes], ends[kVectorBytes];
            Eight* lines[kVectorBytes];
            for (int lane = 0; lane < kVectorBytes; ++lane) {
                const std::size_t group = restacking_.order[at + lane];
                starts[lane] = all.starts[group], ends[lane] = all.ends[group];
                lines[lane] = &lines_[group * stride];
            }
            const Lanes lanes{starts, ends, kVectorBytes};
            std::memset(sums, 0, 8 * blocks * sizeof(Sums));
            for (std::uint32_t done = 0, longest = lanes.longest(); done < longest;) {
                done = add_planes(survivors, endings, list, lanes, done, longest, sums);
            }
            for (std::size_t block = 0; block < blocks; ++block) {
                read_lanes(sums + 8 * block, kVectorBytes,
                           [&](std::size_t lane, Eight eight) { lines[lane][block] = eight; });
            }
        }
        for (std::size_t stack = first; stack < last; ++stack) {
            make_room(stack, kMostEndingsPerCell * lanes_of(survivors, stack).longest());
            U16s added{};
            const Eight* const lines = &lines_[(stack - first) * kVectorBytes * stride];
            for (std::size_t block = 0; block < blocks; ++block) {
                added |=
                    add_lanes(lines + block, stride, &restacking_.cells[8 * block], sums_of(stack));
            }
            stacks_[stack].bound += bits_of(added);
        }
    }

    // Joins the next few planes, after `done` survivors of each lane. Returns the new `done`.
    template <int kHeight = 1>
    std::uint32_t add_planes(const Survivors& survivors, const Endings& endings, Endings::List list,
                             Lanes lanes, std::uint32_t done, std::uint32_t longest, Sums* sums) {
        if constexpr (kHeight < Planes::kMostHeight) {
            if (longest - done > 8 * kHeight) {
                return add_planes<kHeight + 1>(survivors, endings, list, lanes, done, longest,
                                               sums);
            }
        }
        std::uint32_t starts[kVectorBytes];
        std::uint8_t lengths[kVectorBytes];
        for (int lane = 0; lane < kVectorBytes; ++lane) {
            starts[lane] = std::min(lanes.starts[lane] + done, lanes.ends[lane]);
            lengths[lane] = std::min<std::uint32_t>(lanes.ends[lane] - starts[lane], 8 * kHeight);
        }
        planes_.fill<kHeight>(survivors, starts, load<U8s>(lengths), endings);
        count<kHeight>(list, planes_, sums);
        return done + 8 * kHeight;
    }

    // The hot loop. It loads each ending a turn early, for the reason that packing.hpp gives.
    template <int kHeight>
    __attribute__((noinline)) static void count(Endings::List endings, const Planes& planes,
                                                Sums* sums) {
        Ending next = *endings.first;
        for (const Ending* at = endings.first; at < endings.last;) {
            const Ending ending = std::exchange(next, *++at);
            const U8s *left = planes.left + std::size_t{ending.left} * kHeight,
                      *right = planes.right + std::size_t{ending.right} * kHeight;
            Sums& sum = sums[ending.cell];
            U8s standing[kHeight];
            for (int plane = 0; plane < kHeight; ++plane) {
                standing[plane] = left[plane] & right[plane];
            }
            const U16s found = (U16s)byte_counts_of(standing);
            sum.both += found;
            sum.odd += found >> 8;
        }
    }

    // Moves the sums to the table before they could overflow. They grow far more slowly than their
    // bound, so a look at them is usually enough to make room.
    void make_room(std::size_t stack, std::uint32_t growth) {
        if (stacks_[stack].bound + growth <= 0xffff) return;
        Sums* const sums = sums_of(stack);
        U16s seen{};
        for (std::size_t cell = 0; cell < table_->width; ++cell) {
            seen |= sums[cell].even() | sums[cell].odd;
        }
        stacks_[stack].bound = bits_of(seen);
        if (stacks_[stack].bound >= kUnloadFrom) {
            unload(stack);
            std::fill_n(sums, table_->width, Sums{});
            stacks_[stack].bound = 0;
        }
    }

    static std::uint32_t bits_of(U16s lanes) {
        std::uint16_t bits = 0;
        for (int i = 0; i < kVectorBytes / 2; ++i) bits |= lanes[i];
        return bits;
    }

    void unload(std::size_t stack) {
        std::exchange(stacks_[stack].was_unloaded, true) ? unload<true>(stack)
                                                         : unload<false>(stack);
    }

    template <bool kAdds>
    void unload(std::size_t stack) {
        const std::size_t first = first_group_ + stack * kVectorBytes, width = table_->width;
        const Sums* const sums = sums_of(stack);
        std::uint32_t* const lines = table_->line(first);
        for (std::size_t cell = 0, groups = last_group_ - first; cell < width; cell += 8) {
            read_lanes(sums + cell, groups, [&](std::size_t lane, Eight eight) {
                widen<kAdds>(eight, lines + lane * width + cell);
            });
        }
    }

    static constexpr std::uint32_t kMostEndingsPerCell = 4 * 3 * 2, kUnloadFrom = 1 << 13;
    static_assert(kUnloadFrom + kMostEndingsPerCell * Restacking::kLongestLane <= 0xffff);

    Planes planes_;
    Table* table_ = nullptr;
    std::size_t first_group_ = 0, last_group_ = 0;
    std::size_t first_lowered_ = 0;  // The stacks from here on have only lowered groups.
    std::vector<Stack> stacks_;
    std::vector<Sums> sums_, sorted_sums_;
    std::vector<Eight> lines_;
    Restacking restacking_;
};

}  // namespace qk::QK_ISA
