add_dependencies(tests diorama-cli)
dio_add_check(lantern $<TARGET_FILE:diorama-cli> test ${PROJECT_SOURCE_DIR}/games/lantern)
