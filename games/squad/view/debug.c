/* The F1 overlay: what the simulation is thinking, and what the frame costs. */
#include "view/view.h"

static void draw_intent(const squad_view *view, const squad_sim *sim, int index)
{
    static const char *const orders[] = {"hold", "run", "advance", "attack"};
    static const char *const moods[] = {"asleep", "stalk", "hunt"};
    const actor *self = &sim->actors[index];
    bool soldier = index < sim->soldier_count;
    dio_vec2 feet = view_point(view, self->position, 0);
    if (soldier && self->target != NOBODY)
        dio_draw_line(view->pen.gfx, feet, view_point(view, sim->actors[self->target].position, 0),
                      1, self->can_fight ? INK_GREEN : INK_RED);
    if (self->wish.x != 0 || self->wish.y != 0)
        dio_draw_line(view->pen.gfx, feet, view_point(view, self->waypoint, 0), 1,
                      with_alpha(INK_PLAIN, 0.6F));
    pen_write(&view->pen, (dio_vec2){feet.x, feet.y + 4},
              (text_style){.color = soldier ? INK_GREEN : INK_RED, .align = DIO_ALIGN_CENTER}, "%s",
              soldier ? orders[self->order] : moods[self->mood]);
}

void draw_debug(const squad_view *view, const squad_game *game, float fps)
{
    const view_pen *pen = &view->pen;
    const squad_sim *sim = game->sim;
    const sim_counters *count = &sim->counters;
    for (int i = 0; i < sim->actor_count; i++)
        if (sim->actors[i].health > 0 && scene_holds(view->scene, sim->actors[i].position, 0))
            draw_intent(view, sim, i);

    dio_gfx_info gfx = dio_gfx_get_info(pen->gfx);
    text_style style = {.color = INK_BRIGHT};
    dio_draw_rect(pen->gfx, (dio_rect){4, 46, 150, 56}, with_alpha(DIO_BLACK, 0.7F));
    pen_write(pen, (dio_vec2){7, 50}, style, "%.0f fps  %s  %u quads", fps,
              gfx.backend == DIO_BACKEND_GPU ? "gpu" : "soft", gfx.quads);
    pen_write(pen, (dio_vec2){7, 60}, style, "Tick %u  awake %d", sim->tick, sim->awake_count);
    pen_write(pen, (dio_vec2){7, 70}, style, "Dread %.2f  kills %u",
              dio_light_dread(view->scene->light).level, count->kills);
    pen_write(pen, (dio_vec2){7, 80}, style, "Shots %u  swings %u", count->shots, count->swings);
    pen_write(pen, (dio_vec2){7, 90}, style, "Friendly hits %u  stuck %u", count->friendly_hits,
              count->stuck);
}
