/* Runs the mutants of a C or C++ program that are linked with it, each in a fork of its own.
   batch.py describes what it reads and prints. It must compile as C and as C++.
   The compiler's command defines SLACK and RETRY_SECONDS, from budget.py.

   What the runner has left in memory changes with each start, and a faulty mutant may read it. So the
   runner frees nothing, and a mutant gets a part of the stack that the runner has never used. */
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_TESTS 64
#define SPARE_BYTES 65536
#define FILLED_BYTES 262144
/* A mutant's stack starts this far down: within the part that is filled, or past it. */
#define ON_A_PATTERN (FILLED_BYTES / 2)
#define ON_ZEROS (FILLED_BYTES * 2)

extern void (*knight_mutants[])(void);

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

static void fill_the_stack(void) {
    volatile char bytes[FILLED_BYTES];
    for (size_t at = 0; at < sizeof bytes; at++) bytes[at] = (char)0xfe;
}

static int call_main(int mutant, char **words, int gap_bytes) {
    volatile char gap[gap_bytes];
    gap[0] = 0;
    return ((int (*)(int, char **))knight_mutants[mutant])(1, words);
}

static void become_mutant(int mutant, int test, char *name, int gap_bytes, double seconds) {
    rlim_t size = lseek(open_test(test, "out"), 0, SEEK_END) * 2 + SPARE_BYTES;
    struct rlimit bytes = {size, size};
    long micros = seconds * 1e6;
    struct itimerval time = {{0, 0}, {micros / 1000000, (int)(micros % 1000000)}};
    char *words[] = {name, NULL};
    dup2(open_test(test, "in"), 0);
    dup2(open("/dev/null", O_WRONLY), 2);
    dup2(output, 1);
    setrlimit(RLIMIT_FSIZE, &bytes);
    setitimer(ITIMER_PROF, &time, NULL);
    alarm(5 + 10 * seconds); /* This ends a mutant that sleeps. */
    exit(call_main(mutant, words, gap_bytes));
}

static int printed_as_expected(int test) {
    int file = open_test(test, "out");
    off_t size = lseek(output, 0, SEEK_END), wanted = lseek(file, 0, SEEK_END), matched = 0;
    char *printed = (char *)mmap(NULL, size, PROT_READ, MAP_PRIVATE, output, 0);
    char *expected = (char *)mmap(NULL, wanted, PROT_READ, MAP_PRIVATE, file, 0);
    int same = 1;
    for (off_t at = 0; same && at < size; at++)
        if (printed[at] != '\r') same = matched < wanted && printed[at] == expected[matched++];
    munmap(printed, size);
    munmap(expected, wanted);
    close(file);
    return same && matched == wanted;
}

static struct result run_on(int mutant, int test, char *name, int gap_bytes, double seconds) {
    struct result result;
    struct rusage usage;
    int status = 1;
    ftruncate(output, 0);
    lseek(output, 0, SEEK_SET);
    pid_t child = fork();
    if (child < 0) _exit(1);
    if (child == 0) become_mutant(mutant, test, name, gap_bytes, seconds);
    wait4(child, &status, 0, &usage);
    result.same = printed_as_expected(test);
    result.normal = status == 0;
    result.seconds = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
                     (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    return result;
}

static int is_good(struct result result) { return result.same && result.normal; }

/* A mutant that reads uninitialised memory may pass by chance, but seldom on zeros and a pattern.
   So `passed` counts the tests up to the first that fails on either. The rest of the report is about
   the last run on zeros, which shows whether zeros alone let the mutant pass every test. */
static void do_job(int mutant, int first, int end, char *name, FILE *report) {
    struct result last = {1, 1, 0};
    int passed = 0;
    for (int test = first; test < end && is_good(last); test++) {
        last = run_on(mutant, test, name, ON_ZEROS, limits[test]);
        double seconds = RETRY_SECONDS + SLACK * last.seconds;
        if (is_good(last) && test == first + passed)
            passed += is_good(run_on(mutant, test, name, ON_A_PATTERN, seconds));
    }
    fprintf(report, "job %d %d %d %f\n", passed, last.same, last.normal, last.seconds);
    fflush(report);
}

static int count_files(DIR *here) {
    int count = 0;
    rewinddir(here);
    while (readdir(here)) count++;
    return count;
}

int main(int count, char **words) {
    char path[4200];
    fill_the_stack();
    folder = words[1];
    snprintf(path, sizeof path, "%s/seconds.txt", folder);
    FILE *list = fopen(path, "r"), *report = fdopen(1, "w");
    for (int test = 0; test < MAX_TESTS; test++) fscanf(list, "%lf", &limits[test]);
    output = open("../printed", O_RDWR | O_CREAT, 0600);
    DIR *here = opendir(".");
    int files = count_files(here);
    for (int job = 2; job < count && count_files(here) == files; job++) {
        int mutant, first, end;
        sscanf(words[job], "%d:%d:%d", &mutant, &first, &end);
        do_job(mutant, first, end, words[0], report);
    }
    _exit(0); /* The mutants' destructors must not run here. */
}
