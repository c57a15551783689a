#include "assets/xml.h"

#include <expat.h>
#include <limits.h>

typedef struct parsing {
    XML_Parser parser;
    const dio_xml_handler *handler;
    int depth;
    bool stopped; /* expat may still make a call or two */
} parsing;

static void go_on_if(parsing *in, bool fine)
{
    in->stopped = !fine;
    if (!fine) XML_StopParser(in->parser, XML_FALSE);
}

static void on_open(void *data, const char *name, const char **attributes)
{
    parsing *in = data;
    if (in->stopped) return;
    int line = (int)XML_GetCurrentLineNumber(in->parser);
    go_on_if(in, ++in->depth <= DIO_MAX_XML_NESTING &&
                     in->handler->open(in->handler->data, name, attributes, line));
}

static void on_text(void *data, const char *text, int length)
{
    parsing *in = data;
    if (!in->stopped) go_on_if(in, in->handler->text(in->handler->data, text, (size_t)length));
}

static void on_close(void *data, const char *name)
{
    (void)name;
    parsing *in = data;
    if (in->stopped) return;
    in->depth--;
    go_on_if(in, in->handler->close(in->handler->data));
}

bool dio_xml_parse(const void *bytes, size_t size, const char *name, const dio_xml_handler *handler,
                   dio_error *err)
{
    parsing in = {.parser = size <= INT_MAX ? XML_ParserCreate(NULL) : NULL, .handler = handler};
    if (!in.parser) return dio_fail(err, name, 0, "out of memory");
    XML_SetUserData(in.parser, &in);
    XML_SetElementHandler(in.parser, on_open, on_close);
    XML_SetCharacterDataHandler(in.parser, on_text);
    bool parsed = XML_Parse(in.parser, bytes, (int)size, XML_TRUE) == XML_STATUS_OK;
    int line = (int)XML_GetCurrentLineNumber(in.parser);
    if (in.depth > DIO_MAX_XML_NESTING)
        dio_fail(err, name, line, "elements are nested more than %d deep", DIO_MAX_XML_NESTING);
    else if (in.stopped)
        dio_fail(err, name, line, "out of memory");
    else if (!parsed)
        dio_fail(err, name, line, "is not valid XML: %s",
                 XML_ErrorString(XML_GetErrorCode(in.parser)));
    XML_ParserFree(in.parser);
    return parsed;
}
