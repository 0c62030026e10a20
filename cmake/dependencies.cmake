find_package(Threads REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(tomlplusplus_INCLUDE_DIR toml++/toml.h REQUIRED) # headers alone: it ships no static library

# Makes the target NAME for a library that ships no CMake package.
function(ways_find_library name header)
    find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
    if(WAYS_STATIC)
        find_library(${name}_LIBRARY lib${name}.a REQUIRED)
    else()
        find_library(${name}_LIBRARY ${name} REQUIRED)
    endif()
    add_library(${name} UNKNOWN IMPORTED)
    set_target_properties(${name} PROPERTIES
        IMPORTED_LOCATION ${${name}_LIBRARY}
        INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE_DIR})
endfunction()

ways_find_library(minizip minizip/zip.h)
ways_find_library(z zlib.h)
ways_find_library(gmp gmpxx.h)
ways_find_library(utf8proc utf8proc.h)
