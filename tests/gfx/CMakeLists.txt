foreach(name drawing depth textures occlusion shortcuts effects)
    dio_add_test(gfx_${name} test_${name}.c canvas.c)
endforeach()
target_link_libraries(test_gfx_textures PRIVATE test_allocations)

set(base array error math simd wide)
set(front copies cut derived draw frame gfx oversize pass pass_primitives recolor resize screen_effects shape sprite styled
    surface texture soft/choice soft/pick soft/soft soft/traces)
get_target_property(kernels soft_scalar SOURCES)
list(TRANSFORM base REPLACE ".+" "src/base/\\0.c")
list(TRANSFORM front REPLACE ".+" "src/gfx/\\0.c")
list(TRANSFORM kernels PREPEND src/gfx/)
dio_add_neon_test(gfx_neon SOURCES tests/gfx/same_bytes.c tests/gfx/no_window.c ${base} ${front}
                  KERNELS ${kernels})
dio_add_check(gfx_same_bytes $<TARGET_FILE:test_gfx_neon>)
