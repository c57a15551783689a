target_sources(diorama PRIVATE app.c clock.c desktop.c events.c input.c keys.c letterbox.c loop.c
               options.c pads.c replay.c viewport.c window.c)
