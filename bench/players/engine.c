/* A stage through the public API, with the default blend and depth mode. */
#include "stage.h"

typedef struct engine {
    bench_stage *stage;
    dio_gfx *gfx;
    dio_texture atlas, skin;
} engine;

static bool open_engine(void *self, const bench_setup *setup, dio_error *err)
{
    engine *e = self;
    e->stage = setup->shared;
    e->gfx = dio_gfx_create(&setup->gfx, err);
    if (!e->gfx) return false;
    dio_texture_desc atlas = {STAGE_ATLAS_SIDE, STAGE_ATLAS_SIDE, e->stage->atlas};
    dio_texture_desc skin = {STAGE_SKIN_SIDE, STAGE_SKIN_SIDE, e->stage->skin};
    e->atlas = dio_texture_create(e->gfx, &atlas, err);
    e->skin = dio_texture_create(e->gfx, &skin, err);
    return e->atlas.id && e->skin.id;
}

static bool draw(void *self, int number, dio_error *err)
{
    (void)number;
    const engine *e = self;
    bench_stage *stage = e->stage;
    /* The sprites are shared by several renderers, whose handles need not be alike. */
    if (stage->sprites[0].texture.id != e->atlas.id)
        for (int i = 0; i < stage->plan.sprite_count; i++) stage->sprites[i].texture = e->atlas;

    dio_gfx_begin(e->gfx, &(dio_frame_desc){.clear = STAGE_CLEAR});
    dio_triangles mesh = {
        .vertices = stage->vertices,
        .vertex_count = stage->plan.triangle_count * 3,
        .texture = e->skin,
        .paint.filter = DIO_FILTER_LINEAR,
    };
    dio_draw_triangles(e->gfx, &mesh);
    dio_draw_sprites(e->gfx, stage->sprites, stage->plan.sprite_count);
    return bench_end_frame(e->gfx, err);
}

static bool read_frame(void *self, dio_color *pixels, dio_error *err)
{
    return dio_gfx_read(((engine *)self)->gfx, pixels, err);
}

static void close_engine(void *self)
{
    dio_gfx_destroy(((engine *)self)->gfx);
}

const bench_player stage_engine = {sizeof(engine), open_engine, draw, read_frame, close_engine};
