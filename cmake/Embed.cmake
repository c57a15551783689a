# Files compiled into the programs: shaders, the default font, scripts and the games' data.

# Everything that lint needs to exist before it can parse the sources.
add_custom_target(generated)

# dio_embed(TARGET SYMBOL FILE) defines, in TARGET, the two objects that DIO_EMBEDDED(SYMBOL)
# declares: SYMBOL[], the file's bytes and a closing zero, and SYMBOL_size, without that zero.
function(dio_embed target symbol file)
    cmake_path(ABSOLUTE_PATH file)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${symbol}.c)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WriteEmbedded.cmake)
    add_custom_command(OUTPUT ${source} DEPENDS ${file} ${script} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DINPUT=${file} -DOUTPUT=${source} -P ${script})
    add_library(${symbol} OBJECT ${source})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${symbol}>)
endfunction()

# dio_embed_shader(TARGET SYMBOL FILE) compiles GLSL to SPIR-V and embeds that.
function(dio_embed_shader target symbol file)
    find_program(DIO_GLSLANG glslangValidator REQUIRED)
    cmake_path(ABSOLUTE_PATH file)
    set(spirv ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.spv)
    add_custom_command(OUTPUT ${spirv} DEPENDS ${file} DEPFILE ${spirv}.d VERBATIM
        COMMAND ${DIO_GLSLANG} --quiet -V -I${PROJECT_SOURCE_DIR}/src ${ARGN}
                --depfile ${spirv}.d -o ${spirv} ${file})
    dio_embed(${target} ${symbol} ${spirv})
endfunction()
