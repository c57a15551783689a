# From `diorama new` to a shipped game, as a game maker types it.
add_dependencies(tests diorama-cli)
foreach(name new typings test reload window)
    dio_add_check(workflow_${name} ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh)
endforeach()
