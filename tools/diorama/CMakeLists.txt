add_executable(diorama-cli main.c)
set_target_properties(diorama-cli PROPERTIES OUTPUT_NAME diorama)
target_include_directories(diorama-cli PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(diorama-cli PRIVATE diorama)
