# What `diorama run` shares with the program of a packed game.
add_library(game_host STATIC run.c run_fault.c run_host.c)
target_include_directories(game_host PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(game_host PUBLIC diorama)

add_executable(diorama-player pack_player.c)
target_link_libraries(diorama-player PRIVATE game_host)

add_executable(diorama-cli main.c map.c commands.c draft.c new.c pack.c pack_trial.c test.c)
target_sources(diorama-cli PRIVATE pack_scripts.c pack_sounds.c pack_web.c pack_windows.c pack_zip.c
               test_picture.c)
set_target_properties(diorama-cli PROPERTIES OUTPUT_NAME diorama)
target_link_libraries(diorama-cli PRIVATE game_host PkgConfig::JANSSON PkgConfig::LIBZIP)
add_subdirectory(real2d)
add_subdirectory(starter)
