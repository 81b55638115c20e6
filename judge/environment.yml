# dredd's own Python, GCC and JDK, for Linux and WSL. The judge needs none of them, but uses them
# from ~/dredd-tools. docs/tools.md has the command.
name: dredd
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12.3
  - gcc=13.3
  - gxx=13.3
  - openjdk=21
