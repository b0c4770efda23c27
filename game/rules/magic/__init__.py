"""Spells, devices, potions and turning the undead."""
