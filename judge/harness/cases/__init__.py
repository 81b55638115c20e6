"""From files, a reference or a generator to a list of cases."""
