/* Runs copies of a C or C++ program that are linked into one file, each in a fork.
   harness/edits/batch.py describes what it reads and prints. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

extern int (*knight_copies[])(int, char **);

static struct { char input[32], expected[32]; double seconds; } cases[64];

static int passes(int copy, int at, char **words) {
    FILE *output = tmpfile(), *expected = fopen(cases[at].expected, "rb");
    int status = 1, byte = 0;
    if (!output || !expected) exit(1);
    pid_t child = fork();
    if (child == 0) {
        rlim_t size = lseek(open(cases[at].expected, O_RDONLY), 0, SEEK_END) + 1;
        struct rlimit bytes = {size, size};
        long micros = cases[at].seconds * 1e6;
        struct itimerval time = {{0, 0}, {micros / 1000000, (int)(micros % 1000000)}};
        dup2(open(cases[at].input, O_RDONLY), 0);
        dup2(fileno(output), 1);
        dup2(open("/dev/null", O_WRONLY), 2);
        setrlimit(RLIMIT_FSIZE, &bytes);
        setitimer(ITIMER_PROF, &time, NULL);
        alarm(5 + 10 * cases[at].seconds); /* for a copy that sleeps */
        exit(knight_copies[copy](1, words));
    }
    waitpid(child, &status, 0);
    rewind(output);
    while (status == 0 && byte != EOF) status = (byte = getc(output)) != getc(expected);
    fclose(output);
    fclose(expected);
    return status == 0;
}

int main(int count, char **words) {
    FILE *list = fopen("cases.txt", "r");
    int total = 0;
    while (fscanf(list, "%31s %31s %lf", cases[total].input, cases[total].expected,
                  &cases[total].seconds) == 3)
        total++;
    fclose(list);
    for (int word = 1; word < count; word++) {
        int copy = atoi(words[word]), passed = 0;
        while (passed < total && passes(copy, passed, words)) passed++;
        dprintf(1, "copy %d passed %d done\n", copy, passed);
    }
}
