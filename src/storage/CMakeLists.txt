target_sources(diorama PRIVATE claims.c file_kinds.c folder.c identity.c json_text.c literals.c
               pack.c pack_contents.c pack_write.c release_id.c save_file.c saves.c settings.c
               source_map.c tokens.c uses.c uses_patterns.c watch.c)
