cmake_minimum_required(VERSION 3.20...3.30)
project(queenkit LANGUAGES CXX)

if(MSVC)
  message(FATAL_ERROR "queenkit needs GCC's vector extensions, which MSVC lacks. Install a wheel, "
                      "or put MinGW-w64's g++ on the PATH and set CXX=g++.")
endif()

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

option(QUEENKIT_SANITIZE "Build with ASan and UBSan" OFF)
if(QUEENKIT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=address,undefined)
endif()

if(MINGW)
  add_link_options(-static -s)  # A user has none of MinGW's DLLs.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC spills AVX registers with aligned moves to a stack that it does not align (bug 54412).
    add_compile_options(-Wa,-muse-unaligned-vector-move)
  endif()
endif()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

# Narrowest first. The linker keeps the first copy of an inline function that it meets, so this
# order is what keeps wide instructions out of the code that a narrower CPU runs.
set(instruction_sets portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  list(APPEND instruction_sets avx2 avx512)
endif()
set(avx2_flags -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt)
set(avx512_flags ${avx2_flags} -mavx512f -mavx512bw -mavx512dq -mavx512vl)

option(QUEENKIT_EMULATE_AVX512 "Build the AVX-512 kernels for AVX2 with SIMDe, to test them" OFF)
if(QUEENKIT_EMULATE_AVX512)
  set(avx512_flags ${avx2_flags} -Wno-psabi -include common/stand_ins.hpp)
  add_compile_definitions(QK_EMULATE_AVX512)
endif()

# Kernels stand apart from their bindings, which nanobind compiles for size.
function(add_kernels target module)
  add_library(${target} OBJECT ${ARGN})
  target_include_directories(${target} PRIVATE native)
  # Fused multiply-adds round differently, so a seed would give another result on another CPU.
  target_compile_options(${target} PRIVATE -O3 -Wall -Wextra -ffp-contract=off)
  target_sources(${module} PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

# Each folder of native/ with a bindings.cpp is one module of queenkit._native. Its *.isa.cpp
# files are compiled once per instruction set.
file(GLOB all_bindings CONFIGURE_DEPENDS native/*/bindings.cpp)
foreach(bindings IN LISTS all_bindings)
  cmake_path(GET bindings PARENT_PATH folder)
  cmake_path(GET folder FILENAME module)
  nanobind_add_module(${module} STABLE_ABI NB_STATIC NB_DOMAIN queenkit ${bindings})
  target_include_directories(${module} PRIVATE native)
  target_link_libraries(${module} PRIVATE Threads::Threads)
  install(TARGETS ${module} LIBRARY DESTINATION queenkit/_native)

  file(GLOB plain_sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  file(GLOB vector_sources CONFIGURE_DEPENDS ${folder}/*.isa.cpp)
  list(REMOVE_ITEM plain_sources ${bindings} ${vector_sources})
  if(plain_sources)
    add_kernels(${module}_kernels ${module} ${plain_sources})
  endif()
  if(vector_sources)
    foreach(isa IN LISTS instruction_sets)
      add_kernels(${module}_${isa} ${module} ${vector_sources})
      target_compile_definitions(${module}_${isa} PRIVATE QK_ISA=${isa})
      target_compile_options(${module}_${isa} PRIVATE ${${isa}_flags})
    endforeach()
  endif()
endforeach()
