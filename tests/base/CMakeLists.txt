dio_add_test(base test_base.c)
dio_add_check(include_order ${CMAKE_CURRENT_SOURCE_DIR}/include_order.sh)
