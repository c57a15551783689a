/* JavaScript's tokens, told apart without parsing. */
#ifndef DIO_STORAGE_TOKENS_H
#define DIO_STORAGE_TOKENS_H

#include "storage/json_text.h"

#define DIO_MAX_TOKEN_DEPTH 256 /* deeper brackets are all taken to be of the last one's kind */

typedef enum dio_token_kind {
    DIO_TOKEN_END,
    DIO_TOKEN_NAME, /* or a keyword */
    DIO_TOKEN_NUMBER,
    DIO_TOKEN_STRING,
    DIO_TOKEN_TEMPLATE, /* the text before, between or after its "${ }", which are brackets */
    DIO_TOKEN_REGEX,
    DIO_TOKEN_OPEN,
    DIO_TOKEN_CLOSE,
    DIO_TOKEN_MARK,
} dio_token_kind;

typedef struct dio_token {
    dio_token_kind kind;
    dio_span text; /* with its quotes */
    bool starts_line;
    bool is_member;     /* it follows a dot */
    bool in_expression; /* an operand must come here, and a statement cannot */
    bool ends_operand;  /* so a slash after it divides */
} dio_token;

/* Start with all zeroed but `at`, whose text ends in a zero. */
typedef struct dio_tokens {
    const char *at;
    dio_token last;
    size_t depth;
    uint8_t brackets[DIO_MAX_TOKEN_DEPTH];
    bool in_template, before_header;
} dio_tokens;

/* Comments are passed over. Text that is no JavaScript gives something, and does no harm. */
dio_token dio_next_token(dio_tokens *in);

/* Whether it is one of some words or marks, which have a space on each side. */
bool dio_token_is(const dio_token *token, const char *list);

#endif
