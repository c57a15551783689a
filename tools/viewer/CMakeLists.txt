add_library(viewer STATIC meshes.c panel.c viewer.c watcher.c)
target_include_directories(viewer PUBLIC .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(viewer PUBLIC diorama PRIVATE baker PkgConfig::SDL3)
