/* XML text to calls, one for each tag and each run of text. */
#ifndef DIO_ASSETS_XML_H
#define DIO_ASSETS_XML_H

#include <diorama/base.h>

#define DIO_MAX_XML_NESTING 256

/* Strings are UTF-8 and last for the call. A call that returns false has run out of memory. */
typedef struct dio_xml_handler {
    /* attributes holds names and values in turn, and then NULL. */
    bool (*open)(void *data, const char *name, const char **attributes, int line);
    bool (*text)(void *data, const char *text, size_t length);
    bool (*close)(void *data);
    void *data;
} dio_xml_handler;

/* name stands for the file in errors. External entities are never read. */
bool dio_xml_parse(const void *bytes, size_t size, const char *name, const dio_xml_handler *handler,
                   dio_error *err);

#endif
