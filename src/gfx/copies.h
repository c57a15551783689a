/* Sprites that are plain copies of texels. */
#ifndef DIO_GFX_COPIES_H
#define DIO_GFX_COPIES_H

#include "gfx/state.h"

/* Gives what dio_draw_sprite would for the commonest sprite, in far less time: one that is upright,
 * and shows whole texels at their own size. False if it is any other. */
static inline __attribute__((always_inline)) bool dio_add_copy(dio_pass *pass,
                                                               const dio_sprite *sprite)
{
    if (dio_bits_of(sprite->angle) || sprite->flip_y || !dio_is_depth(sprite->z)) return false;
    const dio_floats limit = pass->texture_size, zero = {0};
    dio_floats source = dio_load_four(&sprite->source.x, &sprite->source.w),
               place = dio_load_four(&sprite->position.x, &sprite->size.x);
    if (dio_are_zero(sprite->source.w, sprite->source.h))
        source = DIO_SHUFFLE(zero, limit, 0, 1, 4, 5);
    if (dio_are_zero(sprite->size.x, sprite->size.y))
        place = DIO_SHUFFLE(place, source, 0, 1, 6, 7);
    const dio_ints box = dio_subpixels_of(dio_box_about(place * pass->scale, &sprite->pivot.x));
    /* Adding 2^23 rounds a smaller number, and leaves it in the low bits. */
    const dio_floats whole = source + 0x1p23F;
    const dio_ints texels = (dio_ints)whole & 0xffff;
    const dio_ints holds = (whole - 0x1p23F == source) & (source >= 0) &
                           (source + DIO_SHUFFLE(zero, source, 0, 1, 4, 5) <= limit) &
                           dio_is_near_box(box) &
                           (DIO_SHUFFLE(box, texels << 8, 0, 1, 6, 7) == box);
    if (__builtin_expect(!dio_all_hold(holds), 0)) return false;
    dio_pass_add_stamp(pass, dio_pixels_after(box), texels, sprite->flip_x, sprite->z,
                       dio_tint_of(sprite), sprite->id);
    return true;
}

/* Shares a long run of them among the threads, if they can all join the open batch. Returns how
 * many it has got through, which may be none. */
size_t dio_add_many_copies(dio_gfx *gfx, const dio_sprite *sprites, size_t count);

#endif
