/* Writes each line with its runs of one letter shortened, as aaab to a3b. */
#include <stdio.h>
#include <string.h>

void print_run(char letter, int length) {
    putchar(letter);
    if (length > 1) {
        printf("%d", length);
    }
}

int main(void) {
    char line[1002];
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\n")] = '\0';
        int length = 1;
        for (size_t i = 1; i <= strlen(line); i++) {
            if (line[i] == line[i - 1]) {
                length++;
            } else {
                print_run(line[i - 1], length);
            }
        }
        putchar('\n');
    }
    return 0;
}
