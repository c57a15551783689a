foreach(name stage_a damaged checks reload)
    dio_add_test(real2d_${name} test_${name}.c draft.c)
    target_link_libraries(test_real2d_${name} PRIVATE real2d_tool PkgConfig::JANSSON PkgConfig::LIBZIP)
endforeach()
dio_add_test(real2d_bands test_bands.c)
dio_add_test(real2d_shared_head test_shared_head.c)
target_link_libraries(test_real2d_shared_head PRIVATE real2d_tool)

dio_add_test(real2d_motion test_motion.c)
target_link_libraries(test_real2d_motion PRIVATE baker_fixture)
dio_add_check(real2d_motion_gpu $<TARGET_FILE:test_real2d_motion> gpu)

dio_add_test(real2d_renderers test_renderers.c reference.c)
target_link_libraries(test_real2d_renderers PRIVATE real2d_tool test_allocations)
dio_add_check(real2d_gpu $<TARGET_FILE:test_real2d_renderers> gpu)
dio_add_check(real2d_gpu_validated ${PROJECT_SOURCE_DIR}/tests/gpu/validated.sh
              $<TARGET_FILE:test_real2d_renderers> gpu)

set(sources base/arena base/array base/error base/math base/simd base/wide real2d/clips
    real2d/evaluate real2d/handover real2d/joints real2d/lease real2d/model real2d/plan real2d/pose
    real2d/rectangle real2d/terrain real2d/texels real2d/triangles real2d/vertices
    real2d/workspace)
list(TRANSFORM sources REPLACE ".+" "src/\\0.c")
dio_add_neon_test(real2d_neon SOURCES tests/real2d/same_bytes.c ${sources}
                  KERNELS src/real2d/tile.c)
dio_add_check(real2d_same_bytes $<TARGET_FILE:test_real2d_neon>)

dio_add_check(real2d_command ${CMAKE_CURRENT_SOURCE_DIR}/command.sh $<TARGET_FILE:diorama-cli>)
dio_add_check(real2d_script ${CMAKE_CURRENT_SOURCE_DIR}/script.sh soft)
dio_add_check(real2d_script_gpu ${CMAKE_CURRENT_SOURCE_DIR}/script.sh gpu)
dio_add_check(real2d_node ${CMAKE_CURRENT_SOURCE_DIR}/script.sh soft motion.js)
dio_add_check(real2d_node_gpu ${CMAKE_CURRENT_SOURCE_DIR}/script.sh gpu motion.js)
dio_add_check(real2d_games ${CMAKE_CURRENT_SOURCE_DIR}/games.sh $<TARGET_FILE:diorama-cli>)
dio_add_check(real2d_games_gpu ${CMAKE_CURRENT_SOURCE_DIR}/games.sh $<TARGET_FILE:diorama-cli> gpu)
