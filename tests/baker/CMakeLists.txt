add_library(baker_fixture STATIC EXCLUDE_FROM_ALL art.c oven.c shelf.c turns.c)
target_link_libraries(baker_fixture PUBLIC test_support baker real2d_tool PkgConfig::SDL3)

foreach(name openraster psd recipes loose clips sources characters matching meshes samples
        turnarounds)
    dio_add_test(baker_${name} test_${name}.c)
    target_link_libraries(test_baker_${name} PRIVATE baker_fixture)
endforeach()
target_link_libraries(test_baker_psd PRIVATE PkgConfig::MAP_LIBRARIES)
dio_add_check(baker_figure $<TARGET_FILE:test_baker_turnarounds> figure)
set_tests_properties(baker_turnarounds baker_figure PROPERTIES LABELS slow)

dio_add_check(baker_real_art ${CMAKE_CURRENT_SOURCE_DIR}/real_art.sh)
set_tests_properties(baker_real_art PROPERTIES LABELS slow)
dio_add_check(baker_command ${CMAKE_CURRENT_SOURCE_DIR}/command.sh $<TARGET_FILE:diorama-cli>)
