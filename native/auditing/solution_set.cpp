#include "auditing/solution_set.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "common/random.hpp"

namespace qk {
namespace {

constexpr std::size_t kLargestExact = 25;
constexpr std::size_t kLargestWithTable = 32;
constexpr std::size_t kBatch = 32;  // Entries are fetched from memory this many boards ahead.
constexpr unsigned kFlipColumns = 1, kFlipRows = 2, kTranspose = 4;

using Wide = unsigned __int128;

template <typename Key>
std::uint64_t hash_of(const Key& key) {
    return scrambled(key.low + key.high * 0x9E3779B97F4A7C15);
}

// No board has the key zero, since the columns in a key count from 1.
template <typename Key>
bool is_free(const Key& key) {
    return (key.high | key.low) == 0;
}

template <typename Images>
inline void toggle(Images& images, const Images& codes) {
    using Words = std::uint64_t __attribute__((vector_size(16)));
    for (unsigned s = 0; s < 8; ++s) {
        Words words, code;
        std::memcpy(&words, &images[s], sizeof words);
        std::memcpy(&code, &codes[s], sizeof code);
        words ^= code;
        std::memcpy(&images[s], &words, sizeof words);
    }
}

// The index in Entry::lines of a board's mirror image, given the board's own Member::matches.
unsigned mirrored_slot(unsigned matches, unsigned flip) {
    unsigned moved = 0;
    for (; matches; matches &= matches - 1) {
        const unsigned s = __builtin_ctz(matches);
        moved |= 1u << (s ^ (s & kTranspose ? flip ^ (kFlipColumns | kFlipRows) : flip));
    }
    return __builtin_ctz(moved);
}

}  // namespace

SolutionSet::SolutionSet(std::size_t size, unsigned symmetries)
    : size_(size), symmetries_((symmetries & 0xFF) | 1), entries_(64) {
    if (size > kLargestWithTable) return;
    for (std::size_t square = 0; square < size * size; ++square) {
        table_.push_back(codes(square / size, square % size));
    }
}

SolutionSet::Images SolutionSet::codes(std::uint64_t row, std::uint64_t column) const {
    Images codes;
    for (unsigned s = 0; s < 8; ++s) {
        std::uint64_t r = s & kTranspose ? column : row, c = s & kTranspose ? row : column;
        if (s & kFlipRows) r = size_ - 1 - r;
        if (s & kFlipColumns) c = size_ - 1 - c;
        if (size_ <= kLargestExact) {
            const Wide code = Wide{c + 1} << (5 * (r % kLargestExact));
            codes[s] = {static_cast<std::uint64_t>(code >> 64), static_cast<std::uint64_t>(code)};
        } else {
            codes[s] = {scrambled(scrambled(r + 1) + c), scrambled(scrambled(~c) + r)};
        }
    }
    return codes;
}

SolutionSet::Images SolutionSet::images(const std::int32_t* columns) const {
    Images images{};
    if (table_.empty()) {
        for (std::size_t row = 0; row < size_; ++row) toggle(images, codes(row, columns[row]));
        return images;
    }
    for (std::size_t row = 0; row < size_; ++row) {
        const std::size_t column = std::min<std::size_t>(columns[row], size_ - 1);
        toggle(images, table_[row * size_ + column]);
    }
    return images;
}

SolutionSet::Member SolutionSet::member(const Images& images) const {
    // The low words first and then the high ones, so that the compiler needs no branch.
    unsigned matches = symmetries_;
    for (const auto word : {&Key::low, &Key::high}) {
        std::uint64_t least = UINT64_MAX;
        for (unsigned s = 0; s < 8; ++s) {
            least = std::min(least, images[s].*word | (std::uint64_t{matches >> s & 1} - 1));
        }
        unsigned equal = 0;
        for (unsigned s = 0; s < 8; ++s) equal |= unsigned{images[s].*word == least} << s;
        matches &= equal;
        if ((matches & (matches - 1)) == 0) break;
    }
    const Key key = images[__builtin_ctz(matches)];
    return {key, hash_of(key), matches};
}

std::size_t SolutionSet::place(const Key& key, std::uint64_t hash) const {
    const std::size_t mask = entries_.size() - 1;
    std::size_t at = hash & mask;
    while (!(entries_[at].key == key) && !is_free(entries_[at].key)) at = (at + 1) & mask;
    return at;
}

void SolutionSet::grow() {
    const auto old = std::exchange(entries_, std::vector<Entry>(2 * entries_.size()));
    for (const Entry& entry : old) {
        if (!is_free(entry.key)) entries_[place(entry.key, hash_of(entry.key))] = entry;
    }
}

std::uint32_t SolutionSet::insert(const Member& member, std::uint64_t line,
                                  const std::int32_t* columns) {
    if (4 * classes_ >= 3 * entries_.size()) grow();
    Entry& entry = entries_[place(member.key, member.hash)];
    classes_ += is_free(entry.key);
    entry.key = member.key;
    std::uint32_t& first = entry.lines[__builtin_ctz(member.matches)];
    if (first) return first;
    if (columns) {
        const std::size_t middle = size_ / 2;
        const bool starts_in_middle[] = {std::size_t(columns[0]) == middle, columns[middle] == 0};
        for (const unsigned flip : {kFlipColumns, kFlipRows}) {
            const bool paired = entry.lines[mirrored_slot(member.matches, flip)] != 0;
            mirrored_[flip - 1 + 2 * (size_ % 2 && starts_in_middle[flip - 1])] += paired;
        }
    }
    first = static_cast<std::uint32_t>(std::clamp<std::uint64_t>(line, 1, UINT32_MAX));
    return 0;
}

std::size_t SolutionSet::add(const std::int32_t* columns, const std::uint8_t* valid,
                             std::size_t boards, std::uint64_t line, std::uint32_t* earlier,
                             std::uint64_t step) {
    std::size_t repeated = 0;
    std::array<Member, kBatch> members;
    for (std::size_t start = 0; start < boards; start += kBatch) {
        const std::size_t stop = std::min(start + kBatch, boards);
        for (std::size_t i = start; i < stop; ++i) {
            if (!valid[i]) continue;
            members[i - start] = member(images(columns + i * size_));
            const Entry& entry = entries_[members[i - start].hash & (entries_.size() - 1)];
            __builtin_prefetch(&entry);
            __builtin_prefetch(&entry.lines.back());
        }
        for (std::size_t i = start; i < stop; ++i) {
            earlier[i] =
                valid[i] ? insert(members[i - start], line + i * step, columns + i * size_) : 0;
            repeated += earlier[i] != 0;
        }
    }
    return repeated;
}

template <typename Column>
void SolutionSet::fold(const Column* columns, std::size_t rows) {
    for (std::size_t i = 0; i < rows; ++i) toggle(folded_, codes(folded_rows_++, columns[i]));
}

template void SolutionSet::fold(const std::int32_t*, std::size_t);
template void SolutionSet::fold(const std::int64_t*, std::size_t);

std::uint32_t SolutionSet::add_folded(std::uint64_t line) {
    folded_rows_ = 0;
    return insert(member(std::exchange(folded_, {})), line, nullptr);
}

bool SolutionSet::restore(std::string_view saved) {
    const std::size_t count = saved.size() / sizeof(Entry);
    if (count == 0 || (count & (count - 1)) || saved.size() % sizeof(Entry)) return false;
    std::vector<Entry> entries(count);
    std::memcpy(entries.data(), saved.data(), saved.size());
    const std::size_t used = std::count_if(entries.begin(), entries.end(),
                                           [](const Entry& entry) { return !is_free(entry.key); });
    if (used == count) return false;
    entries_ = std::move(entries);
    classes_ = used;
    return true;
}

std::size_t SolutionSet::absent(const std::int32_t* columns, std::size_t boards,
                                std::int32_t* out) const {
    std::size_t found = 0;
    std::array<Member, kBatch> members;
    for (std::size_t start = 0; start < boards; start += kBatch) {
        const std::size_t stop = std::min(start + kBatch, boards);
        for (std::size_t i = start; i < stop; ++i) {
            members[i - start] = member(images(columns + i * size_));
            __builtin_prefetch(&entries_[members[i - start].hash & (entries_.size() - 1)]);
        }
        for (std::size_t i = start; i < stop; ++i) {
            const Member& sought = members[i - start];
            if (!entries_[place(sought.key, sought.hash)].lines[__builtin_ctz(sought.matches)]) {
                std::copy_n(columns + i * size_, size_, out + found++ * size_);
            }
        }
    }
    return found;
}

}  // namespace qk
