target_sources(diorama PRIVATE container.c evaluate.c lease.c load.c model.c plan.c render.c stage_a.c
               texels.c trace.c triangles.c workspace.c)
target_sources(diorama PRIVATE gpu.c gpu_memory.c rectangle.c terrain.c)
dio_embed_shader(diorama dio_real2d_comp picture.comp)
dio_add_kernels(real2d_kernels tile.c)
target_sources(diorama PRIVATE baked.c handover.c)
