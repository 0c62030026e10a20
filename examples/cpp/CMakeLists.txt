cmake_minimum_required(VERSION 3.25)
project(ability LANGUAGES CXX)

find_package(ways 0.1 REQUIRED)
add_executable(ability ability.cpp)
target_link_libraries(ability PRIVATE ways::ways)
