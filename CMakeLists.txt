cmake_minimum_required(VERSION 3.25)
project(ways VERSION 0.1.0 DESCRIPTION "Exact odds for games of chance" LANGUAGES CXX)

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
ways_room(server USES ways_support ways_exact ways_anydice ways_report ways_api gmp Boost::headers)
ways_room(cli USES ways_support ways_exact ways_anydice ways_notation ways_reels ways_funciton ways_pack ways_report ways_api ways_server gmp CLI11::CLI11)
include(cmake/games.cmake)
include(cmake/songbook.cmake)
include(cmake/page.cmake)
if(CMAKE_BUILD_TYPE STREQUAL "Release")
    target_compile_options(ways_anydice PRIVATE -O3)
endif()

add_executable(ways src/cli/main.cpp)
target_link_libraries(ways PRIVATE ways_cli ways_support)
target_compile_definitions(ways PRIVATE WAYS_VERSION="${PROJECT_VERSION}")
if(WAYS_STATIC)
    target_link_options(ways PRIVATE -static)
endif()
# CLI11 runs once, on a few words; optimising it for speed only slows the build.
set_source_files_properties(src/cli/command_line.cpp PROPERTIES COMPILE_OPTIONS -Os)
# Likewise Beast, which reads a few headers.
set_source_files_properties(src/server/request.cpp PROPERTIES COMPILE_OPTIONS -Os)

if(WAYS_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

add_executable(bench_walk EXCLUDE_FROM_ALL bench/walk.cpp)
target_link_libraries(bench_walk PRIVATE ways_reels ways_exact ways_support gmp)
