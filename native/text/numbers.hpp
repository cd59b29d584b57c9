// The numbers of one long board, whose digits are worked out in vector lanes. This is the hot loop
// of `queens solve` at large sizes.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/dispatch.hpp"
#include "text/boards.hpp"

namespace qk {

constexpr std::size_t kBatch = 256;

// Writes kBatch columns, each followed by the separator. Returns the end of the text, or null,
// having written nothing, if a column is negative.
QK_DECLARE_PER_ISA(char* put_batch(char* out, const std::int32_t* columns, unsigned base,
                                   Affix separator))

}  // namespace qk
