# The site's own modules: the baker, and the two games in C. web/CMakeLists.txt adds this folder, and
# scripts/site.sh builds its target.
add_library(engine_for_site INTERFACE)
target_link_libraries(engine_for_site INTERFACE diorama source_libraries)
link_libraries(engine_for_site)
add_compile_definitions(dio_app_run=dio_web_run) # see web/program.c
foreach(folder tools/baker games/squad games/prince)
    add_subdirectory(${root}/${folder} ${folder})
endforeach()

file(GLOB layered ${root}/src/assets/layer*.c ${root}/src/assets/openraster.c ${root}/src/assets/psd*.c)
set(commands ${root}/tools/diorama/real2d)
add_executable(baker-module baker/module.c ${root}/web/absent.c ${layered} ${commands}/export.c
               ${commands}/flags.c ${commands}/studio.c)
target_include_directories(baker-module PRIVATE ${root}/tools/diorama)
target_link_libraries(baker-module PRIVATE baker)
target_link_options(baker-module PRIVATE --no-entry
                    -sEXPORTED_RUNTIME_METHODS=FS,wasmMemory,ccall,UTF8ToString)
dio_web_module(baker-module baker ${PROJECT_BINARY_DIR}/modules)

dio_web_program(diorama-squad squad)
dio_web_program(diorama-prince prince)
add_custom_target(site-modules DEPENDS baker-module diorama-squad diorama-prince)
