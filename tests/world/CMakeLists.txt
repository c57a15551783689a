dio_add_test(world test_world.c)
target_link_libraries(test_world PRIVATE test_allocations)
dio_add_test(particles test_particles.c)
dio_add_test(bodies test_bodies.c arena.c)
target_link_libraries(test_bodies PRIVATE test_allocations)
dio_add_test(world_standing test_standing.c)
dio_add_test(paths test_paths.c arena.c)
dio_add_test(components test_components.c)
dio_add_test(world_time test_time.c)
dio_add_test(world_motion test_motion.c)

# The Arm build has the simulation alone, and never reaches what only drawing and maps call.
block(SCOPE_FOR VARIABLES)
    list(APPEND DIO_MATH_FLAGS -O1 -Wl,--unresolved-symbols=ignore-all)
    set(base array error exponential math order profile simd trigonometry)
    set(world body body_contacts body_escape body_move box_tree camera component crowd draw ease family
        field gather hash id_index label look motion overlap overlay particles path path_lattice path_mesh
        scene solid step tilemap_node time transform tweens world)
    list(TRANSFORM base REPLACE "(.+)" "src/base/\\1.c")
    list(TRANSFORM world REPLACE "(.+)" "src/world/\\1.c")
    dio_add_neon_test(world_neon SOURCES tests/world/world_hash.c src/gfx/sorter.c ${base} ${world}
                      KERNELS src/world/particle_kernels.c)
endblock()

add_dependencies(tests example-stroll)
dio_add_check(world_example ${CMAKE_CURRENT_SOURCE_DIR}/example.sh)
