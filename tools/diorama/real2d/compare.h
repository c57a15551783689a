/* How far apart two pictures of one size are. Errors are in levels of 0...255, in alpha and in
 * premultiplied colour, since the straight colour of a faint pixel means little. */
#ifndef DIO_TOOL_REAL2D_COMPARE_H
#define DIO_TOOL_REAL2D_COMPARE_H

#include <diorama/image.h>

/* The largest error in any channel. */
int pixel_error(dio_color a, dio_color b);
/* The mean error over all channels of all pixels. */
double mean_error(const dio_image *a, const dio_image *b);
/* The same over the pixels that either picture covers. */
double covered_error(const dio_image *a, const dio_image *b);
/* The largest error among pixels that in `a` are close to all their neighbours. */
int error_off_edges(const dio_image *a, const dio_image *b);
/* Intersection over union of the pixels that are at least half opaque; 1 if there are none. */
double silhouette_overlap(const dio_image *a, const dio_image *b);

#endif
