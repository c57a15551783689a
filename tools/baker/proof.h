/* Proves that a mesh folds at none of the angles at which its drawing shows. */
#ifndef BAKER_PROOF_H
#define BAKER_PROOF_H

#include "baker/turnaround.h"

/* True only if every triangle keeps more of its area than the runtime demands, at every angle of
 * the drawing's windows. The cage need not be the drawing's own. */
bool bake_never_folds(const bake_turnaround *turnaround, const bake_drawing *drawing,
                      const bake_cage *cage);

#endif
