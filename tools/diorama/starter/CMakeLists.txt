# What `diorama new` writes. The art is that of the tile map example, and the typings are all of
# types/ in one file.
file(GLOB types CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/types/*.d.ts)
set(typings ${CMAKE_CURRENT_BINARY_DIR}/diorama.d.ts)
add_custom_command(OUTPUT ${typings} DEPENDS ${types}
                   COMMAND ${CMAKE_COMMAND} -E cat ${types} > ${typings} VERBATIM)

set(list "")
macro(dio_starter_file name source)
    string(MAKE_C_IDENTIFIER starter_${name} symbol)
    dio_embed(diorama-cli ${symbol} ${source})
    string(APPEND list "STARTER(${symbol}, \"${name}\")\n")
endmacro()

foreach(name main.js jsconfig.json tests/game.test.js)
    dio_starter_file(${name} ${name})
endforeach()
foreach(name garden.tmx garden.png slime.json slime.png)
    dio_starter_file(art/${name} ${PROJECT_SOURCE_DIR}/examples/tilemap/${name})
endforeach()
dio_starter_file(.gitignore gitignore)
dio_starter_file(diorama.d.ts ${typings})

file(CONFIGURE OUTPUT starter_list.inc CONTENT "${list}")
target_include_directories(diorama-cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
