"""One small module a rule, named as the rulebook names it."""
