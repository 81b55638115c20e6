"""Other builds of a program: mutants, instrumented builds and the sanitizer build."""
