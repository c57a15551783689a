target_sources(diorama PRIVATE camera.c component.c family.c field.c id_index.c label.c look.c
               match.c reach.c rig.c scene.c selector.c step.c transform.c world.c)
target_sources(diorama PRIVATE ease.c hash.c motion.c overlay.c
               scene_changes.c time.c timers.c tweens.c)

target_sources(diorama PRIVATE doorways.c draw.c effects.c heroes.c parts.c place.c stand.c)
target_sources(diorama PRIVATE lighting.c lighting_draw.c lighting_map.c lighting_nodes.c
               tilemap_pages.c tilemap_relief.c
               tilemap_cells.c tilemap_rows.c)
target_sources(diorama PRIVATE atlas.c tilemap.c tilemap_blocks.c tilemap_node.c tilemap_walk.c)

target_sources(diorama PRIVATE queue.c soundscape.c)
target_sources(diorama PRIVATE real2d_node.c real2d_pages.c real2d_picture.c real2d_player.c)
target_sources(diorama PRIVATE particle_draw.c particles.c)
dio_add_kernels(particle_kernels particle_kernels.c)
target_sources(diorama PRIVATE body.c body_contacts.c body_escape.c body_move.c box_tree.c crowd.c
               gather.c occupancy.c outline.c overlap.c path.c path_lattice.c path_mesh.c
               solid.c steer.c)
