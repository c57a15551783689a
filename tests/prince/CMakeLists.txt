foreach(name events campaign solutions files trace random)
    dio_add_test(prince_${name} test_${name}.c)
    target_link_libraries(test_prince_${name} PRIVATE prince_solver)
endforeach()

dio_add_check(prince_command ${CMAKE_CURRENT_SOURCE_DIR}/command.sh $<TARGET_FILE:diorama-prince>)
dio_add_check(prince_recorded ${CMAKE_CURRENT_SOURCE_DIR}/original.sh $<TARGET_FILE:diorama-prince>)
