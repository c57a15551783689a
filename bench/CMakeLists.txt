pkg_check_modules(PIXMAN REQUIRED IMPORTED_TARGET pixman-1)

file(GLOB sources CONFIGURE_DEPENDS *.c players/*.c scenes/*.c)
add_executable(diorama-bench ${sources})
target_include_directories(diorama-bench PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(diorama-bench PRIVATE diorama squad_senses PkgConfig::PIXMAN PkgConfig::SDL3)
target_compile_definitions(diorama-bench PRIVATE BENCH_HAS_PIXMAN)

find_package(blend2d QUIET)
if(blend2d_FOUND)
    target_link_libraries(diorama-bench PRIVATE blend2d::blend2d)
    target_compile_definitions(diorama-bench PRIVATE BENCH_HAS_BLEND2D)
endif()

dio_embed_shader(diorama-bench raw_vert players/raw.vert)
dio_embed_shader(diorama-bench raw_frag players/raw.frag)
dio_embed_shader(diorama-bench raw_cutout_frag players/raw.frag -DCUTOUT)
dio_embed_shader(diorama-bench turntable_vert players/turntable.vert)
dio_embed_shader(diorama-bench turntable_frag players/turntable.frag)
dio_embed_shader(diorama-bench turntable_masked_frag players/turntable.frag -DMASKED)
dio_embed(diorama-bench script_sprites_js scenes/script_sprites.js)
dio_embed(diorama-bench script_calls_js scenes/script_calls.js)
dio_embed(diorama-bench world_loops_js scenes/world_loops.js)

include(Art.cmake)

target_link_libraries(diorama-bench PRIVATE prince_files)
dio_embed(diorama-bench prince_tick_trace ../games/prince/campaign/solutions/4.trace)
