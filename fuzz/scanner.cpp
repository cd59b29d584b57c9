// Fuzzes the native scanners under ASan: each must stay inside its buffers, and give the numbers
// that stand in the bytes it says it has read. docs/architecture.md has the command.
#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

#include "reading/scan.hpp"

namespace {

void require(bool holds) {
    if (!holds) std::abort();
}

std::vector<std::int64_t> numbers_in(std::string_view text) {
    std::vector<std::int64_t> numbers;
    bool inside = false;
    for (const char c : text) {
        const bool is_digit = c >= '0' && c <= '9';
        if (is_digit && !inside) numbers.push_back(0);
        if (is_digit) numbers.back() = numbers.back() * 10 + (c - '0');
        inside = is_digit;
    }
    return numbers;
}

// A skeleton for scan_lines: the line without its spaces, and with a '0' for each number.
std::string skeleton_of(std::string_view line) {
    std::string skeleton;
    bool inside = false;
    for (const char c : line) {
        const bool is_digit = c >= '0' && c <= '9';
        if (is_digit ? !inside : c != ' ') skeleton += is_digit ? '0' : c;
        inside = is_digit;
    }
    return skeleton;
}

void check_run(std::string_view text, std::size_t room) {
    std::vector<std::int32_t> out(room);
    const auto scanned = qk::scan_run(text, out.data(), room);
    require(scanned.numbers <= room && scanned.bytes <= text.size());
    const auto expected = numbers_in(text.substr(0, scanned.bytes));
    require(std::equal(expected.begin(), expected.end(), out.data(), out.data() + scanned.numbers));
}

void check_lines(std::string_view text, std::size_t room, std::size_t choice) {
    const std::string skeleton = skeleton_of(text.substr(0, text.find('\n')));
    const std::size_t each = std::count(skeleton.begin(), skeleton.end(), '0');
    if (each == 0) return;
    const std::size_t skip = choice % each, width = 1 + choice / each % (each - skip);
    std::vector<std::int32_t> out(room);
    const auto scanned = qk::scan_lines(text, skeleton, skip, width, out.data(), room);
    require(scanned.numbers <= room && scanned.bytes <= text.size());
    // A wildcard passes over digits, so with one only the bounds can be checked.
    if (skeleton.find_first_of("\x01\x02") != std::string::npos) return;
    const auto read = text.substr(0, scanned.bytes);
    const std::size_t lines = std::count(read.begin(), read.end(), '\n');
    const auto all = numbers_in(read);
    require(scanned.numbers == lines * width && all.size() == lines * each);
    for (std::size_t i = 0; i < scanned.numbers; ++i) {
        require(out[i] == all[i / width * each + skip + i % width]);
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size < 2) return 0;
    const std::string_view text(reinterpret_cast<const char*>(data) + 2, size - 2);
    check_run(text, data[0]);
    check_lines(text, data[0], data[1]);
    return 0;
}
