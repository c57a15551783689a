cmake_minimum_required(VERSION 3.25)
project(diorama VERSION 0.1.0 LANGUAGES C)

option(DIO_WERROR "Treat compiler warnings as errors" OFF)
set(DIO_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Fused multiply-add rounds differently, and every CPU must compute the same bytes.
set(DIO_MATH_FLAGS -ffp-contract=off -fno-math-errno)
add_compile_options(${DIO_MATH_FLAGS} -Wall -Wextra -Wshadow -Wstrict-prototypes
                    -Wmissing-prototypes -Wvla -Wformat=2 $<$<BOOL:${DIO_WERROR}>:-Werror>)
if(DIO_SANITIZE)
    add_compile_options(-g -fsanitize=${DIO_SANITIZE} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${DIO_SANITIZE})
endif()

find_package(PkgConfig REQUIRED)
include(cmake/Embed.cmake)
include(cmake/Kernels.cmake)
include(cmake/Tests.cmake)

# Each folder adds its own sources and libraries.
add_library(diorama STATIC)
target_include_directories(diorama PUBLIC include PRIVATE src)
target_compile_definitions(diorama PRIVATE DIO_VERSION="${PROJECT_VERSION}")

file(GLOB DIO_FOLDERS CONFIGURE_DEPENDS src/*/CMakeLists.txt tools/*/CMakeLists.txt
     games/*/CMakeLists.txt examples/CMakeLists.txt bench/CMakeLists.txt tests/*/CMakeLists.txt)
foreach(group src tools games examples bench tests)
    foreach(list_file ${DIO_FOLDERS})
        file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${list_file})
        cmake_path(GET folder PARENT_PATH folder)
        if(folder MATCHES "^${group}")
            add_subdirectory(${folder})
        endif()
    endforeach()
endforeach()
