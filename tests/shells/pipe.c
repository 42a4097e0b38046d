/* The C library on standard input and output, so that checks of the program can be run on it. */

#define _POSIX_C_SOURCE 200809L
#include <moara.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static int engine;

static void *forward_input(void *unused) {
    char *line = NULL;
    size_t size = 0;
    while (getline(&line, &size, stdin) >= 0) {
        int result = moara_send(engine, line);
        if (result < 0) fprintf(stderr, "%s\n", moara_error_text(result));
    }
    moara_end_input(engine);
    free(line);
    return unused;
}

int main(void) {
    pthread_t reader;
    engine = moara_new();
    if (engine < 0 || pthread_create(&reader, NULL, forward_input, NULL) != 0) return EXIT_FAILURE;
    size_t size = 1;
    char *line = malloc(size);
    int length;
    while ((length = moara_receive(engine, line, size, -1)) >= 0) {
        if ((size_t)length >= size) {
            size = (size_t)length + 1;
            line = realloc(line, size);
        } else {
            puts(line);
            fflush(stdout);
        }
    }
    /* `exit` would wait for the reader to let go of the input. */
    _Exit(length == MOARA_ENDED ? EXIT_SUCCESS : EXIT_FAILURE);
}
