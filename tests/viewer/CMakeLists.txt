dio_add_test(viewer test_viewer.c)
target_link_libraries(test_viewer PRIVATE viewer baker_fixture)
dio_add_check(viewer_window ${CMAKE_CURRENT_SOURCE_DIR}/window.sh)
