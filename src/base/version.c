#include <diorama/base.h>

const char *dio_version(void)
{
    return DIO_VERSION;
}
