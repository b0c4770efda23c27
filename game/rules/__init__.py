"""The rules, in a package for each chapter of the rulebook. `book` lists them."""
