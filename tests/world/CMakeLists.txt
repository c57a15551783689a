dio_add_test(world test_world.c)
target_link_libraries(test_world PRIVATE test_allocations)
dio_add_test(particles test_particles.c)
