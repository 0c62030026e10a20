find_package(GTest REQUIRED)

# One test program for each room that has a folder here.
get_property(rooms GLOBAL PROPERTY WAYS_ROOMS)
list(TRANSFORM rooms PREPEND ways_ OUTPUT_VARIABLE libraries)
foreach(room IN LISTS rooms)
    file(GLOB sources CONFIGURE_DEPENDS ${room}/*.cpp)
    if(sources)
        add_executable(${room}_tests ${sources})
        target_link_libraries(${room}_tests PRIVATE ${libraries} gmp GTest::gtest_main)
        target_include_directories(${room}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
        target_compile_definitions(${room}_tests PRIVATE WAYS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
        # The rooms do the work; optimising the tests themselves only slows the build.
        target_compile_options(${room}_tests PRIVATE -O0)
        set_target_properties(${room}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
        add_test(NAME ${room} COMMAND ${room}_tests)
    endif()
endforeach()
