// Which of the compiled instruction sets this CPU can run. The features are those that
// CMakeLists.txt turns on, except LZCNT, which every CPU with AVX2 and BMI2 has.
#include "common/buffers.hpp"
#include "common/dispatch.hpp"

namespace {

int widest_instruction_set() {
#if defined(__x86_64__)
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#if defined(QK_EMULATE_AVX512)
    const bool avx512 = true;
#else
    const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
#endif
    if (avx2) return avx512 ? qk::kAvx512 : qk::kAvx2;
#endif
    return qk::kPortable;
}

}  // namespace

NB_MODULE(cpu, module) {
    // A program may still hold our objects as it exits, which is no fault to print a page about.
    // The setting holds for all our modules, and this one is always loaded.
    nanobind::set_leak_warnings(false);
    module.def("widest_instruction_set", widest_instruction_set);
}
