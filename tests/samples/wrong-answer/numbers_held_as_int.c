#include <stdio.h>

static const char *MOVES[] = {"46", "68", "79", "48", "039", "", "017", "26", "13", "24"};

static void dial(unsigned number, int key, int hops) {
    if (hops == 1) printf("%d\n", (int)(number * 10 + key));
    else for (const char *to = MOVES[key]; *to; to++) dial(number * 10 + key, *to - '0', hops - 1);
}

int main(void) {
    int start, hops;
    for (int index = 0; scanf("%d %d", &start, &hops) == 2; index++) {
        if (index) puts("");
        dial(0, start, hops);
    }
}
