/* The music, written down. */
#ifndef PRINCE_SALT_TUNES_H
#define PRINCE_SALT_TUNES_H

enum pr_part { PR_FLUTE, PR_DULCIMER, PR_BASS, PR_DRUM, PR_PART_COUNT };

/* In a part, each character but a space lasts one step. 1 to 7 are the degrees of the scale, a to g
 * those an octave higher, and A to G those an octave lower. "-" holds a note and "." is a rest. The
 * drum has "o" for its middle and "x" for its rim. Shorter parts repeat until the longest ends. A
 * tune has no tempo of its own: it fills the time that the rules give it. */
typedef struct pr_tune {
    int tonic;                        /* as a MIDI note */
    const signed char *scale;         /* seven degrees, in semitones */
    const char *parts[PR_PART_COUNT]; /* NULL is silent */
} pr_tune;

/* NULL if the pr_sound is not a tune. */
const pr_tune *pr_tune_of(int sound);

#endif
