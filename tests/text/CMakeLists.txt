dio_add_test(text test_text.c)
target_link_libraries(test_text PRIVATE test_allocations)
dio_add_test(font_samples test_font_samples.c)
dio_add_test(kerning test_kerning.c)
