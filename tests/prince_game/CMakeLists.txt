find_package(ZLIB REQUIRED)
dio_add_test(prince_original test_original.c)
target_link_libraries(test_prince_original PRIVATE prince_game ZLIB::ZLIB)

dio_add_test(prince_decoders test_decoders.c)
target_link_libraries(test_prince_decoders PRIVATE prince_game)

add_library(prince_fixture STATIC EXCLUDE_FROM_ALL fixture.c)
target_link_libraries(prince_fixture PUBLIC prince_game test_support)
foreach(name shell replays copies)
    dio_add_test(prince_${name} test_${name}.c)
    target_link_libraries(test_prince_${name} PRIVATE prince_fixture)
endforeach()
target_link_libraries(test_prince_shell PRIVATE test_allocations)

add_dependencies(tests diorama-prince)
dio_add_check(prince_window ${CMAKE_CURRENT_SOURCE_DIR}/window.sh)
