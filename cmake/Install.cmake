# The runtime that `diorama pack` copies, and `cmake --install`. Both carry the shared libraries
# that the programs were built with, so neither needs the build's environment afterwards.

set(programs diorama-cli diorama-squad diorama-prince)

# Bundle.cmake overwrites a program's search path, for which these reserve the room. It must be a
# DT_RPATH, which also serves the libraries' own libraries, so that flag comes after pkg-config's.
set_target_properties(${programs} diorama-player PROPERTIES
                      BUILD_RPATH ${PROJECT_BINARY_DIR}/room/for/the/installed/search/path)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    foreach(program ${programs} diorama-player)
        target_link_libraries(${program} PRIVATE -Wl,--disable-new-dtags)
    endforeach()
endif()

find_program(DIO_PATCHELF patchelf)
set(settings ${PROJECT_BINARY_DIR}/bundle-$<CONFIG>.cmake)
file(GENERATE OUTPUT ${settings} CONTENT "
cmake_policy(VERSION 3.25)
set(SOURCE [[${PROJECT_SOURCE_DIR}]])
set(VERSION ${PROJECT_VERSION})
set(CMAKE_OBJDUMP [[${CMAKE_OBJDUMP}]])
set(COMPILER [[${CMAKE_C_COMPILER}]])
set(NM [[${CMAKE_NM}]])
set(PATCHELF [[${DIO_PATCHELF}]])
set(STRIP [[${CMAKE_STRIP}]])
set(PLAYER [[$<TARGET_FILE:diorama-player>]])
set(PROGRAMS [[$<TARGET_FILE:diorama-cli>;$<TARGET_FILE:diorama-squad>;$<TARGET_FILE:diorama-prince>]])
set(COMPILED_IN [[${DIO_QUICKJS_LIBRARY};${DIO_HARFBUZZ};${DIO_DEFAULT_FONT}]])
set(LINKED_WITH [[${DIO_HARFBUZZ_RASTER};${DIO_HARFBUZZ}]])
set(RUNTIME [[${PROJECT_BINARY_DIR}/runtime]])
include([[${CMAKE_CURRENT_LIST_DIR}/Bundle.cmake]])
")

if(WIN32)
    include(windows/Player.cmake)
endif()
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    install(CODE "message(FATAL_ERROR \"Diorama can be installed only on Linux\")")
    return()
endif()

add_custom_command(OUTPUT runtime/files.txt VERBATIM
                   DEPENDS diorama-player LICENSE cmake/Bundle.cmake cmake/Licences.cmake
                           cmake/NOTICE.txt
                   COMMAND ${CMAKE_COMMAND} -DACTION=runtime -P ${settings})
add_custom_target(diorama-runtime ALL DEPENDS runtime/files.txt)
add_custom_target(installable DEPENDS diorama-runtime ${programs})

include(CMakePackageConfigHelpers)
write_basic_package_version_file(DioramaConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/DioramaConfigVersion.cmake DESTINATION lib/cmake/Diorama)
install(TARGETS diorama ARCHIVE DESTINATION lib)
install(DIRECTORY include/diorama DESTINATION include)
install(FILES LICENSE DESTINATION share/doc/diorama)
install(DIRECTORY docs examples types DESTINATION share/doc/diorama)
install(CODE "set(ACTION install)\ninclude([[${settings}]])")
# Last, as that empties lib/diorama.
install(DIRECTORY ${PROJECT_BINARY_DIR}/web-runtime DESTINATION lib/diorama OPTIONAL)
install(DIRECTORY ${PROJECT_BINARY_DIR}/windows-runtime DESTINATION lib/diorama OPTIONAL)
