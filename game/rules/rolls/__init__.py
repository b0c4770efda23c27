"""The attack roll, damage, saves and checks."""
