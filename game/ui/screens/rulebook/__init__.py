"""The rulebook: pages, diagrams, tables, and positions to try on the battle screen."""
