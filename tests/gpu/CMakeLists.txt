dio_add_test(gpu main.c agreement.c device.c scenes.c)
target_link_libraries(test_gpu PRIVATE test_allocations)
dio_add_check(gpu_validated ${CMAKE_CURRENT_SOURCE_DIR}/validated.sh $<TARGET_FILE:test_gpu>)

add_executable(test_gpu_present EXCLUDE_FROM_ALL present.c)
set_target_properties(test_gpu_present PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(test_gpu_present PRIVATE test_support)
add_dependencies(tests test_gpu_present)
dio_add_check(gpu_present ${CMAKE_CURRENT_SOURCE_DIR}/present.sh $<TARGET_FILE:test_gpu_present>)
