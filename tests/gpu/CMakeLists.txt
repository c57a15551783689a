dio_add_test(gpu main.c agreement.c device.c scenes.c)
target_link_libraries(test_gpu PRIVATE test_allocations)
dio_add_check(gpu_validated ${CMAKE_CURRENT_SOURCE_DIR}/validated.sh $<TARGET_FILE:test_gpu>)
