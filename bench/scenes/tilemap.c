/* Scrolling over a tile map: opaque ground, with a cut-out decoration on a quarter of the cells. */
#include "blend2d.h"

#include <diorama/math.h>
#include <diorama/tilemap.h>

#include <string.h>

enum { WIDTH = 1280, HEIGHT = 720, CELL = 16, KINDS = 16, STRIP = CELL * KINDS };
enum { FITTED_SIDE = 1024 };

/* Ground is tiles 1 to 8, and decorations are 9 to 16. */
static uint32_t tile_at(int layer, int x, int y)
{
    uint32_t bits = dio_noise((uint32_t)x, (uint32_t)y, (uint32_t)layer);
    return layer && bits >> 30 ? 0 : 1 + bits % 8 + (uint32_t)layer * 8;
}

static void paint_strip(dio_color *pixels)
{
    for (int y = 0; y < CELL; y++)
        for (int x = 0; x < STRIP; x++) {
            int across = 2 * (x % CELL) + 1 - CELL, down = 2 * y + 1 - CELL;
            bool clear = x >= STRIP / 2 && across * across + down * down > CELL * CELL;
            pixels[y * STRIP + x] = clear ? 0 : dio_noise(x / 2, y / 2, 7) | DIO_BLACK;
        }
}

/* Both sizes of map show the same cells. */
static int scroll_at(int number)
{
    return number * 3 % 300;
}

typedef struct engine {
    dio_gfx *gfx;
    dio_tilemap *tilemap;
} engine;

static void *read_strip(void *data, const char *path, size_t most, size_t *size, dio_error *err)
{
    (void)data, (void)path, (void)most;
    dio_color pixels[STRIP * CELL];
    paint_strip(pixels);
    return dio_image_encode(&(dio_image){STRIP, CELL, pixels}, size, err);
}

static bool open_engine(void *self, const bench_setup *setup, dio_error *err)
{
    engine *e = self;
    int side = *(const int *)setup->parameters;
    dio_map_desc desc = {side, side, CELL, CELL, .layer_count = 2, .image = "strip.png"};
    e->gfx = dio_gfx_create(&setup->gfx, err);
    dio_map *map = e->gfx ? dio_map_create(&desc, &(dio_source){.read = read_strip}, err) : NULL;
    e->tilemap = map ? dio_tilemap_create(e->gfx, map, err) : NULL;
    if (!e->tilemap) return false;
    for (int i = 0; i < 2 * side * side; i++) {
        int layer = i % 2, x = i / 2 % side, y = i / 2 / side;
        if (!dio_map_set(map, (size_t)layer, x, y, tile_at(layer, x, y), err)) return false;
    }
    return true;
}

static bool draw_engine(void *self, int number, dio_error *err)
{
    engine *e = self;
    dio_gfx_begin(e->gfx, &(dio_frame_desc){.clear = DIO_BLACK});
    dio_tilemap_draw(e->tilemap, &(dio_map_view){.origin = {-scroll_at(number), -scroll_at(number)},
                                                 .size = {WIDTH, HEIGHT}});
    return bench_end_frame(e->gfx, err);
}

static bool draw_fitted(void *self, int number, dio_error *err)
{
    engine *e = self;
    const float scale = (float)HEIGHT / (FITTED_SIDE * CELL);
    dio_gfx_begin(e->gfx, &(dio_frame_desc){.clear = DIO_BLACK});
    dio_tilemap_draw(e->tilemap, &(dio_map_view){.origin = {scroll_at(number), 0},
                                                 .scale = {scale, scale},
                                                 .size = {WIDTH, HEIGHT}});
    return bench_end_frame(e->gfx, err);
}

static bool read_engine(void *self, dio_color *pixels, dio_error *err)
{
    return dio_gfx_read(((engine *)self)->gfx, pixels, err);
}

static void close_engine(void *self)
{
    engine *e = self;
    dio_tilemap_destroy(e->tilemap);
    dio_gfx_destroy(e->gfx);
}

#ifdef BENCH_HAS_PIXMAN
#include <pixman.h>

/* It visits only the cells in view, and copies the ground without blending or clearing. */
typedef struct peer {
    pixman_image_t *screen, *strip;
    dio_color texels[STRIP * CELL];
} peer;

static bool open_peer(void *self, const bench_setup *setup, dio_error *err)
{
    (void)setup;
    peer *p = self;
    paint_strip(p->texels);
    p->screen = pixman_image_create_bits(PIXMAN_a8r8g8b8, WIDTH, HEIGHT, NULL, 0);
    p->strip = pixman_image_create_bits(PIXMAN_a8r8g8b8, STRIP, CELL, p->texels, STRIP * 4);
    return (p->screen && p->strip) || dio_fail(err, NULL, 0, "out of memory");
}

static bool draw_peer(void *self, int number, dio_error *err)
{
    (void)err;
    peer *p = self;
    int scroll = scroll_at(number);
    for (int layer = 0; layer < 2; layer++)
        for (int y = scroll / CELL; y * CELL < scroll + HEIGHT; y++)
            for (int x = scroll / CELL; x * CELL < scroll + WIDTH; x++) {
                int tile = (int)tile_at(layer, x, y);
                if (!tile) continue;
                pixman_image_composite32(layer ? PIXMAN_OP_OVER : PIXMAN_OP_SRC, p->strip, NULL,
                                         p->screen, (tile - 1) * CELL, 0, 0, 0, x * CELL - scroll,
                                         y * CELL - scroll, CELL, CELL);
            }
    return true;
}

static bool read_peer(void *self, dio_color *pixels, dio_error *err)
{
    (void)err;
    memcpy(pixels, pixman_image_get_data(((peer *)self)->screen), sizeof *pixels * WIDTH * HEIGHT);
    return true;
}

static void close_peer(void *self)
{
    peer *p = self;
    if (p->screen) pixman_image_unref(p->screen);
    if (p->strip) pixman_image_unref(p->strip);
}

static const bench_player pixman = {sizeof(peer), open_peer, draw_peer, read_peer, close_peer};
#else
static const bench_player pixman;
#endif

#ifdef BENCH_HAS_BLEND2D
/* Likewise, with a picture for each tile. */
typedef struct blend2d_peer {
    blend2d_screen screen;
    BLImageCore tiles[KINDS];
} blend2d_peer;

static bool open_blend2d(void *self, const bench_setup *setup, dio_error *err)
{
    blend2d_peer *p = self;
    dio_color texels[STRIP * CELL];
    paint_strip(texels);
    for (int i = 0; i < KINDS; i++)
        p->tiles[i] = blend2d_image(&(dio_image){STRIP, CELL, texels},
                                    (BLRectI){i * CELL, 0, CELL, CELL}, DIO_WHITE);
    return blend2d_open(&p->screen, setup, err);
}

static bool draw_blend2d(void *self, int number, dio_error *err)
{
    (void)err;
    blend2d_peer *p = self;
    int scroll = scroll_at(number);
    for (int layer = 0; layer < 2; layer++)
        for (int y = scroll / CELL; y * CELL < scroll + HEIGHT; y++)
            for (int x = scroll / CELL; x * CELL < scroll + WIDTH; x++) {
                uint32_t tile = tile_at(layer, x, y);
                if (tile)
                    bl_context_blit_image_i(&p->screen.context,
                                            &(BLPointI){x * CELL - scroll, y * CELL - scroll},
                                            &p->tiles[tile - 1], NULL);
            }
    return true;
}

static void close_blend2d(void *self)
{
    blend2d_peer *p = self;
    blend2d_close(&p->screen);
    for (int i = 0; i < KINDS; i++) bl_image_destroy(&p->tiles[i]);
}

static const bench_player blend2d = {sizeof(blend2d_peer), open_blend2d, draw_blend2d, blend2d_read,
                                     close_blend2d};
#else
static const bench_player blend2d;
#endif

static const bench_player diorama = {sizeof(engine), open_engine, draw_engine, read_engine,
                                     close_engine};
static const bench_player fitted = {sizeof(engine), open_engine, draw_fitted, read_engine,
                                    close_engine};

#define TILEMAP_SCENE(side)                                                                        \
    .width = WIDTH, .height = HEIGHT, .parameters = &(const int){side},                            \
    .contenders = {BENCH_ENGINE(&diorama),                                                         \
                   {.name = "blend2d", .player = &blend2d},                                        \
                   {.name = "pixman", .player = &pixman}}

const bench_scene bench_tilemap = {
    .name = "tilemap",
    .summary = "scrolling over two layers of 100x100 tiles of 16 pixels, 1280x720",
    TILEMAP_SCENE(100),
};

const bench_scene bench_tilemap_1000 = {
    .name = "tilemap-1000",
    .summary = "the same view of a map of 1,000x1,000 tiles",
    TILEMAP_SCENE(1000),
};

const bench_scene bench_tilemap_fit = {
    .name = "tilemap-fit",
    .summary = "all of a map of 1,024x1,024 tiles, shrunk to fit",
    .width = WIDTH,
    .height = HEIGHT,
    .parameters = &(const int){FITTED_SIDE},
    .contenders = {BENCH_ENGINE(&fitted)},
};
