#include <stdio.h>

static const char *MOVES[] = {"46", "68", "79", "48", "039", "", "017", "26", "13", "24"};
static char number[64];

static void dial(int place, char key, int hops) {
    number[place] = key;
    if (place + 1 == hops) printf("%.*s\n", hops, number);
    else for (const char *to = MOVES[key - '0']; *to; to++) dial(place + 1, *to, hops);
}

int main(void) {
    for (int index = 0, start, hops; scanf("%d %d", &start, &hops) == 2; index++) {
        if (index) puts("");
        dial(0, '0' + start, hops);
    }
}
