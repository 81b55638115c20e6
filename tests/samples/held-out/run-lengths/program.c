/* Prints each word with its runs counted, as in a3b1. */
#include <stdio.h>
#include <string.h>

static void encode(const char *word, char *code) {
    int length = strlen(word);
    int run = 1;
    code[0] = '\0';
    for (int i = 1; i < length; i++) {
        if (word[i] == word[i - 1]) {
            run++;
        } else {
            char part[16];
            sprintf(part, "%c%d", word[i - 1], run);
            strcat(code, part);
            run = 1;
        }
    }
}

int main(void) {
    char word[101], code[400];
    while (scanf("%100s", word) == 1) {
        encode(word, code);
        printf("%s %s\n", word, code);
    }
    return 0;
}
