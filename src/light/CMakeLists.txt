target_sources(diorama PRIVATE cast.c cells.c dread.c events.c face.c field.c glow.c light.c
               memory.c patch.c pieces.c
               post.c projection.c ramp.c seen_file.c shaders.c shapes.c
               sight.c strokes.c tiles.c)
dio_add_kernels(light_kernels cast_kernels.c edge_kernels.c shadow_kernels.c face_kernels.c field_kernels.c
                kernels.c post_kernels.c)

foreach(shader solid nearest linear box glow)
    string(TOUPPER ${shader} upper)
    dio_embed_shader(diorama dio_lit_${shader}_frag shaders/lit.frag -D${upper})
endforeach()
foreach(shader nearest linear)
    string(TOUPPER ${shader} upper)
    dio_embed_shader(diorama dio_lit_${shader}_normals_frag shaders/lit.frag -D${upper} -DNORMALS)
endforeach()
dio_embed_shader(diorama dio_post_frag shaders/post.frag -DSOLID)
