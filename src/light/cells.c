/* Each cell's level: memory, sight, lamps and flashes, followed over time. */
#include "light/state.h"

#define LAMP_HASTE 3     /* lamps fade this much faster than sight, so that they flicker */
#define SHOWS_FROM 0.12F /* of sight or of a flash */
#define SETTLED (0.5F / DIO_SHADE_FULL)

static bool is_explored(const dio_light *light, uint32_t word)
{
    return word & CELL_SEEN || !light->look.fog;
}

static dio_shown pack(const float level[3], float revealed)
{
    dio_shown shown = (dio_shown)(int)(DIO_MIN(revealed, 1) * DIO_REVEALED + 0.5F) << 48;
    for (int c = 0; c < 3; c++)
        shown |= (dio_shown)(int)(DIO_MIN(level[c], 1) * DIO_SHADE_FULL + 0.5F) << c * 16;
    return shown;
}

static void show(dio_live_cell *live)
{
    const float *flash = live->rays.of + RAY_FLASH;
    float level[3];
    for (int c = 0; c < 3; c++) level[c] = live->base + live->lamp[c] + flash[c];
    live->shown = pack(level, live->revealed + dio_brightest(flash) * 8);
}

static float base_level(const dio_light *light, bool explored, float sight)
{
    return explored ? DIO_MAX(light->look.memory_level, sight * light->sight_level) : 0;
}

/* It comes before the walls take their light, so that a lamp in an unexplored room does not show
 * on the far side of its wall. */
void dio_cells_dim_lamps(dio_light *light)
{
    for (size_t slot = 1; light->look.fog && slot < light->live.count; slot++) {
        float *rays = light->live.items[slot].rays.of, sight = rays[RAY_SIGHT];
        bool explored = sight > 0 || light->cells[light->live.items[slot].cell] & CELL_SEEN;
        float share = explored ? DIO_LAMP_OUT_OF_SIGHT + (1 - DIO_LAMP_OUT_OF_SIGHT) * sight : 0;
        for (int c = 0; c < 3; c++) rays[RAY_LAMP + c] *= share;
    }
}

/* Moves a cell towards what falls on it. False once it is at rest. */
static bool follow(const dio_light *light, dio_live_cell *live, float share, float lamps_share)
{
    const float *rays = live->rays.of;
    bool explored = is_explored(light, light->cells[live->cell]);
    float base = base_level(light, explored, rays[RAY_SIGHT]);
    live->base += (base - live->base) * share;
    live->revealed += ((float)explored - live->revealed) * share;
    float unrest = fabsf(base - live->base) + fabsf((float)explored - live->revealed);
    for (int c = 0; c < 3; c++) {
        float gap = rays[RAY_LAMP + c] * (float)explored - live->lamp[c];
        live->lamp[c] += fabsf(gap) < SETTLED / 8 ? gap : gap * lamps_share;
        unrest += live->lamp[c];
    }
    show(live);
    return unrest > SETTLED ||
           rays[RAY_SIGHT] + dio_brightest(rays + RAY_LAMP) + dio_brightest(rays + RAY_FLASH) > 0;
}

void dio_cells_restyle(dio_light *light)
{
    float memory = light->look.memory_level;
    light->at_rest[1] = pack((float[]){memory, memory, memory}, 1);
    light->at_rest[0] = light->look.fog ? 0 : light->at_rest[1];
}

void dio_cells_clear_rays(dio_light *light)
{
    for (size_t slot = 1; slot < light->live.count; slot++) {
        light->live.items[slot].rays = (dio_rays){0};
        light->live.items[slot].wave = 0;
    }
}

void dio_cells_sleep(dio_light *light)
{
    for (; light->live.count > 1; light->live.count--)
        light->cells[light->live.items[light->live.count - 1].cell] &= CELL_FLAGS;
}

dio_live_cell *dio_cell_wake(dio_light *light, uint32_t cell)
{
    bool explored = is_explored(light, light->cells[cell]);
    dio_live_cell live = {
        .base = base_level(light, explored, 0), .revealed = (float)explored, .cell = cell};
    if (!DIO_PUSH(light->live, live)) {
        light->out_of_memory = true;
        return NULL;
    }
    light->cells[cell] |= (uint32_t)(light->live.count - 1) << CELL_SLOT_SHIFT;
    return &light->live.items[light->live.count - 1];
}

void dio_cells_settle(dio_light *light, float seconds)
{
    float rate = light->look.fade_rate;
    bool at_once = rate == 0 || !light->has_updated;
    float share = at_once ? 1 : dio_approach(rate, seconds);
    float lamps_share = at_once ? 1 : dio_approach(rate * LAMP_HASTE, seconds);
    uint32_t kept = 1;
    for (size_t slot = 1; slot < light->live.count; slot++) {
        dio_live_cell *live = &light->live.items[slot];
        uint32_t *word = &light->cells[live->cell];
        *word = (*word & CELL_FLAGS) | (live->rays.of[RAY_SIGHT] > 0 ? CELL_SEEN : 0);
        if (!follow(light, live, share, lamps_share)) continue;
        *word |= kept << CELL_SLOT_SHIFT;
        if (kept != slot) light->live.items[kept] = *live;
        kept++;
    }
    light->live.count = kept;
}

void dio_cell_mark_seen(dio_light *light, uint32_t cell, bool seen)
{
    uint32_t *word = &light->cells[cell], slot = *word >> CELL_SLOT_SHIFT;
    if (seen == !!(*word & CELL_SEEN)) return;
    *word ^= CELL_SEEN;
    if (slot) follow(light, &light->live.items[slot], 1, 1);
}

/* A wall is never darker than the floor beside it, so it is explored along with that floor. */
static void remember_walls_round(dio_light *light, dio_irect box)
{
    for (int y = DIO_MAX(box.top - 1, 0); y <= box.bottom && y < light->rows; y++) {
        for (int x = DIO_MAX(box.left - 1, 0); x <= box.right && x < light->columns; x++) {
            uint32_t cell = dio_cell_index(light, x, y);
            if ((light->cells[cell] & CELL_FLAGS) != CELL_WALL) continue;
            for (int i = 0; i < 9; i++) {
                uint32_t beside = dio_cell_index(light, x + i % 3 - 1, y + i / 3 - 1);
                if ((light->cells[beside] & CELL_FLAGS) == CELL_SEEN)
                    dio_cell_mark_seen(light, cell, true);
            }
        }
    }
}

static bool has_cell(const dio_light *light, int x, int y)
{
    return x >= 0 && y >= 0 && x < light->columns && y < light->rows;
}

bool dio_light_set_wall(dio_light *light, int x, int y, bool wall)
{
    if (!has_cell(light, x, y)) return false;
    uint32_t *word = &light->cells[dio_cell_index(light, x, y)];
    *word = (*word & ~(uint32_t)CELL_WALL) | (wall ? CELL_WALL : 0);
    dio_shapes_expire_cell(light, x, y);
    if (!dio_has_shapes(light)) remember_walls_round(light, (dio_irect){x, y, x + 1, y + 1});
    return true;
}

void dio_light_set_seen(dio_light *light, const dio_rect *area, bool seen)
{
    if (dio_has_shapes(light)) {
        dio_memory_set(light,
                       area ? *area : (dio_rect){0, 0, (float)light->columns, (float)light->rows},
                       seen);
        return;
    }
    dio_irect box =
        area ? dio_cells_touched(light, *area) : (dio_irect){0, 0, light->columns, light->rows};
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            dio_cell_mark_seen(light, dio_cell_index(light, x, y), seen);
    if (area) remember_walls_round(light, box);
}

/* Among shapes, what falls on a place is worked out when it is asked for. That only fills caches.
 */
static dio_rays rays_on(const dio_light *light, dio_vec2 place)
{
    if (dio_has_shapes(light)) return dio_rays_at((dio_light *)light, place);
    uint32_t word = light->cells[dio_cell_index(light, (int)place.x, (int)place.y)];
    return light->live.items[word >> CELL_SLOT_SHIFT].rays;
}

dio_light_cell dio_light_get_place(const dio_light *light, dio_vec2 place)
{
    if (!dio_on_map(light, place)) return (dio_light_cell){0};
    uint32_t word = light->cells[dio_cell_index(light, (int)place.x, (int)place.y)];
    dio_rays rays = rays_on(light, place);
    dio_light_cell cell = {word & CELL_WALL, word & CELL_SEEN, rays.of[RAY_SIGHT], 0};
    float lamps = 1, added[3];
    if (dio_has_shapes(light)) {
        cell.seen = dio_memory_holds(light, place);
        cell.wall = cell.wall || dio_shapes_leave((dio_light *)light, &place);
        if (light->look.fog) lamps = dio_lerp(DIO_LAMP_OUT_OF_SIGHT, 1, cell.sight);
    }
    bool explored = cell.seen || !light->look.fog;
    for (int c = 0; c < 3; c++)
        added[c] = rays.of[RAY_LAMP + c] * lamps * (float)explored + rays.of[RAY_FLASH + c];
    cell.level = fminf(base_level(light, explored, cell.sight) + dio_brightest(added), 1);
    return cell;
}

dio_light_cell dio_light_get_cell(const dio_light *light, int x, int y)
{
    return dio_light_get_place(light, (dio_vec2){(float)x + 0.5F, (float)y + 0.5F});
}

bool dio_light_shows(const dio_light *light, dio_vec2 place)
{
    if (!light->look.enabled || !light->look.fog) return true;
    if (!dio_on_map(light, place)) return false;
    dio_rays rays = rays_on(light, place);
    return rays.of[RAY_SIGHT] >= SHOWS_FROM || dio_brightest(rays.of + RAY_FLASH) >= SHOWS_FROM;
}
