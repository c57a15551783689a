add_executable(example-bounce bounce.c)
target_link_libraries(example-bounce PRIVATE diorama)
