/* Small dense problems, in doubles, by singular value decomposition. It is written here, and not
 * taken from LAPACK, because that rounds differently on each kind of CPU, and a bake must give the
 * same bytes on all. */
#ifndef BAKER_FIT_H
#define BAKER_FIT_H

#include "baker/turnaround.h"

enum { BAKE_MAX_UNKNOWNS = 25, BAKE_MAX_HARMONICS = 7 };

typedef double bake_row[BAKE_MAX_UNKNOWNS];

/* Decomposes matrix = U S V'. The matrix becomes U S, and column n of `v` goes with values[n].
 * The values descend. */
void bake_decompose(bake_row *matrix, int rows, int columns, double *values, bake_row *v);

/* For each of the `problems` columns of `wanted`, the least-squares solution of matrix * x = wanted
 * that has the least length. It becomes a row of `solutions`. The matrix is spoilt. */
void bake_solve(bake_row *matrix, int rows, int columns, bake_row *wanted, int problems,
                bake_row *solutions);

/* The Fourier terms of a yaw or the Chebyshev terms of a pitch, as the runtime has them. Returns
 * their number. */
int bake_terms(const bake_turnaround *turnaround, bake_axis axis, double degrees, double *terms);
/* Their products: the features of a pose. */
void bake_features(const bake_turnaround *turnaround, double yaw, double pitch, double *features);
/* How much of each mode a pose has. `coefficients` are as in a cage. */
void bake_amounts(const bake_turnaround *turnaround, const float *coefficients, int rank,
                  double yaw, double pitch, float *amounts);
/* k^4 for a term of order k. */
double bake_roughness(bake_axis axis, int term);

#endif
