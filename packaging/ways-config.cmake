# find_package(ways) gives the target ways::ways. Its header needs no other package.
include("${CMAKE_CURRENT_LIST_DIR}/ways-targets.cmake")
