# Writes the man page and the completions into manual/, from the command's own tables of options.
ways_room(manual USES ways_cli)
add_executable(write_manual src/manual/main.cpp)
target_link_libraries(write_manual PRIVATE ways_manual ways_cli ways_support)
target_compile_definitions(write_manual PRIVATE WAYS_VERSION="${PROJECT_VERSION}")
# It runs once, on a few words.
target_compile_options(ways_manual PRIVATE -O0)
target_compile_options(write_manual PRIVATE -O0)

block()
    set(folder ${PROJECT_BINARY_DIR}/manual)
    set(files ${folder}/ways.1 ${folder}/ways.bash ${folder}/_ways ${folder}/ways.fish)
    add_custom_command(OUTPUT ${files}
        COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
        COMMAND write_manual ${folder}
        DEPENDS write_manual
        COMMENT "Writing the man page and the completions"
        VERBATIM)
    add_custom_target(manual ALL DEPENDS ${files})
endblock()
