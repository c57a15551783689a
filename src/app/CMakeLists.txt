target_sources(diorama PRIVATE options.c)
