# Turns the built-in game's file into a string literal, so that the example is its only source.
block()
    set(file ${PROJECT_SOURCE_DIR}/examples/games/totient.toml)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    file(CONFIGURE OUTPUT embedded/games/totient.inc CONTENT "R\"toml(@text@)toml\"\n" @ONLY)
endblock()
target_include_directories(ways_reels PRIVATE ${PROJECT_BINARY_DIR}/embedded ${tomlplusplus_INCLUDE_DIR})

# toml++ is large and reads one small file: keep it to one unit, and optimise that for size.
set_source_files_properties(src/reels/files/document.cpp PROPERTIES COMPILE_OPTIONS -Os SKIP_UNITY_BUILD_INCLUSION ON)
