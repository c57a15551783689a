target_sources(diorama PRIVATE cells.c copies.c cut.c draw.c effect.c footprint.c frame.c gfx.c pass.c pass_primitives.c relief.c
               shape.c sorter.c sprite.c surface.c texture.c texture_file.c
               soft/choice.c soft/pick.c soft/soft.c soft/traces.c)
target_sources(diorama PRIVATE derived.c oversize.c recolor.c resize.c screen_effects.c styled.c)
target_sources(diorama PRIVATE text/atlas.c text/cache.c text/characters.c text/draw.c text/font.c
               text/layout.c text/lines.c text/markup.c text/unicode.c)
dio_add_kernels(soft soft/band.c soft/band_clear.c soft/band_stamps.c soft/blend.c
                soft/cover.c soft/cover_upright.c soft/depth.c soft/direct.c
                soft/direct_box.c soft/direct_cells.c soft/direct_polygon.c
                soft/direct_sampled.c soft/mixing.c soft/paving.c soft/shade.c
                soft/style.c soft/texel_maps.c soft/tile.c)
add_subdirectory(gpu)
