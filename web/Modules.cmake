# How every WebAssembly module is linked.
cmake_path(GET DIO_WEB_CLANG PARENT_PATH compiler_folder)
set(pool_end 65536) # see tune.js
list(APPEND CMAKE_C_LINK_EXECUTABLE "\"${NODE_JS_EXECUTABLE}\" \"${root}/web/tune.js\" \
\"${compiler_folder}/llvm-objdump\" <TARGET> ${pool_end}")

# dio_web_module(TARGET NAME FOLDER) has it write FOLDER/NAME.js and NAME.wasm, for a worker.
function(dio_web_module target name folder)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE C
                          RUNTIME_OUTPUT_DIRECTORY ${folder})
    target_link_options(${target} PRIVATE -msimd128 -nostdlib++ -Wno-version-check -sEXPORT_ES6
        -sENVIRONMENT=worker -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=48MB -sMAXIMUM_MEMORY=2GB
        -sSTACK_SIZE=8MB -sAUTO_NATIVE_LIBRARIES=0 -sFORCE_FILESYSTEM -sGLOBAL_BASE=${pool_end})
    # Binaryen would inline the loops that the kernels keep apart to spare registers.
    target_link_options(${target} PRIVATE
        -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40)
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${root}/web/tune.js)
endfunction()

# dio_web_program(TARGET NAME) is for a program with a main, which engine/program.js runs.
function(dio_web_program target name)
    dio_web_module(${target} ${name} ${PROJECT_BINARY_DIR}/modules)
    target_sources(${target} PRIVATE ${root}/web/absent.c ${root}/web/program.c)
    target_link_options(${target} PRIVATE -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=FS,wasmMemory
        -sEXPORTED_FUNCTIONS=_main,_malloc,_free,_dio_app_running,_dio_app_advance,_dio_app_finish)
endfunction()
