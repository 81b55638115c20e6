"""Other builds of a program: changed copies, and one with extra checks."""
