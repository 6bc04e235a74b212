cmake_minimum_required(VERSION 3.16)
project(tally C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
find_package(Threads REQUIRED)

include(CheckCCompilerFlag)
check_c_compiler_flag(-fwrapv HAS_WRAPV)
check_c_compiler_flag(-fsanitize=address HAS_SANITIZER)
check_c_compiler_flag(-fno-rtti HAS_RTTI)
message(STATUS "probes: ${CMAKE_SIZEOF_VOID_P} [${HAS_WRAPV}] [${HAS_SANITIZER}] [${HAS_RTTI}]")

add_library(library SHARED src/tally.c)
set_target_properties(library PROPERTIES OUTPUT_NAME tally C_VISIBILITY_PRESET hidden)
target_include_directories(library PUBLIC include)
target_precompile_headers(library PRIVATE <string.h>)

add_library(program STATIC src/main.c)
set_target_properties(program PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
target_link_libraries(program library Threads::Threads)

file(TOUCH ${CMAKE_BINARY_DIR}/empty.c)
add_executable(tally ${CMAKE_BINARY_DIR}/empty.c)
target_link_libraries(tally program)
