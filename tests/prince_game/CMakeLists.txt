find_package(ZLIB REQUIRED)
dio_add_test(prince_original test_original.c)
target_link_libraries(test_prince_original PRIVATE prince_game ZLIB::ZLIB)
