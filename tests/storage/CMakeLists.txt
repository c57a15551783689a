dio_add_test(files test_files.c)
dio_add_test(store test_store.c)
dio_add_test(browser_scripts test_scripts.c ${PROJECT_SOURCE_DIR}/tools/diorama/pack_scripts.c)
target_include_directories(test_browser_scripts PRIVATE ${PROJECT_SOURCE_DIR}/tools)
