/* What moara.h promises beyond the protocol. */

#include <assert.h>
#include <moara.h>
#include <pthread.h>
#include <string.h>

static char line[4096];

static void expect(int engine, const char *start) {
    do {
        assert(moara_receive(engine, line, sizeof line, -1) >= 0);
    } while (strncmp(line, start, strlen(start)) != 0);
}

static void bad_arguments_get_errors(void) {
    int engine = moara_new();
    assert(moara_send(engine, NULL) == MOARA_BAD_POINTER);
    assert(moara_receive(engine, NULL, 10, 0) == MOARA_BAD_POINTER);
    assert(moara_send(engine, "isready\n\xff") == MOARA_BAD_TEXT);
    assert(moara_receive(engine, line, sizeof line, 20) == MOARA_TIMEOUT);
    assert(moara_free(engine) == 0);
    int other = moara_new();
    int bad[] = {engine, 0, MOARA_FAILED, other + 1};
    for (int i = 0; i < 4; i++) {
        assert(moara_send(bad[i], "uci") == MOARA_BAD_ENGINE);
        assert(moara_receive(bad[i], line, sizeof line, -1) == MOARA_BAD_ENGINE);
        assert(moara_end_input(bad[i]) == MOARA_BAD_ENGINE);
        assert(moara_free(bad[i]) == MOARA_BAD_ENGINE);
    }
    assert(moara_free(other) == 0);
    assert(strstr(moara_error_text(MOARA_BAD_TEXT), "UTF-8"));
    assert(moara_error_text(7));
}

static void a_line_that_does_not_fit_is_kept(void) {
    int engine = moara_new();
    char small[] = "untouched";
    moara_send(engine, "isready\r\nquit");
    assert(moara_receive(engine, small, 0, -1) == 7 && strcmp(small, "untouched") == 0);
    assert(moara_receive(engine, small, 7, -1) == 7 && memcmp(small, "\0ntouched", 9) == 0);
    assert(moara_receive(engine, small, 8, -1) == 7 && memcmp(small, "readyok\0d", 9) == 0);
    assert(moara_receive(engine, line, sizeof line, -1) == MOARA_ENDED);
    assert(moara_send(engine, "isready") == 0 && moara_free(engine) == 0);
}

static void engines_share_nothing(void) {
    int thinker = moara_new();
    int other = moara_new();
    moara_send(thinker, "go infinite");
    moara_send(other, "setoption name Game value tictactoe\na1 b1 a2 b2\ngo depth 3");
    expect(other, "bestmove a3");
    moara_free(other);
    moara_send(thinker, "fen");
    expect(thinker, "......../......../........ w 9,9");
    moara_send(thinker, "stop");
    expect(thinker, "bestmove");
    moara_free(thinker);
}

static void *read_to_the_end(void *engine) {
    char own[4096];
    int result;
    do {
        result = moara_receive(*(int *)engine, own, sizeof own, -1);
    } while (result >= 0);
    assert(result == MOARA_ENDED || result == MOARA_BAD_ENGINE);
    return NULL;
}

static void freeing_ends_a_search_and_wakes_its_reader(void) {
    int engine = moara_new();
    pthread_t reader;
    moara_send(engine, "go depth 100\nperft 32");
    assert(pthread_create(&reader, NULL, read_to_the_end, &engine) == 0);
    /* This takes long enough for the reader to be waiting. */
    a_line_that_does_not_fit_is_kept();
    assert(moara_free(engine) == 0);
    assert(pthread_join(reader, NULL) == 0);
}

int main(void) {
    bad_arguments_get_errors();
    a_line_that_does_not_fit_is_kept();
    engines_share_nothing();
    freeing_ends_a_search_and_wakes_its_reader();
    return 0;
}
