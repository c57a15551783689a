# The libraries of the web and Windows builds, from the sources that scripts/library-sources.sh
# unpacks. Their own builds would probe the compiler for minutes, and add encoders that a game never calls.

set(config ${PROJECT_BINARY_DIR}/libraries)
add_library(source_libraries INTERFACE)
target_include_directories(source_libraries SYSTEM INTERFACE ${config})

# source_library(PACKAGE SOURCES globs... [EXCEPT regex] [INCLUDE folders...] [DEFINE names...])
function(source_library package)
    cmake_parse_arguments(PARSE_ARGV 1 the "" EXCEPT "SOURCES;INCLUDE;DEFINE")
    list(TRANSFORM the_SOURCES PREPEND ${DIO_LIBRARY_SOURCES}/${package}/)
    list(TRANSFORM the_INCLUDE PREPEND ${DIO_LIBRARY_SOURCES}/${package}/)
    file(GLOB sources ${the_SOURCES})
    if(the_EXCEPT)
        list(FILTER sources EXCLUDE REGEX "(${the_EXCEPT})[^/]*$")
    endif()
    add_library(built_${package} STATIC ${sources})
    set_target_properties(built_${package} PROPERTIES COMPILE_OPTIONS "${DIO_LIBRARY_FLAGS};-Os;-w")
    target_include_directories(built_${package} SYSTEM PUBLIC ${the_INCLUDE} ${config})
    target_compile_definitions(built_${package} PRIVATE ${the_DEFINE})
    target_link_libraries(source_libraries INTERFACE built_${package})
endfunction()

function(library_header name text)
    file(CONFIGURE OUTPUT ${config}/${name} CONTENT "${text}\n")
endfunction()

source_library(zlib SOURCES adler32.c crc32.c deflate.c inf*.c trees.c uncompr.c compress.c zutil.c
            INCLUDE .)
source_library(libzstd SOURCES lib/common/*.c lib/decompress/*.c INCLUDE lib
            DEFINE ZSTD_LEGACY_SUPPORT=0 HUF_FORCE_DECOMPRESS_X1 ZSTD_NO_INLINE
                   ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)
source_library(brotli SOURCES c/common/*.c c/dec/*.c INCLUDE c/include)

configure_file(${DIO_LIBRARY_SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt ${config}/pnglibconf.h
               COPYONLY)
source_library(libpng1.6 SOURCES png.c pngerror.c pngget.c pngmem.c pngr*.c pngset.c pngtrans.c pngw*.c
            INCLUDE .)
target_link_libraries(built_libpng1.6 PRIVATE built_zlib)

source_library(libwebp SOURCES src/dec/*.c src/dsp/alpha_processing.c src/dsp/cpu.c src/dsp/dec.c
                            src/dsp/dec_clip_tables.c src/dsp/filters.c src/dsp/lossless.c
                            src/dsp/rescaler.c src/dsp/upsampling.c src/dsp/yuv.c
                            src/utils/bit_reader_utils.c src/utils/color_cache_utils.c
                            src/utils/filters_utils.c src/utils/huffman_utils.c
                            src/utils/quant_levels_dec_utils.c src/utils/r*_utils.c
                            src/utils/thread_utils.c src/utils/utils.c
            INCLUDE . src DEFINE WEBP_REDUCE_SIZE)

block()
    set(JPEG_LIB_VERSION 62)
    set(LIBJPEG_TURBO_VERSION_NUMBER 2001005)
    set(VERSION 2.1.5)
    set(BITS_IN_JSAMPLE 8)
    set(MEM_SRCDST_SUPPORTED 1)
    set(D_ARITH_CODING_SUPPORTED 1)
    set(INLINE inline)
    set(THREAD_LOCAL _Thread_local)
    set(SIZE_T ${CMAKE_SIZEOF_VOID_P})
    foreach(header jconfig.h jconfigint.h jversion.h)
        configure_file(${DIO_LIBRARY_SOURCES}/libjpeg-turbo/${header}.in ${config}/${header})
    endforeach()
endblock()
source_library(libjpeg-turbo
            SOURCES jaricom.c jcomapi.c jdapi*.c jdarith.c jdatasrc.c jdcoefct.c jdcolor.c jddctmgr.c
                    jdhuff.c jdinput.c jdmainct.c jdmarker.c jdmaster.c jdmerge.c jdphuff.c
                    jdpostct.c jdsample.c jerror.c jidct*.c jmemmgr.c jmemnobs.c jquant*.c
                    jsimd_none.c jutils.c
            INCLUDE . DEFINE NO_GETENV NO_PUTENV)

block()
    set(folder ${DIO_LIBRARY_SOURCES}/libzip)
    set(ZIP_NULLABLE_DEFINES "#define _Nullable\n#define _Nonnull")
    set(LIBZIP_TYPES_INCLUDE "#include <inttypes.h>")
    foreach(bits 8 16 32 64)
        set(ZIP_INT${bits}_T int${bits}_t)
        set(ZIP_UINT${bits}_T uint${bits}_t)
    endforeach()
    configure_file(${folder}/cmake-zipconf.h.in ${config}/zipconf.h)
    library_header(config.h "#include <zipconf.h>\n#define SIZEOF_OFF_T 8
#define SIZEOF_SIZE_T ${CMAKE_SIZEOF_VOID_P}")
    # Its table of errors is made from the comments of its header.
    file(READ ${folder}/lib/zip.h header)
    string(REGEX MATCHALL "#define ZIP_ER_[A-Z_]+ +[0-9]+ +/\\* [^*]*\\*/" errors "${header}")
    list(TRANSFORM errors REPLACE ".*\\* ([A-Z]) (.*) \\*/" "\"\\2\"" OUTPUT_VARIABLE texts)
    list(TRANSFORM errors REPLACE ".*\\* ([A-Z]) .*" "\\1" OUTPUT_VARIABLE types)
    list(LENGTH errors count)
    list(JOIN texts , texts)
    list(JOIN types , types)
    library_header(zip_errors.c "enum { N, S, Z };\nconst int _zip_nerr_str = ${count};
const char *const _zip_err_str[] = {${texts}};\nconst int _zip_err_type[] = {${types}};")
endblock()
if(WIN32)
    set(other_system "unix|stdio_named|mkstemp")
else()
    set(other_system win32)
endif()
source_library(libzip SOURCES lib/*.c EXCEPT "bzip2|_xz|crypto|winzip|uwp|${other_system}" INCLUDE lib
            DEFINE HAVE_CONFIG_H HAVE_STDBOOL_H HAVE_UNISTD_H HAVE_STRINGS_H HAVE_STRCASECMP
                   HAVE_FSEEKO HAVE_FTELLO HAVE_FILENO HAVE_STRDUP)
target_sources(built_libzip PRIVATE ${config}/zip_errors.c)
target_link_libraries(built_libzip PRIVATE built_zlib)

library_header(expat_config.h "#define BYTEORDER 1234\n#define XML_DTD 1\n#define XML_GE 1
#define XML_NS 1\n#define XML_CONTEXT_BYTES 1024\n#define XML_DEV_URANDOM 1")
source_library(expat SOURCES expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c
            INCLUDE expat/lib)

block()
    set(json_inline inline)
    set(json_have_long_long 1)
    set(json_have_localeconv 0)
    set(json_have_atomic_builtins 1)
    set(json_have_sync_builtins 1)
    configure_file(${DIO_LIBRARY_SOURCES}/jansson/src/jansson_config.h.in ${config}/jansson_config.h)
endblock()
library_header(jansson_private_config.h "")
source_library(jansson SOURCES src/*.c INCLUDE src DEFINE HAVE_STDINT_H HAVE_UNISTD_H)

# These numbers are only reported.
block()
    foreach(part MAJOR_VERSION MINOR_VERSION MICRO_VERSION INTERFACE_VERSION)
        set(FRIBIDI_${part} 1)
    endforeach()
    set(SIZEOF_INT 4)
    configure_file(${DIO_LIBRARY_SOURCES}/fribidi/lib/fribidi-config.h.in ${config}/fribidi-config.h)
endblock()
source_library(fribidi SOURCES lib/fribidi-bidi*.c lib/fribidi-brackets.c lib/fribidi-mirroring.c
                            lib/fribidi-run.c
            INCLUDE lib DEFINE STDC_HEADERS HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGIZE)

library_header(font_modules.h "FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)")
source_library(freetype
            SOURCES src/autofit/autofit.c src/base/ftbase.c src/base/ftbitmap.c src/base/ftdebug.c
                    src/base/ftglyph.c src/base/ftinit.c src/base/ftmm.c src/base/ftstroke.c
                    src/base/ftsystem.c src/cff/cff.c src/gzip/ftgzip.c src/psaux/psaux.c
                    src/pshinter/pshinter.c src/psnames/psnames.c src/sfnt/sfnt.c
                    src/smooth/smooth.c src/truetype/truetype.c
            INCLUDE include DEFINE FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB
                                   "FT_CONFIG_MODULES_H=<font_modules.h>")
target_link_libraries(built_freetype PRIVATE built_zlib)
# FreeType flattens curves in another way, to other pixels, on a CPU that it does not know.
if(EMSCRIPTEN)
    set_source_files_properties(${DIO_LIBRARY_SOURCES}/freetype/src/smooth/smooth.c
                                PROPERTIES COMPILE_DEFINITIONS _M_ARM64)
endif()

source_library(harfbuzz SOURCES src/harfbuzz.cc INCLUDE src
            DEFINE HB_NO_MT HB_NO_AAT HB_NO_BUFFER_MESSAGE HB_NO_BUFFER_SERIALIZE HB_NO_BUFFER_VERIFY
                   HB_NO_DRAW HB_NO_GETENV HB_NO_MATH HB_NO_META HB_NO_MMAP HB_NO_NAME HB_NO_OPEN
                   HB_NO_OT_FONT_GLYPH_NAMES HB_NO_SETLOCALE HB_NO_STYLE HB_NO_PRAGMA_GCC_DIAGNOSTIC)
target_compile_options(built_harfbuzz PRIVATE -fno-exceptions -fno-rtti -fno-threadsafe-statics)
