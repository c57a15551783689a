#include "original/riddle.h"

#include "rules/game.h"

enum { QUESTIONS = 40 };

static const pr_question questions[QUESTIONS] = {
    {'A', 5, 2, 9},  {'A', 3, 1, 1},  {'B', 7, 5, 6},  {'B', 3, 4, 4},  {'C', 3, 3, 5},
    {'C', 4, 5, 3},  {'D', 1, 1, 6},  {'D', 5, 3, 3},  {'E', 12, 7, 4}, {'F', 5, 2, 4},
    {'F', 11, 2, 3}, {'G', 10, 4, 2}, {'H', 1, 6, 12}, {'H', 2, 6, 5},  {'I', 8, 2, 13},
    {'I', 8, 6, 1},  {'J', 2, 3, 9},  {'J', 4, 1, 2},  {'K', 6, 2, 2},  {'L', 1, 3, 4},
    {'L', 4, 2, 9},  {'M', 7, 2, 4},  {'M', 3, 3, 11}, {'N', 2, 10, 8}, {'O', 1, 5, 5},
    {'O', 7, 6, 4},  {'P', 10, 5, 1}, {'P', 1, 6, 6},  {'R', 4, 3, 2},  {'R', 3, 5, 4},
    {'S', 4, 7, 6},  {'S', 1, 2, 8},  {'T', 4, 2, 4},  {'T', 1, 4, 2},  {'U', 8, 5, 7},
    {'U', 1, 7, 11}, {'V', 1, 2, 5},  {'Y', 10, 6, 4}, {'W', 3, 5, 1},  {'Y', 3, 5, 2},
};

const pr_question *pr_question_of(uint32_t deal, int slot)
{
    const pr_question *question = questions;
    uint32_t state = deal, letters_dealt = 0;
    for (int dealt = 0; deal && dealt <= slot % PR_MAX_RIDDLE_POTIONS;) {
        question = &questions[pr_random(&state, QUESTIONS - 1)];
        uint32_t letter = UINT32_C(1) << (question->letter - 'A');
        dealt += !(letters_dealt & letter);
        letters_dealt |= letter;
    }
    return question;
}
