target_sources(diorama PRIVATE device.c mixer.c render.c sound.c voice.c)
dio_add_kernels(audio_kernels kernels.c)
