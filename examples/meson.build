# Each example adds its program to example_programs.
