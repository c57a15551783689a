/* A stage's sprites through SDL's software drawing.
 *
 * Each cell is a surface of its own with straight alpha, labelled ARGB8888; blending does not care
 * that red and blue are swapped. Unturned discs go through SDL_BlitSurfaceUnchecked, which reaches
 * SDL's SIMD blitter with the least overhead: SDL_BlitSurface and the software renderer are a
 * little slower, and RLE, trimmed cells and premultiplied alpha much slower. Turned discs go
 * through SDL_RenderTextureRotated: SDL_RenderGeometry is slower, and further from the picture. */
#include "stage.h"

#include <SDL3/SDL_render.h>
#include <diorama/math.h>
#include <string.h>

typedef struct peer {
    const bench_stage *stage;
    SDL_Surface *screen;
    SDL_Renderer *renderer;
    struct cell {
        SDL_Surface *surface;
        SDL_Texture *texture;
    } cells[STAGE_CELL_COUNT];
} peer;

static bool fail(dio_error *err)
{
    return dio_fail(err, NULL, 0, "%s", SDL_GetError());
}

static bool cut_cell(peer *p, int index)
{
    struct cell *cell = &p->cells[index];
    cell->surface = SDL_CreateSurface(STAGE_CELL, STAGE_CELL, SDL_PIXELFORMAT_ARGB8888);
    if (!cell->surface) return false;
    stage_copy_cell(p->stage, index, cell->surface->pixels);
    cell->texture = SDL_CreateTextureFromSurface(p->renderer, cell->surface);
    /* Both start with alpha blending, and the texture with linear filtering. A checked blit is what
     * pairs a surface with the screen. */
    return cell->texture && SDL_BlitSurface(cell->surface, NULL, p->screen, NULL);
}

static bool open_peer(void *self, const bench_setup *setup, dio_error *err)
{
    peer *p = self;
    p->stage = setup->shared;
    p->screen = SDL_CreateSurface(STAGE_WIDTH, STAGE_HEIGHT, SDL_PIXELFORMAT_ARGB8888);
    p->renderer = p->screen ? SDL_CreateSoftwareRenderer(p->screen) : NULL;
    bool made = p->renderer != NULL;
    for (int i = 0; made && i < STAGE_CELL_COUNT; i++) made = cut_cell(p, i);
    return made || fail(err);
}

static bool draw_sprite(const peer *p, const dio_sprite *sprite)
{
    const struct cell *cell = &p->cells[stage_cell_of(sprite)];
    /* SDL draws at whole pixels, so only an even size keeps the middle in place. */
    int half = (int)(sprite->size.x / 2 + 0.5F);
    SDL_Rect to = {(int)sprite->position.x - half, (int)sprite->position.y - half, 2 * half,
                   2 * half};
    if (!p->stage->plan.turned)
        return SDL_BlitSurfaceUnchecked(cell->surface, &(SDL_Rect){0, 0, STAGE_CELL, STAGE_CELL},
                                        p->screen, &to);
    return SDL_RenderTextureRotated(p->renderer, cell->texture, NULL,
                                    &(SDL_FRect){to.x, to.y, to.w, to.h},
                                    sprite->angle * 180 / DIO_PI, NULL, SDL_FLIP_NONE);
}

static bool draw(void *self, int number, dio_error *err)
{
    (void)number;
    const peer *p = self;
    bool drawn = SDL_FillSurfaceRect(p->screen, NULL, STAGE_CLEAR);
    for (int i = 0; i < p->stage->plan.sprite_count; i++)
        drawn &= draw_sprite(p, &p->stage->sprites[i]);
    return (drawn && SDL_FlushRenderer(p->renderer)) || fail(err);
}

static bool read_frame(void *self, dio_color *pixels, dio_error *err)
{
    (void)err;
    memcpy(pixels, ((peer *)self)->screen->pixels, sizeof *pixels * STAGE_WIDTH * STAGE_HEIGHT);
    return true;
}

static void close_peer(void *self)
{
    peer *p = self;
    SDL_DestroyRenderer(p->renderer);
    for (int i = 0; i < STAGE_CELL_COUNT; i++) SDL_DestroySurface(p->cells[i].surface);
    SDL_DestroySurface(p->screen);
}

const bench_player stage_sdl = {sizeof(peer), open_peer, draw, read_frame, close_peer};
