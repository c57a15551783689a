foreach(name sight shading shapes order horror)
    dio_add_test(light_${name} test_${name}.c room.c)
endforeach()
dio_add_test(light_gpu test_gpu.c fight.c)
dio_add_test(light_cost test_cost.c fight.c)
target_link_libraries(test_light_cost PRIVATE test_allocations)

set(base array error math order simd wide)
set(gfx copies cut derived draw effect footprint frame gfx oversize pass pass_primitives recolor resize shape sorter sprite
    styled surface texture soft/choice soft/pick soft/soft soft/traces)
set(light cast cells dread events face field glow light memory patch pieces post projection ramp
    shapes sight strokes tiles)
list(TRANSFORM base REPLACE ".+" "src/base/\\0.c")
list(TRANSFORM gfx REPLACE ".+" "src/gfx/\\0.c")
list(TRANSFORM light REPLACE ".+" "src/light/\\0.c")
get_target_property(kernels soft_scalar SOURCES)
list(TRANSFORM kernels PREPEND src/gfx/)
get_target_property(own_kernels light_kernels_scalar SOURCES)
list(TRANSFORM own_kernels PREPEND src/light/)
dio_add_neon_test(light_neon
                  SOURCES tests/light/same_bytes.c tests/light/fight.c tests/light/no_shaders.c
                          tests/gfx/no_window.c ${base} ${gfx} ${light}
                  KERNELS ${kernels} ${own_kernels})
target_sources(test_light_neon PRIVATE fight.c)
dio_add_check(light_same_bytes $<TARGET_FILE:test_light_neon>)
