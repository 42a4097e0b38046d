/* Lets the engine play a game against itself, through the C library.
 *
 *     scripts/c-library.sh OUT
 *     cc examples/whole_game.c -I OUT/include -L OUT/lib -l moara && LD_LIBRARY_PATH=OUT/lib ./a.out
 */

#include <moara.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int check(int result) {
    if (result < 0) {
        fprintf(stderr, "moara: %s\n", moara_error_text(result));
        exit(EXIT_FAILURE);
    }
    return result;
}

/* Sends a command, and gives the word after `answer`, which holds until the next call. */
static const char *ask(int engine, const char *command, const char *answer) {
    static char line[4096];
    check(moara_send(engine, command));
    do {
        if (check(moara_receive(engine, line, sizeof line, -1)) >= (int)sizeof line) {
            fputs("a line is too long\n", stderr);
            exit(EXIT_FAILURE);
        }
    } while (strncmp(line, answer, strlen(answer)) != 0);
    return strtok(line + strlen(answer), " ");
}

int main(void) {
    int engine = check(moara_new());
    check(moara_send(engine, "setoption name Skill Level value 6"));
    while (strcmp(ask(engine, "query gameover", "response"), "false") == 0) {
        const char *move = ask(engine, "go nodes 2000", "bestmove");
        printf("%s ", move);
        check(moara_send(engine, move));
    }
    printf("\nresult: %s", ask(engine, "query result", "response"));
    printf(" (%s)\n", ask(engine, "query reason", "response"));
    return check(moara_free(engine));
}
