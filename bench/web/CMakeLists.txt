# diorama-bench's drawing scenes as WebAssembly, for race.js. web/CMakeLists.txt adds this folder.
set(bench ${PROJECT_SOURCE_DIR}/bench)
file(GLOB sources CONFIGURE_DEPENDS absent.c ${bench}/*.c ${bench}/players/*engine.c
     ${bench}/players/*blend2d.c ${bench}/scenes/*.c)
list(FILTER sources EXCLUDE REGEX "/(script|world_|squad_|prince_|memory|mixing|c_features)[^/]*$")
add_executable(diorama-bench ${sources})
target_include_directories(diorama-bench PRIVATE ${bench})
target_link_libraries(diorama-bench PRIVATE squad_senses)
include(${bench}/Art.cmake)
dio_web_program(diorama-bench bench)
target_link_options(diorama-bench PRIVATE --profiling-funcs)
