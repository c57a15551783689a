dio_add_test(world test_world.c)
target_link_libraries(test_world PRIVATE test_allocations)
