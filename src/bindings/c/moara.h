/* moara, an engine for Nine Men's Morris and its relatives: lines in, lines out.
 * protocol.md describes the lines. Licence: MIT OR Apache-2.0.
 *
 * Any thread may call any function, but only one at a time should wait for an engine's lines.
 * An engine thinks on threads of its own, and shares nothing with other engines.
 * Text is UTF-8, and ends in a zero byte. */

#ifndef MOARA_H
#define MOARA_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A negative result is one of these. */
enum {
    MOARA_TIMEOUT = -1,     /* No line came in time. */
    MOARA_ENDED = -2,       /* The engine has ended, as after `quit`, and all its lines have been taken. */
    MOARA_BAD_ENGINE = -3,  /* No engine has this number, or it has been freed. */
    MOARA_BAD_POINTER = -4, /* A pointer is null. */
    MOARA_BAD_TEXT = -5,    /* The text is not UTF-8. None of it was sent. */
    MOARA_FAILED = -6       /* The system refused a thread, or moara has a bug. */
};

/* Starts an engine, and returns its number. That is positive, and never used again. */
int moara_new(void);

/* Sends a line, or several, and returns 0 without waiting. The last needs no line end. */
int moara_send(int engine, const char *lines);

/* Waits for the next line, copies it to `buffer` without its line end, and returns its length.
 * A `timeout_ms` of 0 only looks, and a negative one waits for ever.
 * A length of `size` or more means that the line does not fit: `buffer` is then empty, and the
 * line is kept for the next call. */
int moara_receive(int engine, char *buffer, size_t size, int timeout_ms);

/* Ends the input, as closing a pipe does: the engine finishes its commands, and then ends. Returns 0. */
int moara_end_input(int engine);

/* Stops an engine, frees it, and returns 0. A thread that waits for its lines wakes up. */
int moara_free(int engine);

/* What a negative result means, in English. The text is never null, and is not to be freed. */
const char *moara_error_text(int error);

#ifdef __cplusplus
}
#endif

#endif
