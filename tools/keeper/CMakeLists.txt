# Draws the layered source of the lighthouse keeper; scripts/keeper.sh runs it.
add_executable(draw-keeper body.c easel.c face.c head.c main.c ora.c solids.c)
target_include_directories(draw-keeper PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(draw-keeper PRIVATE diorama PkgConfig::PNG)
