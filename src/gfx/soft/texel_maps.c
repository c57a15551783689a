/* Finding a texture's empty and opaque texels. */
#include "gfx/soft/piece.h"

enum { SAMPLED_ROW = 13 }; /* a prime, so that it falls on every part of a sheet's cells */

static uint32_t strip_columns(const dio_surface *surface, int x)
{
    return UINT32_MAX >> (DIO_STRIP - DIO_MIN(surface->width - x, DIO_STRIP));
}

void KERNEL(dio_map_texels)(const dio_surface *surface, dio_texel_maps *maps)
{
    for (int y = surface->changed_top; y < surface->changed_bottom; y++) {
        const uint32_t *row = surface->pixels + (size_t)y * (size_t)surface->stride;
        size_t word = (size_t)y;
        uint32_t any = 0;
        for (int x = 0; x < surface->width; x += DIO_STRIP, word += maps->strip_words) {
            uint32_t shown = 0, opaque = 0;
            for (int part = 0; part < DIO_STRIP; part += LANES) {
                wide texels = wide_load(row + x + part);
                shown |= wide_nonzero(texels) << part;
                opaque |= opaque_bits(texels) << part;
            }
            maps->shown[word] = shown;
            any |= shown;
            maps->opaque[word] = opaque & strip_columns(surface, x);
        }
        if (!any) continue;
        maps->top = maps->bottom ? DIO_MIN(maps->top, y) : y;
        maps->bottom = DIO_MAX(maps->bottom, y + 1);
    }

    uint32_t found = 0, missing = 0, partial = 0;
    size_t shown = 0;
    int sampled_rows = (surface->height - 1) / SAMPLED_ROW + 1;
    const uint32_t *strip = maps->opaque;
    for (int x = 0; x < surface->width; x += DIO_STRIP, strip += maps->strip_words) {
        uint32_t columns = strip_columns(surface, x);
        for (int y = 0; y < surface->height; y++) {
            found |= strip[y];
            missing |= strip[y] ^ columns;
            partial |= (maps->shown[strip - maps->opaque + y] & columns) ^ strip[y];
        }
        for (int y = (surface->height - 1) % SAMPLED_ROW / 2; y < surface->height; y += SAMPLED_ROW)
            shown += (size_t)__builtin_popcount(maps->shown[strip - maps->opaque + y] & columns);
    }
    maps->any_opaque = found != 0;
    maps->all_opaque = missing == 0;
    maps->is_cut_out = partial == 0;
    maps->shown_share = (float)shown / ((float)surface->width * (float)sampled_rows);
}
