add_library(baker STATIC baker.c moments.c character.c)

# Reading the artist's files
target_sources(baker PRIVATE axis.c cutouts.c labels.c resize.c turnaround.c source/angles.c
               source/backdrop.c source/blobs.c source/clips.c source/formats.c source/frames.c
               source/library.c source/lineup.c source/parts.c source/pins.c source/pixel_art.c
               source/recipe.c source/source.c source/sprites.c source/tags.c source/views.c
               source/pages.c source/shadows.c source/stacking.c source/survey.c)

# Finding the motion
target_sources(baker PRIVATE blur.c cage.c camera.c doubts.c drawn.c fit.c fitted.c forecast.c
               guide.c halfway.c inbetweens.c match.c meetings.c mesh.c morph.c motion.c order.c outlines.c
               pairs.c paths.c picture.c pieces.c proof.c
               refine.c report.c route.c scan.c search.c slabs.c
               swaps.c sweep.c target.c tracks.c tween.c unfold.c whole.c windows.c)

# Writing the file
target_sources(baker PRIVATE atlas.c coarse.c gates.c manifest.c rig.c write.c)

target_include_directories(baker PUBLIC .. PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(baker PUBLIC diorama PkgConfig::JANSSON)
