/* Prints each student's mean and letter. */
#include <stdio.h>

static char letter_for(double mean) {
    if (mean >= 90) return 'A';
    if (mean >= 80) return 'B';
    if (mean >= 70) return 'C';
    if (mean >= 60) return 'D';
    return 'F';
}

int main(void) {
    int students, total = 0;
    scanf("%d", &students);
    for (int s = 1; s <= students; s++) {
        int tests;
        scanf("%d", &tests);
        for (int t = 0; t < tests; t++) {
            int score;
            scanf("%d", &score);
            total += score;
        }
        double mean = total / tests;
        printf("%d: %.1f %c\n", s, mean, letter_for(mean));
    }
    return 0;
}
