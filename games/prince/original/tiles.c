/* The pieces of each tile, behind and in front of the figures. Numbers are those of images. */
#include "original/room.h"

typedef struct tile_pieces {
    int16_t body, body_down, edge;
    int16_t front, front_right, front_down;
    int16_t side, side_down, stripe; /* these go in the cell on its right */
    int16_t cap;                     /* and this above that */
    bool blackout;                   /* its floor is cut out of a cap behind it */
} tile_pieces;

static const tile_pieces pieces[PR_TILE_TYPE_BITS + 1] = {
    {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0},               /* empty */
    {241, -3, 243, 0, 0, 0, 242, -1, 0, 0, 1},       /* floor */
    {327, -3, 243, 0, 0, 0, 333, -1, 345, 0, 1},     /* spikes */
    {292, -3, 243, 295, 8, -3, 293, -1, 0, 294, 1},  /* pillar */
    {246, -3, 243, 249, 24, -3, 247, -1, 0, 248, 1}, /* gate */
    {241, -2, 236, 0, 0, 0, 235, 0, 345, 0, 1},      /* jammed button */
    {241, -3, 296, 0, 0, 0, 242, -1, 345, 0, 1},     /* closing button */
    {246, -3, 243, 249, 24, -3, 0, 0, 0, 0, 0},      /* tapestry with floor */
    {286, -3, 243, 288, 8, -3, 287, -1, 0, 0, 1},    /* tall pillar base */
    {0, 0, 0, 291, 8, 0, 289, 0, 0, 290, 0},         /* tall pillar top */
    {241, -3, 243, 0, 0, 0, 242, -1, 345, 0, 1},     /* potion */
    {0, 0, 0, 0, 0, 0, 0, 0, 345, 0, 0},             /* loose floor */
    {0, 0, 285, 249, 24, -3, 0, 0, 0, 0, 0},         /* tapestry top */
    {275, -3, 243, 277, 0, -3, 242, -1, 0, 0, 1},    /* mirror */
    {297, -3, 243, 300, 0, -3, 298, -1, 345, 0, 1},  /* rubble */
    {347, -3, 349, 0, 0, 0, 242, -2, 345, 0, 1},     /* opening button */
    {241, -3, 243, 0, 0, 0, 237, -3, 0, 238, 0},     /* exit left */
    {0, 0, 243, 0, 0, 0, 239, -1, 0, 240, 1},        /* exit right */
    {0, 0, 243, 0, 0, 0, 242, -1, 345, 0, 1},        /* chomper */
    {241, -3, 243, 0, 0, 0, 242, -1, 0, 0, 1},       /* torch */
    {0, 0, 0, 0, 0, 0, 361, -1, 0, 362, 1},          /* wall */
    {230, -3, 243, 0, 0, 0, 231, -1, 0, 0, 1},       /* bones */
    {241, -3, 243, 0, 0, 0, 242, -1, 345, 0, 1},     /* sword */
    {241, -3, 243, 0, 0, 0, 210, -3, 0, 211, 0},     /* balcony left */
    {0, 0, 243, 0, 0, 0, 212, -1, 0, 213, 1},        /* balcony right */
    {292, -3, 243, 295, 8, -3, 242, -1, 345, 0, 1},  /* lattice pillar */
    {201, -3, 202, 209, 0, -56, 0, 0, 0, 0, 0},      /* lattice arch foot */
    {203, -13, 0, 209, 0, -56, 0, 0, 0, 0, 0},       /* lattice small */
    {204, -13, 0, 209, 0, -56, 0, 0, 0, 0, 0},       /* lattice left */
    {205, -13, 0, 209, 0, -56, 0, 0, 0, 0, 0},       /* lattice right */
    {297, -3, 243, 300, 0, -3, 298, -1, 0, 0, 1},    /* torch with rubble */
};

/* These three go by phase. The last entry of the first two stands for all later phases. */
static const struct spike_pieces {
    int16_t body, side, front;
} spikes[] = {{0, 0, 0},       {328, 334, 339}, {329, 335, 340}, {330, 336, 341}, {331, 337, 342},
              {332, 338, 343}, {331, 337, 342}, {329, 335, 340}, {328, 334, 339}, {0, 0, 0}};

static const struct loose_pieces {
    int16_t body, side, edge;
} loose_floors[] = {{241, 242, 243}, {269, 271, 273}, {241, 242, 243}, {270, 272, 274},
                    {270, 272, 274}, {241, 242, 243}, {241, 242, 243}, {241, 242, 243},
                    {270, 272, 274}, {270, 272, 274}, {270, 272, 274}, {0, 0, 0}};

static const struct chomper_pieces {
    int16_t lower, upper, upper_down, blood, front, front_blood;
} chompers[] = {{304, 312, -50, 317, 309, 322}, {303, 311, -40, 316, 308, 321},
                {301, 0, 0, 314, 306, 319},     {302, 0, 0, 315, 307, 320},
                {305, 313, -53, 318, 310, 323}, {304, 312, -50, 317, 309, 322},
                {304, 312, -50, 317, 309, 322}};

#define AT_MOST_LAST(table, phase) (&(table)[(phase) < COUNT(table) ? (phase) : COUNT(table) - 1])
#define COUNT(table) ((int)(sizeof(table) / sizeof *(table)))

enum { FLOOR_SIDE = 242, FIRST_FLAME = 151, FLAMES = 9, HIGH_BIT = 128 };

static const struct spike_pieces *spikes_of(pr_seen_tile tile)
{
    return AT_MOST_LAST(spikes, tile.modifier >= HIGH_BIT ? 5 : tile.modifier);
}

static const struct loose_pieces *loose_floor_of(pr_seen_tile tile)
{
    return AT_MOST_LAST(loose_floors, tile.modifier > 138 ? 1 : tile.modifier % HIGH_BIT);
}

static const struct chomper_pieces *chomper_of(pr_seen_tile tile)
{
    return AT_MOST_LAST(chompers, tile.modifier % PR_CHOMPER_BLOODY);
}

static int lift_of(pr_seen_tile gate)
{
    return (gate.modifier < PR_GATE_RAISED ? gate.modifier : PR_GATE_RAISED) / 4;
}

static bool is_torch(uint8_t type)
{
    return type == PR_TILE_TORCH || type == PR_TILE_TORCH_WITH_RUBBLE;
}

static bool is_see_through(const pr_cell *cell)
{
    uint8_t type = cell->own.type;
    return type == PR_TILE_EMPTY || type == PR_TILE_TALL_PILLAR_TOP ||
           type == PR_TILE_TAPESTRY_TOP || type == PR_TILE_LATTICE_BOTTOM;
}

static void paint_cap(const pr_cell *cell)
{
    pr_seen_tile tile = cell->diagonal;
    if (!is_see_through(cell)) return;
    if (!pr_is_tapestry(tile.type))
        pr_put(cell, pieces[tile.type].cap, 0, 0, PR_MASKED);
    else if (cell->painter->palace && PR_BETWEEN(tile.modifier, 1, 2))
        pr_put(cell, 279 + 2 * tile.modifier, 0, 0, PR_MASKED);
}

static void paint_floor_side(const pr_cell *cell)
{
    int pattern = cell->left.modifier > 3 ? 0 : cell->left.modifier;
    int plain = cell->painter->palace ? 1 : 0;
    pr_put(cell, FLOOR_SIDE, 0, -1, PR_MASKED);
    if (pattern != plain) pr_put(cell, 244 + pattern / 2, 0, -23, PR_OPAQUE);
}

static void paint_side(const pr_cell *cell)
{
    uint8_t type = cell->left.type, modifier = cell->left.modifier, own = cell->own.type;
    bool palace = cell->painter->palace;
    if (type == PR_TILE_EMPTY) {
        if (PR_BETWEEN(modifier, 1, 3))
            pr_put(cell, 323 + modifier, 0, modifier == 3 ? -3 : -23, PR_MASKED);
    } else if (type == PR_TILE_FLOOR) {
        paint_floor_side(cell);
    } else if (pr_is_tapestry(type)) {
        if (palace && modifier <= 2) pr_put(cell, 278 + 2 * modifier, 0, -1, PR_MASKED);
    } else {
        if (type == PR_TILE_WALL && palace && modifier < HIGH_BIT)
            pr_put(cell, 284, 24, -30, PR_OPAQUE);
        bool flat = type == PR_TILE_JAMMED_BUTTON && (own == type || !pr_has_floor(own));
        pr_put(cell, flat ? FLOOR_SIDE : pieces[type].side, 0, pieces[type].side_down, PR_MASKED);
        if (palace) pr_put(cell, pieces[type].stripe, 0, -30, PR_MASKED);
        if (is_torch(type)) pr_put(cell, 346, 0, -28, PR_OPAQUE);
    }
}

/* Returns where the next bar would have gone. */
static int paint_bars(const pr_cell *cell, int manner)
{
    int down = -16 - lift_of(cell->left);
    for (; down > -55; down -= 8) pr_put(cell, 252, 0, down, manner);
    return down;
}

static void paint_grille(const pr_cell *cell)
{
    int lift = lift_of(cell->left);
    if (lift >= 12) {
        pr_put(cell, 250, 0, -4 - lift, PR_OPAQUE);
    } else {
        pr_put(cell, 247, 0, -1, PR_OPAQUE);
        paint_cap(cell);
        pr_put(cell, 251, 0, -6 - lift, PR_MASKED);
    }
    int down = paint_bars(cell, PR_OPAQUE), lines_left = down + PR_TILE_HEIGHT;
    if (PR_BETWEEN(lines_left, 1, 8)) pr_put(cell, 260 - lines_left, 0, down, PR_OPAQUE);
}

static void paint_door(const pr_cell *cell)
{
    pr_painter *painter = cell->painter;
    int height = cell->left.modifier;
    pr_put(cell, 299, 8, -16, PR_OPAQUE);
    if (height && painter->game->shown_room != PR_ROOM_OF(painter->game->map.start))
        pr_put(cell, 344, 8, -20, PR_OPAQUE);
    for (int down = -64 - height % 4; down <= -16 - height; down += 4)
        pr_put(cell, 233, 8, down, PR_OPAQUE);
    pr_put(cell, 234, 8, -67, PR_OPAQUE);
    painter->doorway_top = cell->y - 15 - height;
    painter->doorway_right = cell->x + (painter->palace ? 56 : 48);
}

static void paint_moving_side(const pr_cell *cell)
{
    pr_seen_tile tile = cell->left;
    if (tile.type == PR_TILE_SPIKES) pr_put(cell, spikes_of(tile)->side, 0, -10, PR_MASKED);
    if (tile.type == PR_TILE_LOOSE_FLOOR)
        pr_put(cell, loose_floor_of(tile)->side, 0, -1, PR_MASKED);
    if (is_torch(tile.type) && tile.modifier < FLAMES)
        pr_put(cell, FIRST_FLAME + tile.modifier, 8, -43, PR_OPAQUE);
    if (tile.type == PR_TILE_GATE) paint_grille(cell);
    if (tile.type == PR_TILE_DOOR) paint_door(cell);
}

static void paint_edge(const pr_cell *cell)
{
    uint8_t type = cell->own.type;
    if (type == PR_TILE_WALL)
        pr_paint_wall_base(cell);
    else if (type == PR_TILE_LOOSE_FLOOR)
        pr_put(cell, loose_floor_of(cell->own)->edge, 0, 0, PR_OPAQUE);
    else
        pr_put(cell, pieces[type].edge, 0, 0, type == PR_TILE_TAPESTRY_TOP ? PR_MASKED : PR_OPAQUE);
}

static void paint_body(const pr_cell *cell)
{
    uint8_t type = cell->own.type, left = cell->left.type;
    if (type == PR_TILE_LOOSE_FLOOR)
        pr_put(cell, loose_floor_of(cell->own)->body, 0, -3, PR_MASKED);
    else if (type == PR_TILE_TAPESTRY_TOP && left == PR_TILE_LATTICE_BOTTOM)
        pr_put(cell, 206, 0, 0, PR_MASKED);
    else if (type == PR_TILE_OPENING_BUTTON && left == PR_TILE_EMPTY && !cell->painter->palace)
        pr_put(cell, 348, 0, -3, PR_MASKED);
    else
        pr_put(cell, pieces[type].body, 0, pieces[type].body_down, PR_MASKED);
    if (type == PR_TILE_SPIKES) pr_put(cell, spikes_of(cell->own)->body, 0, -5, PR_MASKED);
}

static bool is_tall_potion(int kind)
{
    return PR_BETWEEN(kind, PR_POTION_LIFE, PR_POTION_UPSIDE_DOWN);
}

static void paint_bubbles(const pr_cell *cell, int number, int color)
{
    int kind = cell->own.modifier / PR_POTION_PHASES;
    if (kind != PR_POTION_EMPTY)
        pr_put(cell, number, 25, is_tall_potion(kind) ? -21 : -17, PR_STENCIL(color));
}

static void paint_jaw(const pr_cell *cell, int jaw, int blood)
{
    pr_put(cell, jaw, 0, -3, PR_MASKED);
    if (cell->own.modifier >= PR_CHOMPER_BLOODY) pr_put(cell, blood, 12, -9, PR_STENCIL(PR_RED));
}

void pr_paint_back(const pr_cell *cell)
{
    uint8_t type = cell->own.type;
    paint_cap(cell);
    if (is_see_through(cell) && pieces[cell->left.type].blackout)
        pr_put(cell, FLOOR_SIDE, 0, -1, PR_STENCIL(PR_BLACK));
    if (is_see_through(cell) && type != PR_TILE_LATTICE_BOTTOM &&
        cell->diagonal.type == PR_TILE_GATE) {
        pr_put(cell, 268, 0, 0, PR_STENCIL(PR_BLACK));
        pr_put(cell, 260 + lift_of(cell->diagonal) % 8, 0, 0, PR_MASKED);
    }
    if (type != PR_TILE_WALL) paint_side(cell);
    if (cell->ceiling) return;

    paint_moving_side(cell);
    paint_edge(cell);
    paint_body(cell);
    if (type == PR_TILE_POTION) paint_bubbles(cell, 173, PR_BLACK);
    if (type == PR_TILE_CHOMPER) {
        const struct chomper_pieces *chomper = chomper_of(cell->own);
        paint_jaw(cell, chomper->lower, chomper->blood);
        pr_put(cell, chomper->upper, 0, chomper->upper_down, PR_MASKED);
    }
}

static void paint_potion(const pr_cell *cell)
{
    int kind = cell->own.modifier / PR_POTION_PHASES, phase = cell->own.modifier % PR_POTION_PHASES;
    int color = PR_BETWEEN(kind, PR_POTION_SLOW_FALL, PR_POTION_UPSIDE_DOWN) ? PR_GREEN
                : PR_BETWEEN(kind, PR_POTION_POISON, PR_POTION_DOOR)         ? PR_BLUE
                                                                             : PR_RED;
    if (phase) paint_bubbles(cell, 165 + phase, color);
    pr_put(cell, 162 + is_tall_potion(kind) + 2 * cell->painter->palace, 22, -6, PR_MASKED);
}

static bool prince_is_in_gate(const pr_cell *cell)
{
    const pr_game *game = cell->painter->game;
    const pr_figure *prince = &game->prince;
    return !cell->ceiling && cell->left.type == PR_TILE_GATE && prince->row == cell->row &&
           prince->column == cell->column - 1 &&
           prince->room != game->map.neighbors[game->shown_room][PR_SIDE_RIGHT];
}

void pr_paint_front(const pr_cell *cell)
{
    uint8_t type = cell->own.type;
    bool palace = cell->painter->palace;
    if (type == PR_TILE_WALL && palace) pr_paint_bricks(cell);
    if (type == PR_TILE_LOOSE_FLOOR || cell->ceiling) paint_edge(cell);
    if (prince_is_in_gate(cell)) {
        pr_put(cell, 251, 0, -6 - lift_of(cell->left), PR_MASKED);
        paint_bars(cell, PR_MASKED);
    }
    bool opaque = PR_BETWEEN(type, PR_TILE_LATTICE_SMALL, PR_TILE_LATTICE_RIGHT) ||
                  (type == PR_TILE_PILLAR && !palace);
    switch (type) {
    case PR_TILE_SPIKES: pr_put(cell, spikes_of(cell->own)->front, 0, -5, PR_MASKED); break;
    case PR_TILE_CHOMPER:
        paint_jaw(cell, chomper_of(cell->own)->front, chomper_of(cell->own)->front_blood);
        break;
    case PR_TILE_WALL: pr_paint_wall_face(cell); break;
    case PR_TILE_POTION: paint_potion(cell); break;
    default:
        pr_put(cell, pieces[type].front, pieces[type].front_right, pieces[type].front_down,
               opaque ? PR_OPAQUE : PR_MASKED);
    }
}

void pr_paint_lying_sword(const pr_cell *cell)
{
    if (cell->own.type == PR_TILE_SWORD)
        pr_put(cell, cell->own.modifier == 1 ? 161 : 160, 0, -6, PR_MASKED);
}

void pr_repaint_ledge(const pr_cell *cell)
{
    if (cell->left.type == PR_TILE_FLOOR && cell->own.type != PR_TILE_WALL)
        pr_put(cell, FLOOR_SIDE, 0, -1, PR_MASKED);
    paint_body(cell);
    pr_paint_lying_sword(cell);
    if (cell->own.type != PR_TILE_LOOSE_FLOOR) paint_edge(cell);
}

void pr_repaint_climbed_ledge(const pr_cell *cell)
{
    enum { FIRST_FRAME = 137 };
    static const int16_t corners[] = {232, 351, 351, 350, 350, 351, 232, 232};
    uint8_t type = cell->own.type;
    if (type != PR_TILE_FLOOR && type != PR_TILE_PILLAR && type != PR_TILE_JAMMED_BUTTON &&
        type != PR_TILE_TORCH) {
        pr_repaint_ledge(cell);
        return;
    }
    int index = cell->painter->game->prince.frame - FIRST_FRAME;
    if (index >= 0 && index < COUNT(corners))
        pr_put(cell, corners[index], 0, pieces[type].body_down, PR_MASKED);
    paint_edge(cell);
}
