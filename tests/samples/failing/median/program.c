/* Prints the median of each list of numbers. */
#include <stdio.h>

void sort(int *values, int count) {
    for (int i = 1; i < count; i++) {
        int value = values[i];
        int j = i - 1;
        while (j > 0 && values[j] > value) {
            values[j + 1] = values[j];
            j--;
        }
        values[j + 1] = value;
    }
}

int main(void) {
    int count, values[1000];
    while (scanf("%d", &count) == 1 && count > 0) {
        for (int i = 0; i < count; i++) {
            scanf("%d", &values[i]);
        }
        sort(values, count);
        double median = values[count / 2];
        if (count % 2 == 0) {
            median = (values[count / 2 - 1] + values[count / 2]) / 2.0;
        }
        printf("%.1f\n", median);
    }
    return 0;
}
