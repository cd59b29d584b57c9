// Packing the lanes that are still in use to the front: each instruction set has its own way.
//
// Where a packed vector is stored depends on the data. A CPU with speculative store bypass turned
// off, as a virtual machine may have it, holds back every load until the addresses of all earlier
// stores are known. So hot loops load and pack several vectors before they store the first.
#pragma once

#include "common/lanes.hpp"

#if defined(__SSE2__)
#include <immintrin.h>
#endif

namespace qk::QK_ISA {

constexpr int kLanes = kVectorBytes / 4;

// A distance to shift every lane by, in the form that is fastest.
#if defined(__AVX2__)
using Shift = U32s;
#else
using Shift = std::uint32_t;
#endif
inline Shift shift_by(std::uint32_t distance) { return Shift{} + distance; }

#if defined(__AVX512F__)

// Keeps the lanes in which `live` is not zero. `store` may write a whole vector.
class Packer {
  public:
    explicit Packer(U32s live) : mask_(_mm512_test_epi32_mask((__m512i)live, (__m512i)live)) {}
    // Keeps the other lanes.
    static Packer of_zeros(U32s dead) {
        return Packer(_mm512_testn_epi32_mask((__m512i)dead, (__m512i)dead));
    }
    // Keeps the lanes whose top bit is clear. That saves a comparison on some instruction sets.
    static Packer of_signless(U32s dead) {
        return Packer(_mm512_cmpge_epi32_mask((__m512i)dead, _mm512_setzero_si512()));
    }
    std::size_t count() const { return __builtin_popcount(mask_); }
    // On AMD CPUs, compressing straight into memory is many times slower, and the form that
    // zeroes the spare lanes waits for whatever its register last held.
    U32s packed(U32s lanes) const {
        return (U32s)_mm512_mask_compress_epi32((__m512i)lanes, mask_, (__m512i)lanes);
    }
    void store(std::uint32_t* to, U32s lanes) const { QK_ISA::store(to, packed(lanes)); }

  private:
    explicit Packer(__mmask16 mask) : mask_(mask) {}

    __mmask16 mask_;
};

#elif defined(__AVX2__)

// Indexed by the lanes that are kept, or with 255 for `flipped`, by those that are not.
struct PackingOrders {
    alignas(32) std::uint32_t by_lanes[256][kLanes] = {};
    constexpr explicit PackingOrders(int flipped) {
        for (int live = 0; live < 256; ++live) {
            for (int lane = 0, kept = 0; lane < kLanes; ++lane) {
                if (live >> lane & 1) by_lanes[live ^ flipped][kept++] = lane;
            }
        }
    }
};
template <int kFlipped>
inline constexpr PackingOrders kPackingOrders(kFlipped);

class Packer {
  public:
    explicit Packer(U32s live) : Packer(zeros(live), 255, kPackingOrders<255>) {}
    static Packer of_zeros(U32s dead) { return Packer(zeros(dead), 0, kPackingOrders<0>); }
    static Packer of_signless(U32s dead) {
        return Packer(_mm256_movemask_ps((__m256)dead), 255, kPackingOrders<255>);
    }
    U32s packed(U32s lanes) const {
        return (U32s)_mm256_permutevar8x32_epi32((__m256i)lanes, order_);
    }
    std::size_t count() const { return __builtin_popcountll(live_); }
    void store(std::uint32_t* to, U32s lanes) const { QK_ISA::store(to, packed(lanes)); }

  private:
    Packer(std::size_t index, std::size_t flipped, const PackingOrders& orders)
        : live_(index ^ flipped), order_(load<__m256i>(orders.by_lanes[index])) {}
    static unsigned zeros(U32s lanes) { return _mm256_movemask_ps((__m256)(lanes == 0)); }

    std::size_t live_;
    __m256i order_;
};

#else

// With no shuffle by a variable order, the lanes move down by one and then by two, where they must.
struct PackingMoves {
    alignas(16) std::uint32_t from_above[16][2][kLanes] = {};
    constexpr PackingMoves() {
        for (int live = 0; live < 16; ++live) {
            for (int lane = 0, gaps = 0; lane < kLanes; ++lane) {
                if (!(live >> lane & 1)) {
                    ++gaps;
                    continue;
                }
                if (gaps & 1) from_above[live][0][lane - 1] = ~0u;
                if (gaps & 2) from_above[live][1][lane - gaps] = ~0u;
            }
        }
    }
};
inline constexpr PackingMoves kPackingMoves;

class Packer {
  public:
    explicit Packer(U32s live) : live_(zeros(live) ^ 15) {}
    static Packer of_zeros(U32s dead) { return Packer(zeros(dead)); }
    static Packer of_signless(U32s dead) { return Packer(signs(dead) ^ 15); }
    std::size_t count() const { return 0x4332322132212110 >> 4 * live_ & 15; }
    U32s packed(U32s lanes) const {
        const auto& from_above = kPackingMoves.from_above[live_];
        lanes ^= (lanes ^ U32s{lanes[1], lanes[2], lanes[3], lanes[3]}) & load<U32s>(from_above[0]);
        return lanes ^
               ((lanes ^ U32s{lanes[2], lanes[3], lanes[3], lanes[3]}) & load<U32s>(from_above[1]));
    }
    void store(std::uint32_t* to, U32s lanes) const { QK_ISA::store(to, packed(lanes)); }

  private:
    explicit Packer(unsigned live) : live_(live) {}
    static unsigned zeros(U32s lanes) { return signs((U32s)(lanes == 0)); }
    static unsigned signs(U32s lanes) {
#if defined(__SSE2__)
        return _mm_movemask_ps((__m128)lanes);
#else
        const U32s bits = lanes >> 31;
        return bits[0] | bits[1] << 1 | bits[2] << 2 | bits[3] << 3;
#endif
    }

    std::size_t live_;
};

#endif

}  // namespace qk::QK_ISA
