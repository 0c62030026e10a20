# Makes the library ways_NAME from src/NAME.
#
# A room's headers are reached through a folder that holds a link to that room alone, and rooms are linked
# PRIVATE, so including a room that is not listed under USES does not compile.
function(ways_room name)
    cmake_parse_arguments(PARSE_ARGV 1 ROOM "SHARED" "" "USES")
    set(door ${PROJECT_BINARY_DIR}/rooms/${name})
    file(MAKE_DIRECTORY ${door})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${name} ${door}/${name} SYMBOLIC)

    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    if(ROOM_SHARED)
        add_library(ways_${name} SHARED ${sources})
    else()
        add_library(ways_${name} STATIC ${sources})
        set_property(GLOBAL APPEND PROPERTY WAYS_ROOMS ${name})
    endif()
    target_include_directories(ways_${name} PUBLIC ${door})
    target_link_libraries(ways_${name} PRIVATE ${ROOM_USES})
endfunction()
