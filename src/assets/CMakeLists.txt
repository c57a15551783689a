pkg_check_modules(PNG REQUIRED IMPORTED_TARGET GLOBAL libpng>=1.6)
pkg_check_modules(JPEG REQUIRED IMPORTED_TARGET GLOBAL libturbojpeg>=3)
pkg_check_modules(FREETYPE REQUIRED IMPORTED_TARGET GLOBAL freetype2)
target_link_libraries(diorama PRIVATE PkgConfig::PNG PkgConfig::JPEG PkgConfig::FREETYPE)
target_sources(diorama PRIVATE gpos.c image.c jpeg.c png.c typeface.c)

find_file(DIO_DEFAULT_FONT DejaVuSans.ttf REQUIRED PATH_SUFFIXES fonts share/fonts
          share/fonts/truetype/dejavu share/fonts/truetype share/fonts/dejavu
          share/fonts/dejavu-sans-fonts share/fonts/TTF
          PATHS $ENV{HOME}/Library/Fonts /Library/Fonts)
dio_embed(diorama dio_default_font ${DIO_DEFAULT_FONT})

pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET GLOBAL libzip)
target_link_libraries(diorama PRIVATE PkgConfig::JANSSON PkgConfig::LIBZIP)
target_sources(diorama PRIVATE json.c zip.c)

pkg_check_modules(MAP_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL expat zlib libzstd)
target_link_libraries(diorama PRIVATE PkgConfig::MAP_LIBRARIES)
target_sources(diorama PRIVATE document.c map.c map_grid.c sheet.c xml.c tiled/cells.c
               tiled/files.c tiled/objects.c tiled/properties.c tiled/tiled.c tiled/tilesets.c
               tiled/tmx.c)

target_sources(diorama PRIVATE layer_folder.c layered.c openraster.c)

pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET GLOBAL sndfile>=1.1)
target_link_libraries(diorama PRIVATE PkgConfig::SNDFILE)
target_sources(diorama PRIVATE sound_reader.c)
