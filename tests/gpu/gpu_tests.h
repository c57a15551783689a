/* The groups of the GPU test program. Each returns how many of its tests failed. */
#ifndef TESTS_GPU_GPU_TESTS_H
#define TESTS_GPU_GPU_TESTS_H

#include "gpu/scenes.h"

/* Both are open while the groups run. */
extern painter soft, gpu;

int test_agreement(void);
int test_device(void);

/* A pixel of the last frame as it is stored, premultiplied. Call fetch_frame first. */
uint32_t frame_pixel(const painter *p, int x, int y);
/* Ends the open frame and brings its pixels back. */
void fetch_frame(const painter *p);

#endif
