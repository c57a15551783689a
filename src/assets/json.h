/* JSON text to jansson values. */
#ifndef DIO_ASSETS_JSON_H
#define DIO_ASSETS_JSON_H

#include <diorama/base.h>

#include <jansson.h>

/* Parses UTF-8 text, with or without a byte order mark. Every number becomes a real, and objects
 * keep the order of their keys. name stands for the file in errors. Release it with json_decref. */
json_t *dio_json_parse(const void *text, size_t size, const char *name, dio_error *err);

#endif
