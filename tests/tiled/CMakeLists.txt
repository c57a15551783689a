foreach(name reading limits drawing rows blocks shapes sheets exports worlds samples)
    dio_add_test(tiled_${name} test_${name}.c files.c ../gfx/canvas.c)
    target_link_libraries(test_tiled_${name} PRIVATE PkgConfig::MAP_LIBRARIES)
endforeach()
target_link_libraries(test_tiled_drawing PRIVATE test_allocations)

add_dependencies(tests diorama-cli)
dio_add_check(tiled_command ${CMAKE_CURRENT_SOURCE_DIR}/command.sh)
