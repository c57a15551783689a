/* The potions level asks for the first letter of a word in the game's printed manual. */
#ifndef PRINCE_ORIGINAL_RIDDLE_H
#define PRINCE_ORIGINAL_RIDDLE_H

#include <stdint.h>

typedef struct pr_question {
    char letter;
    uint8_t page, line, word;
} pr_question;

/* What a lettered potion answers. In one deal all letters differ; deal 0 has only one question. */
const pr_question *pr_question_of(uint32_t deal, int slot);

#endif
