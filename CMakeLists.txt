cmake_minimum_required(VERSION 3.25)
project(ways VERSION 0.1.0 DESCRIPTION "Exact odds for games of chance" LANGUAGES CXX)

option(WAYS_TESTS "Build the unit tests" OFF)
option(WAYS_STATIC "Link the command statically, which halves its start-up time" OFF)

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/rooms.cmake)

# A room may use only those above it; front ends never use each other.
ways_room(support USES utf8proc Threads::Threads)
ways_room(exact USES ways_support gmp)
ways_room(anydice USES ways_support ways_exact gmp)

if(WAYS_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
