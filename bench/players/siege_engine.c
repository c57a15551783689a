/* A siege through the squad game's own view, with the whole horror layer on. */
#include "siege.h"

typedef struct engine {
    dio_gfx *gfx;
    bench_siege siege;
} engine;

static bool open_engine(void *self, const bench_setup *setup, dio_error *err)
{
    engine *e = self;
    e->gfx = dio_gfx_create(&setup->gfx, err);
    if (!e->gfx) return false;
    dio_gfx_set_depth(e->gfx, false);
    dio_texture atlas = art_upload(setup->shared, e->gfx, err);
    return atlas.id && siege_open(&e->siege, setup, atlas, err);
}

static bool draw(void *self, int number, dio_error *err)
{
    (void)number;
    engine *e = self;
    bench_siege *siege = &e->siege;
    siege_tick(siege);
    dio_gfx_begin(e->gfx, &(dio_frame_desc){.clear = DIO_BLACK});
    if (!scene_update(siege->scene, siege_camera(siege), siege->size, 1.0F / TICKS_PER_SECOND, err))
        return false;
    scene_draw_ground(siege->scene, e->gfx);
    scene_draw_rest(siege->scene, e->gfx);
    return bench_end_frame(e->gfx, err);
}

static bool read_frame(void *self, dio_color *pixels, dio_error *err)
{
    return dio_gfx_read(((engine *)self)->gfx, pixels, err);
}

static void close_engine(void *self)
{
    engine *e = self;
    siege_close(&e->siege);
    dio_gfx_destroy(e->gfx);
}

const bench_player siege_engine = {sizeof(engine), open_engine, draw, read_frame, close_engine};
