/* Splits a text file into lines and words, however it was saved, and says where errors are. */
#ifndef PRINCE_FILES_TEXT_H
#define PRINCE_FILES_TEXT_H

#include <diorama/base.h>

/* A stretch of the file's bytes. */
typedef struct pr_text {
    const char *start, *end;
} pr_text;

#define PR_LENGTH(text) ((size_t)((text).end - (text).start))
/* The arguments for "%.*s", cut to a length that suits an error. */
#define PR_SHOW(text) pr_shown_length(text), (text).start
int pr_shown_length(pr_text text);

typedef struct pr_reader {
    const char *path;
    dio_error *err;
    pr_text unread; /* the lines after this one */
    pr_text line;   /* what is left of this one, with no space at its end */
    int line_number;
} pr_reader;

/* Fails unless the bytes are UTF-8 text. They are borrowed. */
bool pr_reader_open(pr_reader *in, const char *path, const void *bytes, size_t size,
                    dio_error *err);
/* Returns false at the end of the file. */
bool pr_next_line(pr_reader *in);
/* Takes the next word off a text. It is empty at the end. */
pr_text pr_take_word(pr_text *text);
/* Takes what comes before the separator, and the separator. */
pr_text pr_take_until(pr_text *text, char separator);
pr_text pr_trimmed(pr_text text);
/* Letter case does not count. */
bool pr_is_word(pr_text text, const char *word);

/* These report the reader's line and return false if they fail. `what` names the value. */
#define PR_REJECT(in, ...) dio_fail((in)->err, (in)->path, (in)->line_number, __VA_ARGS__)
bool pr_to_number(const pr_reader *in, pr_text text, const char *what, int64_t low, int64_t high,
                  int64_t *number);
/* `choices` is a list such as "left|right"; *index counts from 0. */
bool pr_to_choice(const pr_reader *in, pr_text text, const char *what, const char *choices,
                  int64_t *index);
bool pr_expect_line_end(pr_reader *in);

#endif
