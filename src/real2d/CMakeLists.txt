target_sources(diorama PRIVATE atlas.c baked.c bands.c clips.c container.c evaluate.c gpu.c
               handover.c joints.c lease.c load.c model.c palette.c plan.c points.c pose.c
               pose_copy.c rectangle.c render.c rig_reader.c stage_a.c terrain.c texels.c trace.c
               triangles.c vertices.c workspace.c)
dio_embed_shader(diorama dio_real2d_comp picture.comp)
dio_add_kernels(real2d_kernels tile.c)
if(TARGET real2d_kernels_avx512)
    # Every CPU with AVX-512 has these, and the kernel walks sets of bits all the time.
    target_compile_options(real2d_kernels_avx512 PRIVATE -mbmi -mbmi2)
endif()
