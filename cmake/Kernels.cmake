# One kernel source, compiled once for each instruction set. See src/base/wide.h.

if(EMSCRIPTEN)
    set(DIO_ISAS scalar wasm)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
    set(DIO_ISAS scalar sse4 avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
    set(DIO_ISAS scalar neon)
else()
    set(DIO_ISAS scalar)
endif()
set(DIO_FLAGS_wasm -mrelaxed-simd) # web/tune.js takes it out for browsers that lack it
set(DIO_FLAGS_sse4 -msse4.1)
set(DIO_FLAGS_avx2 -mavx2 -mpopcnt)
set(DIO_FLAGS_avx512 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mpopcnt)

# dio_add_kernels(NAME SOURCE...) adds the sources to the library at every instruction set.
function(dio_add_kernels name)
    foreach(isa ${DIO_ISAS})
        add_library(${name}_${isa} OBJECT ${ARGN})
        target_include_directories(${name}_${isa} PRIVATE
                                   ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
        string(TOUPPER ${isa} upper)
        target_compile_definitions(${name}_${isa} PRIVATE DIO_ISA_${upper})
        target_compile_options(${name}_${isa} PRIVATE ${DIO_FLAGS_${isa}})
        target_sources(diorama PRIVATE $<TARGET_OBJECTS:${name}_${isa}>)
    endforeach()
endfunction()
