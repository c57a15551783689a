/* The words of a campaign's line, and the marks that they name. */
#include "files/draft.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void pr_refuse(pr_draft *draft, const char *format, ...)
{
    dio_error cause;
    va_list values;
    if (draft->failed) return;
    va_start(values, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): started on the line above */
    vsnprintf(cause.message, sizeof cause.message, format, values);
    va_end(values);
    PR_REJECT(&draft->in, "%s", cause.message);
    draft->failed = true;
}

/* Takes one word, or a name and its value with any spaces around their "=". */
static pr_text take_term(pr_text *line)
{
    pr_text term = pr_take_word(line);
    for (;;) {
        pr_text rest = *line, next = pr_take_word(&rest);
        if (PR_LENGTH(next) == 0 || (term.end[-1] != '=' && *next.start != '=')) return term;
        term.end = next.end;
        *line = rest;
    }
}

void pr_split_words(pr_draft *draft)
{
    for (draft->word_count = 0; draft->word_count < PR_MAX_WORDS; draft->word_count++) {
        pr_text word = take_term(&draft->in.line);
        if (PR_LENGTH(word) == 0) return;
        draft->words[draft->word_count] = word;
        draft->word_used[draft->word_count] = false;
    }
}

void pr_finish_words(pr_draft *draft)
{
    for (int i = 0; i < draft->word_count; i++)
        if (!draft->word_used[i])
            pr_refuse(draft, "%.*s does not take \"%.*s\" here", PR_SHOW(draft->keyword),
                      PR_SHOW(draft->words[i]));
}

static int find_word(const pr_draft *draft, const char *name)
{
    for (int i = 0; i < draft->word_count; i++) {
        pr_text word = draft->words[i];
        bool named = memchr(word.start, '=', PR_LENGTH(word)) != NULL;
        if (name ? named && pr_is_word(pr_take_until(&word, '='), name) : !named) return i;
    }
    return -1;
}

bool pr_has_option(const pr_draft *draft, const char *name)
{
    return find_word(draft, name) >= 0;
}

pr_text pr_get_text(pr_draft *draft, const char *name)
{
    int found = find_word(draft, name);
    if (found < 0) {
        pr_refuse(draft, "%.*s needs %s%s", PR_SHOW(draft->keyword), name ? name : "a word",
                  name ? "=..." : " after it");
        return (pr_text){draft->keyword.end, draft->keyword.end};
    }
    pr_text value = draft->words[found];
    draft->word_used[found] = true;
    if (name) pr_take_until(&value, '=');
    return pr_trimmed(value);
}

/* Reads one of the choices, or without any, a number. */
static uint8_t get_value(pr_draft *draft, const char *name, const char *choices, int low, int high)
{
    char what[PR_NAME_SIZE];
    int64_t value = low;
    pr_text text = pr_get_text(draft, name);
    if (draft->failed) return (uint8_t)low;
    snprintf(what, sizeof what, "%.*s", PR_SHOW(draft->keyword));
    draft->failed = choices
                        ? !pr_to_choice(&draft->in, text, name ? name : what, choices, &value)
                        : !pr_to_number(&draft->in, text, name ? name : what, low, high, &value);
    return (uint8_t)value;
}

uint8_t pr_get_number(pr_draft *draft, const char *name, int low, int high, int otherwise)
{
    if (otherwise != PR_REQUIRED && !pr_has_option(draft, name)) return (uint8_t)otherwise;
    return get_value(draft, name, NULL, low, high);
}

uint8_t pr_get_choice(pr_draft *draft, const char *name, const char *choices, int otherwise)
{
    if (otherwise != PR_REQUIRED && !pr_has_option(draft, name)) return (uint8_t)otherwise;
    return get_value(draft, name, choices, 0, 0);
}

pr_place pr_find_mark(pr_draft *draft, char mark, pr_place after)
{
    if (!isalnum((unsigned char)mark)) {
        pr_refuse(draft, "a mark is a letter from A to Z or a to z, or a digit");
        return 0;
    }
    draft->drawing.mark_used[(unsigned char)mark] = true;
    for (pr_place place = after + 1; place < PR_PLACES; place++)
        if (draft->drawing.marks[place] == mark) return place;
    if (after == 0) pr_refuse(draft, "there is no %c on this level's map", mark);
    return 0;
}

char pr_get_mark(pr_draft *draft, const char *name)
{
    pr_text text = pr_get_text(draft, name);
    if (PR_LENGTH(text) == 1) return *text.start;
    pr_refuse(draft, "a mark is one letter or digit of the map, not \"%.*s\"", PR_SHOW(text));
    return 0;
}

pr_place pr_get_place(pr_draft *draft, const char *name)
{
    char mark = pr_get_mark(draft, name);
    pr_place place = pr_find_mark(draft, mark, 0);
    if (pr_find_mark(draft, mark, place))
        pr_refuse(draft, "%.*s needs one place, but %c is on the map more than once",
                  PR_SHOW(draft->keyword), mark);
    return place;
}
