/* The Arm build has no GPU renderer, so it links these in place of the compiled shaders. */
#include <diorama/base.h>

const unsigned char dio_lit_solid_frag[1], dio_lit_nearest_frag[1], dio_lit_linear_frag[1],
    dio_lit_box_frag[1], dio_lit_glow_frag[1], dio_post_frag[1];
const size_t dio_lit_solid_frag_size, dio_lit_nearest_frag_size, dio_lit_linear_frag_size,
    dio_lit_box_frag_size, dio_lit_glow_frag_size, dio_post_frag_size;
