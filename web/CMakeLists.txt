# The engine as WebAssembly. scripts/web.sh configures this with Emscripten.
#
# It reads the lists of sources in src/, answers their searches for libraries with those of
# SourceLibraries.cmake, and then swaps the desktop's hosts for the page's.
cmake_minimum_required(VERSION 3.25)
project(diorama-web LANGUAGES C CXX)

cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)
set(PROJECT_SOURCE_DIR ${root})
set(DIO_LIBRARY_SOURCES "" CACHE PATH "The folder that scripts/library-sources.sh has filled")
set(DIO_WEB_CLANG clang CACHE FILEPATH "The compiler that emcc runs")
option(DIO_WERROR "Treat compiler warnings as errors" OFF)
set(CMAKE_C_STANDARD 17)

set(DIO_LIBRARY_FLAGS -msimd128 -pthread -ffp-contract=off -fno-math-errno)
add_compile_options(${DIO_LIBRARY_FLAGS} -Wall -Wextra -Wno-missing-field-initializers
                    -Wno-unterminated-string-initialization -Wno-bitwise-instead-of-logical
                    $<$<BOOL:${DIO_WERROR}>:-Werror>)

# emcc takes longer to start than most of these files take to compile, so it only links.
execute_process(COMMAND ${CMAKE_C_COMPILER} --cflags -pthread OUTPUT_VARIABLE emcc_flags
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
foreach(language C CXX)
    string(REPLACE <CMAKE_${language}_COMPILER> "${DIO_WEB_CLANG} ${emcc_flags}"
           CMAKE_${language}_COMPILE_OBJECT ${CMAKE_${language}_COMPILE_OBJECT})
endforeach()

include(${root}/cmake/SourceLibraries.cmake)
# Debian 12 has a HarfBuzz from before paint graphs.
target_compile_definitions(built_harfbuzz INTERFACE hb_ot_color_has_paint=hb_ot_color_has_layers)
include(${root}/cmake/Embed.cmake)
include(${root}/cmake/Kernels.cmake)
include(Modules.cmake)

function(pkg_check_modules name)
    if(NOT TARGET PkgConfig::${name})
        add_library(PkgConfig::${name} INTERFACE IMPORTED GLOBAL)
    endif()
endfunction()
function(dio_embed_shader target symbol)
    set_property(GLOBAL APPEND_STRING PROPERTY no_shaders
                 "const unsigned char ${symbol}[1];\nconst unsigned long ${symbol}_size;\n")
endfunction()
foreach(name HARFBUZZ HARFBUZZ_RASTER GRAPHITE QUICKJS_LIBRARY)
    set(DIO_${name} m CACHE INTERNAL "")
endforeach()
foreach(name HARFBUZZ_INCLUDE QUICKJS_INCLUDE)
    set(DIO_${name} ${PROJECT_BINARY_DIR} CACHE INTERNAL "")
endforeach()

file(STRINGS ${root}/CMakeLists.txt lines REGEX "^project\\(|^foreach\\(folder app ")
string(REGEX MATCH "VERSION ([0-9.]+).*folder ([^)]*)" lines "${lines}")
separate_arguments(folders UNIX_COMMAND ${CMAKE_MATCH_2})
add_library(diorama STATIC)
target_include_directories(diorama PUBLIC ${root}/include ${root}/src)
target_compile_definitions(diorama PRIVATE DIO_VERSION="${CMAKE_MATCH_1}")
target_link_libraries(diorama PRIVATE source_libraries)
foreach(folder ${folders})
    add_subdirectory(${root}/src/${folder} ${folder})
endforeach()

get_target_property(sources diorama SOURCES)
list(FILTER sources EXCLUDE REGEX "/(sdl|gpu|quickjs)/")
list(FILTER sources EXCLUDE REGEX "/(sound/(mp3|ogg|sndfile)|audio/sound_file)\\.c$")
list(FILTER sources EXCLUDE REGEX "/assets/(layer|openraster|psd)")
file(GLOB hosts CONFIGURE_DEPENDS ${root}/src/platform/web/*.c ${root}/src/script/web/*.c)
get_property(no_shaders GLOBAL PROPERTY no_shaders)
file(CONFIGURE OUTPUT no_shaders.c CONTENT "${no_shaders}")
set_target_properties(diorama PROPERTIES SOURCES "${sources};${hosts};${PROJECT_BINARY_DIR}/no_shaders.c")

# The module, with the files of engine/, goes into the folder that `diorama pack` copies.
cmake_path(GET PROJECT_BINARY_DIR PARENT_PATH runtime)
string(APPEND runtime /web-runtime)
set(exports malloc free dio_host_settle dio_script_run dio_script_resume dio_script_exit_status)
foreach(name running begin_frame tick_due begin_tick end_tick begin_draw end_draw end_frame finish)
    list(APPEND exports dio_app_${name})
endforeach()
foreach(name sin cos tan asin acos atan atan2d exp expm1 log log2 log10 log1p pow cbrt hypot
        sinh cosh tanh asinh acosh atanh)
    list(APPEND exports dio_${name})
endforeach()
list(TRANSFORM exports PREPEND _)
list(JOIN exports , exports)

add_executable(player absent.c player.c sound.c)
dio_web_module(player diorama ${runtime}/engine)
set_property(TARGET player APPEND PROPERTY LINK_DEPENDS ${root}/web/realm.js)
target_link_libraries(player PRIVATE diorama source_libraries)
target_link_options(player PRIVATE --no-entry --pre-js=${root}/web/realm.js
    -sEXPORTED_FUNCTIONS=${exports}
    -sEXPORTED_RUNTIME_METHODS=FS,wasmMemory,stackSave,stackAlloc,stackRestore
    -pthread -Wno-pthreads-mem-growth -sPTHREAD_POOL_SIZE=2*navigator.hardwareConcurrency-2)

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} engine/*.js engine/*.css)
foreach(file ${files} index.html)
    configure_file(${file} ${runtime}/${file} COPYONLY)
endforeach()
list(APPEND files engine/diorama.js engine/diorama.wasm)

file(GLOB notices RELATIVE ${DIO_LIBRARY_SOURCES} ${DIO_LIBRARY_SOURCES}/*/debian/copyright)
macro(add_licence from name)
    configure_file(${from} ${runtime}/licenses/${name}.txt COPYONLY)
    list(APPEND files licenses/${name}.txt)
endmacro()
foreach(notice ${notices})
    string(REGEX MATCH "^[^/]*" package ${notice})
    add_licence(${DIO_LIBRARY_SOURCES}/${notice} ${package})
endforeach()
add_licence(${root}/LICENSE diorama)
add_licence(${DIO_LIBRARY_SOURCES}/fribidi/COPYING fribidi-LGPL)
add_licence(${EMSCRIPTEN_ROOT_PATH}/LICENSE emscripten)
add_licence(${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT musl)
include(${root}/cmake/Licences.cmake)
file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/font-licence)
copy_licences(${DIO_DEFAULT_FONT} DejaVuSans.ttf ${PROJECT_BINARY_DIR}/font-licence)
file(GLOB font_licences ${PROJECT_BINARY_DIR}/font-licence/*/*)
foreach(licence ${font_licences})
    cmake_path(GET licence STEM name)
    add_licence(${licence} dejavu-${name})
endforeach()
list(JOIN files "\n" files)
# Last, as it is what says that the folder is whole.
file(CONFIGURE OUTPUT files.txt CONTENT "${files}\n")
add_custom_target(runtime ALL DEPENDS player
                  COMMAND ${CMAKE_COMMAND} -E copy_if_different files.txt ${runtime})

add_subdirectory(${root}/site site EXCLUDE_FROM_ALL)
add_subdirectory(${root}/bench/web bench EXCLUDE_FROM_ALL)
