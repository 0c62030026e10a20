# Turns the ocarina's table of notes into a string literal.
block()
    set(file ${PROJECT_SOURCE_DIR}/src/pack/songbook.tsv)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    file(CONFIGURE OUTPUT embedded/songbook.inc CONTENT "R\"tsv(@text@)tsv\"\n" @ONLY)
endblock()
target_include_directories(ways_pack PRIVATE ${PROJECT_BINARY_DIR}/embedded)
