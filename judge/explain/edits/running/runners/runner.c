/* Runs the copies of a C or C++ program that are linked with it, each in a fork of its own.
   batch.py describes what it reads and prints. It must compile as C and as C++. */
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_TESTS 64
#define SPARE_BYTES 65536
#define STACK_GAP_BYTES 131072

extern void (*knight_copies[])(void);

struct result {
    int same, normal;
    double seconds;
};

static const char *folder;
static double limits[MAX_TESTS];
static int output;

static int open_test(int test, const char *ending) {
    char path[4200];
    snprintf(path, sizeof path, "%s/%d.%s", folder, test, ending);
    return open(path, O_RDONLY);
}

/* On the stack that is in use, an unset variable would hold what changes with each start. */
static int on_a_fresh_stack(int copy, char **words) {
    volatile char gap[STACK_GAP_BYTES];
    gap[0] = 0;
    return ((int (*)(int, char **))knight_copies[copy])(1, words);
}

static void become_copy(int copy, int test, char *name) {
    rlim_t size = lseek(open_test(test, "out"), 0, SEEK_END) * 2 + SPARE_BYTES;
    struct rlimit bytes = {size, size};
    long micros = limits[test] * 1e6;
    struct itimerval time = {{0, 0}, {micros / 1000000, (int)(micros % 1000000)}};
    char *words[] = {name, NULL};
    dup2(open_test(test, "in"), 0);
    dup2(open("/dev/null", O_WRONLY), 2);
    dup2(output, 1);
    setrlimit(RLIMIT_FSIZE, &bytes);
    setitimer(ITIMER_PROF, &time, NULL);
    alarm(5 + 10 * limits[test]); /* This ends a copy that sleeps. */
    exit(on_a_fresh_stack(copy, words));
}

static int printed_as_expected(int test) {
    FILE *printed = fdopen(dup(output), "rb"), *expected = fdopen(open_test(test, "out"), "rb");
    int same = 1, byte = 0;
    rewind(printed);
    while (same && byte != EOF) {
        byte = getc(printed);
        same = byte == '\r' || byte == getc(expected);
    }
    fclose(printed);
    fclose(expected);
    return same;
}

static struct result run(int copy, int test, char *name) {
    struct result result;
    struct rusage usage;
    int status = 1;
    ftruncate(output, 0);
    lseek(output, 0, SEEK_SET);
    pid_t child = fork();
    if (child < 0) _exit(1);
    if (child == 0) become_copy(copy, test, name);
    wait4(child, &status, 0, &usage);
    result.same = printed_as_expected(test);
    result.normal = status == 0;
    result.seconds = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
                     (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    return result;
}

static int count_files(void) {
    DIR *here = opendir(".");
    int count = 0;
    while (here && readdir(here)) count++;
    if (here) closedir(here);
    return count;
}

int main(int count, char **words) {
    char path[4200];
    folder = words[1];
    snprintf(path, sizeof path, "%s/seconds.txt", folder);
    FILE *list = fopen(path, "r");
    for (int test = 0; test < MAX_TESTS; test++) fscanf(list, "%lf", &limits[test]);
    fclose(list);
    output = open("../printed", O_RDWR | O_CREAT, 0600);
    int files = count_files();
    for (int job = 2; job < count && count_files() == files; job++) {
        int copy, first, end, passed = 0;
        struct result last;
        sscanf(words[job], "%d:%d:%d", &copy, &first, &end);
        do last = run(copy, first + passed, words[0]);
        while (last.same && last.normal && first + ++passed < end);
        dprintf(1, "job %d %d %d %f\n", passed, last.same, last.normal, last.seconds);
    }
    _exit(0); /* The copies' destructors must not run here. */
}
