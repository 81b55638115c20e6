/* Makes a sanitizer build print where it is on SIGPROF, and go on. It includes no header, since
   that header's names could clash with the user's. */
#ifdef __APPLE__
#define KNIGHT_SIGNAL "_bsd_signal"
#else
#define KNIGHT_SIGNAL "bsd_signal"
#endif

#ifdef __cplusplus
extern "C" {
#endif
void __sanitizer_print_stack_trace(void) __attribute__((weak)); /* GCC has it only with ASan. */
void (*knight_signal(int, void (*)(int)))(int) __asm__(KNIGHT_SIGNAL);
#ifdef __cplusplus
}
#endif

static void knight_print_stack(int number) {
    if (__sanitizer_print_stack_trace) __sanitizer_print_stack_trace();
}

__attribute__((constructor)) static void knight_catch_signals(void) {
    knight_signal(27, knight_print_stack); /* SIGPROF */
}
