# For a project that takes Diorama by FetchContent or add_subdirectory, does what `make` does in a
# checkout: installs the libraries, here into the build folder, if the system lacks them.

option(DIO_INSTALL_LIBRARIES "Install Diorama's libraries with conda if they are not found" ON)

# A system that has these two, the rarest, is taken to have the rest.
function(dio_has_libraries result)
    find_package(PkgConfig QUIET)
    if(PKG_CONFIG_FOUND)
        pkg_check_modules(DIO_SYSTEM_SDL QUIET sdl3>=3.4)
    endif()
    find_path(dio_system_quickjs quickjs.h PATH_SUFFIXES quickjs NO_CACHE)
    if(DIO_SYSTEM_SDL_FOUND AND dio_system_quickjs)
        set(${result} TRUE PARENT_SCOPE)
    endif()
endfunction()

dio_has_libraries(dio_libraries_found)
if(DIO_INSTALL_LIBRARIES AND NOT dio_libraries_found)
    execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/install-libraries.sh
                            ${PROJECT_BINARY_DIR}/libraries COMMAND_ERROR_IS_FATAL ANY)
    list(PREPEND CMAKE_PREFIX_PATH ${PROJECT_BINARY_DIR}/libraries)
endif()
