cmake_minimum_required(VERSION 3.25)
project(ways VERSION 0.1.0 DESCRIPTION "Exact odds for games of chance" LANGUAGES CXX)

option(WAYS_COMMAND "Build the command" ON)
option(WAYS_TESTS "Build the unit tests" OFF)
option(WAYS_WORKBENCH "Build the page of `ways serve`, which needs Node.js and npm" ON)
option(WAYS_STATIC "Link the command statically, which halves its start-up time" OFF)

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/rooms.cmake)

# A room may use only those above it; front ends never use each other.
ways_room(support USES utf8proc Threads::Threads)
ways_room(exact USES ways_support gmp)
ways_room(anydice USES ways_support ways_exact gmp)
ways_room(notation USES ways_support ways_exact gmp)
ways_room(reels USES ways_support ways_exact gmp)
ways_room(funciton USES ways_support gmp)
ways_room(pack USES ways_support gmp)
ways_room(report USES ways_support ways_exact gmp minizip z)
ways_room(api USES ways_support ways_exact ways_anydice ways_notation ways_reels ways_funciton ways_pack ways_report gmp nlohmann_json::nlohmann_json)
include(cmake/games.cmake)
include(cmake/songbook.cmake)
if(CMAKE_BUILD_TYPE STREQUAL "Release")
    target_compile_options(ways_anydice PRIVATE -O3)
endif()

if(WAYS_COMMAND)
    include(cmake/command.cmake)
endif()

if(WAYS_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

add_executable(bench_walk EXCLUDE_FROM_ALL bench/walk.cpp)
target_link_libraries(bench_walk PRIVATE ways_reels ways_exact ways_support gmp)
