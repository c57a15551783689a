/* The picture of one row of a trace. */
#ifndef PRINCE_SHELL_STILL_H
#define PRINCE_SHELL_STILL_H

#include "files/trace.h"
#include "shell/shell.h"

/* Writes options.screenshot. Of the desc it takes the set, the switches and the view, which it
 * destroys. A row of -1 means the last. */
bool pr_save_still(const pr_shell_desc *desc, const pr_trace *trace, int64_t row, dio_error *err);
/* Plays traces in turn, headless, and draws each sixtieth of a second, for --frame-times. With a
 * number of frames in the options they go round until then. It destroys the view. */
bool pr_show_traces(const pr_shell_desc *desc, const pr_trace *traces, size_t count,
                    dio_error *err);

#endif
