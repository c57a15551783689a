#include "play/controls.h"

#define CLICK_SLOP 4          /* pixels */
#define PICK_RADIUS 13        /* pixels, around an actor's chest */
#define CHEST_HEIGHT 11       /* pixels */
#define PAN_SPEED 5           /* pixels a tick */
#define GROUP_RADIUS 8.0F     /* tiles */
#define DOUBLE_CLICK_TICKS 20 /* a third of a second */

dio_projection camera_projection(dio_vec2 place, dio_vec2 size)
{
    dio_projection projection = {.tile = {TILE_WIDTH, TILE_HEIGHT}};
    dio_projection_aim(&projection, place, vec_scale(size, 0.5F));
    return projection;
}

dio_rect drag_box(const game_controls *controls)
{
    dio_vec2 a = controls->drag_start, b = controls->mouse;
    if (!controls->dragging || vec_within(a, b, CLICK_SLOP)) return (dio_rect){0};
    return (dio_rect){fminf(a.x, b.x), fminf(a.y, b.y), fabsf(a.x - b.x) + 1, fabsf(a.y - b.y) + 1};
}

dio_rect card_area(int soldier)
{
    return (dio_rect){(float)(6 + soldier * 29), SCREEN_HEIGHT - 31, 27, 26};
}

static uint32_t living_soldiers(const squad_sim *sim)
{
    uint32_t living = 0;
    for (int i = 0; i < sim->soldier_count; i++)
        if (sim->actors[i].health > 0) living |= 1U << i;
    return living;
}

/* Those of the soldiers who stand near one of them. */
static uint32_t group_round(const squad_sim *sim, uint32_t soldiers, int centre)
{
    uint32_t group = 0;
    for (int i = 0; i < sim->soldier_count; i++)
        if (vec_within(sim->actors[i].position, sim->actors[centre].position, GROUP_RADIUS))
            group |= 1U << i;
    return group & soldiers;
}

/* The middle of their largest group: that of a scattered squad might show nobody. */
static dio_vec2 middle_of(const squad_sim *sim, uint32_t scattered)
{
    uint32_t soldiers = 0;
    for (int i = 0; i < sim->soldier_count; i++) {
        uint32_t group = scattered >> i & 1 ? group_round(sim, scattered, i) : 0;
        if (__builtin_popcount(group) > __builtin_popcount(soldiers)) soldiers = group;
    }
    dio_vec2 sum = {0, 0};
    float count = 0;
    for (int i = 0; i < sim->soldier_count; i++) {
        if (!(soldiers >> i & 1)) continue;
        sum = vec_add(sum, sim->actors[i].position);
        count++;
    }
    return vec_scale(sum, 1 / count);
}

void controls_reset(game_controls *controls, const squad_sim *sim)
{
    uint32_t all = living_soldiers(sim);
    *controls = (game_controls){.selected = all,
                                .camera = middle_of(sim, all),
                                .mouse = controls->mouse,
                                .hovered = NOBODY};
}

/* The rules may not ask the light layer, so an enemy can be pointed at if a torch could reach it.
 */
static bool could_be_seen(const squad_sim *sim, const actor *enemy)
{
    for (const actor *self = sim->actors; self < sim->actors + sim->soldier_count; self++)
        if (self->health > 0 && vec_within(self->position, enemy->position, TORCH_RANGE) &&
            map_sees(sim->map, self->position, enemy->position))
            return true;
    return false;
}

static int actor_under(const squad_sim *sim, const dio_projection *projection, dio_vec2 pointer)
{
    int nearest = NOBODY;
    float radius = PICK_RADIUS;
    for (int i = 0; i < sim->actor_count; i++) {
        const actor *self = &sim->actors[i];
        if (self->health == 0) continue;
        if (i < sim->soldier_count && rect_holds(card_area(i), pointer)) return i;
        dio_vec2 chest = dio_project(projection, self->position, CHEST_HEIGHT);
        if (!vec_within(chest, pointer, radius) || !could_be_seen(sim, self)) continue;
        nearest = i;
        radius = vec_distance(chest, pointer);
    }
    return nearest;
}

static uint32_t soldiers_in(const squad_sim *sim, const dio_projection *projection, dio_rect box)
{
    /* Grown by half a body, so that touching a soldier is enough. */
    box = (dio_rect){box.x - 5, box.y - CHEST_HEIGHT, box.w + 10, box.h + 2 * CHEST_HEIGHT};
    uint32_t inside = 0;
    for (int i = 0; i < sim->soldier_count; i++)
        if (rect_holds(box, dio_project(projection, sim->actors[i].position, CHEST_HEIGHT)))
            inside |= 1U << i;
    return inside;
}

/* A click on nothing keeps the selection: in a panic, losing it would be fatal. */
static void select_soldiers(game_controls *controls, const squad_sim *sim, const dio_input *input,
                            const dio_projection *projection)
{
    uint32_t living = living_soldiers(sim), boxed = 0, picked = 0;
    for (int i = 0; i < input->event_count; i++) {
        const dio_event *event = &input->events[i];
        if (event->kind != DIO_EVENT_KEY_DOWN || event->key != DIO_MOUSE_LEFT) continue;
        controls->dragging = true;
        controls->drag_start = (dio_vec2){event->x, event->y};
    }
    if (controls->dragging &&
        (dio_key_released(input, DIO_MOUSE_LEFT) || !dio_key_down(input, DIO_MOUSE_LEFT))) {
        dio_rect box = drag_box(controls);
        if (box.w > 0)
            boxed = soldiers_in(sim, projection, box);
        else if (controls->hovered != NOBODY && controls->hovered < sim->soldier_count)
            picked = 1U << controls->hovered;
        controls->dragging = false;
    }
    for (int i = 0; i < sim->soldier_count; i++)
        if (dio_key_pressed(input, (dio_key)(DIO_KEY_1 + i))) picked |= 1U << i;
    if (dio_key_pressed(input, DIO_KEY_TAB)) boxed = living;

    if ((boxed | picked) & living) {
        uint32_t kept = dio_key_down(input, DIO_KEY_SHIFT) ? controls->selected : 0;
        controls->selected = (kept ^ picked) | boxed;
        controls->camera_free = false;
    }
    controls->selected &= living;
    if (!controls->selected) controls->selected = living;
}

static void give_orders(game_controls *controls, squad_sim *sim, const dio_input *input,
                        dio_vec2 place, uint32_t now)
{
    squad_order order = {ORDER_HOLD, controls->selected, place, controls->hovered};
    if (dio_key_pressed(input, DIO_KEY_X)) sim_order(sim, &order);
    if (!dio_key_pressed(input, DIO_MOUSE_RIGHT)) return;
    bool again = controls->order_tick && now - controls->order_tick < DOUBLE_CLICK_TICKS &&
                 vec_within(place, controls->order.point, 1.5F);
    order.kind = controls->hovered >= sim->soldier_count       ? ORDER_ATTACK
                 : again || dio_key_down(input, DIO_KEY_SHIFT) ? ORDER_MOVE
                                                               : ORDER_ADVANCE;
    sim_order(sim, &order);
    controls->order = order;
    controls->order_tick = now;
    controls->camera_free = false;
}

static float key_axis(const dio_input *input, dio_key less, dio_key more)
{
    return (float)(dio_key_down(input, more) - dio_key_down(input, less));
}

static void move_camera(game_controls *controls, const squad_sim *sim, const dio_input *input)
{
    dio_vec2 pan = {
        key_axis(input, DIO_KEY_A, DIO_KEY_D) + key_axis(input, DIO_KEY_LEFT, DIO_KEY_RIGHT),
        key_axis(input, DIO_KEY_W, DIO_KEY_S) + key_axis(input, DIO_KEY_UP, DIO_KEY_DOWN)};
    if (dio_key_pressed(input, DIO_KEY_C)) controls->camera_free = false;
    if (pan.x != 0 || pan.y != 0) {
        const dio_projection flat = {.tile = {TILE_WIDTH, TILE_HEIGHT}};
        dio_vec2 to = vec_along(controls->camera, dio_unproject(&flat, pan), PAN_SPEED);
        controls->camera = (dio_vec2){dio_clamp(to.x, 0, (float)sim->map->width),
                                      dio_clamp(to.y, 0, (float)sim->map->height)};
        controls->camera_free = true;
    } else if (!controls->camera_free && controls->selected && !controls->dragging) {
        dio_vec2 gap = vec_sub(middle_of(sim, controls->selected), controls->camera);
        controls->camera = vec_along(controls->camera, gap, 0.06F);
    }
}

void controls_tick(game_controls *controls, squad_sim *sim, const dio_input *input, uint32_t now)
{
    dio_projection projection =
        camera_projection(controls->camera, (dio_vec2){SCREEN_WIDTH, SCREEN_HEIGHT});
    dio_vec2 place = dio_unproject(&projection, input->mouse);
    if (!vec_within(input->mouse, controls->mouse, 0.01F))
        sim_order(sim, &(squad_order){ORDER_LOOK, controls->selected, place, NOBODY});
    controls->mouse = input->mouse;
    controls->hovered = actor_under(sim, &projection, input->mouse);
    select_soldiers(controls, sim, input, &projection);
    give_orders(controls, sim, input, place, now);
    move_camera(controls, sim, input);
}
