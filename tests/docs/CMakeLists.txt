# What the docs and the examples say must hold.
add_dependencies(tests diorama-cli example-bounce)
foreach(name reference examples tutorial)
    dio_add_check(docs_${name} ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh)
endforeach()
