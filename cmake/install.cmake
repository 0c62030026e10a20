# What `cmake --install` gives. No file holds the prefix, so the tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(WAYS_ZSH_DIR ${CMAKE_INSTALL_DATADIR}/zsh/site-functions CACHE STRING "Where zsh looks for completions")

block()
    set(package ${CMAKE_INSTALL_LIBDIR}/cmake/ways)
    install(TARGETS ways_library EXPORT ways INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY include/ways TYPE INCLUDE)
    install(EXPORT ways NAMESPACE ways:: DESTINATION ${package} FILE ways-targets.cmake)
    write_basic_package_version_file(ways-config-version.cmake COMPATIBILITY AnyNewerVersion)
    install(FILES packaging/ways-config.cmake ${PROJECT_BINARY_DIR}/ways-config-version.cmake
        DESTINATION ${package})

    if(WAYS_COMMAND)
        install(TARGETS ways)
    endif()
    if(TARGET manual)
        set(manual ${PROJECT_BINARY_DIR}/manual)
        set(data ${CMAKE_INSTALL_DATADIR})
        install(FILES ${manual}/ways.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
        install(FILES ${manual}/ways.bash DESTINATION ${data}/bash-completion/completions RENAME ways)
        install(FILES ${manual}/_ways DESTINATION ${WAYS_ZSH_DIR})
        install(FILES ${manual}/ways.fish DESTINATION ${data}/fish/vendor_completions.d)
    endif()

    install(FILES README.md LICENSE packaging/NOTICE.md TYPE DOC)
    install(FILES LICENSE TYPE DOC RENAME copyright) # where Debian's users look
    install(DIRECTORY docs examples TYPE DOC PATTERN build EXCLUDE PATTERN __pycache__ EXCLUDE)
endblock()

set(WAYS_NOTICES_MISSING WARNING CACHE STRING "What it is if a library's notice cannot be found")
configure_file(cmake/install_notices.cmake.in install_notices.cmake @ONLY)
install(SCRIPT ${PROJECT_BINARY_DIR}/install_notices.cmake)
