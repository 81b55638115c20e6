/* Gives the weekday of each date. 1 January 1900 was a Monday. */
#include <stdio.h>

const char *NAMES[] = {"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"};
const int LENGTHS[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

int is_leap(int year) {
    return (year % 4 == 0 && year % 100 != 0);
}

int days_before(int year, int month, int day) {
    int days = day - 1;
    for (int y = 1900; y < year; y++) {
        days += 365 + is_leap(y);
    }
    for (int m = 1; m < month; m++) {
        days += LENGTHS[m - 1];
    }
    if (month > 2 && is_leap(year)) {
        days++;
    }
    return days;
}

int main(void) {
    int year, month, day;
    while (scanf("%d %d %d", &year, &month, &day) == 3) {
        printf("%s\n", NAMES[days_before(year, month, day) % 7]);
    }
    return 0;
}
