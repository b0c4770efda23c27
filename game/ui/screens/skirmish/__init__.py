"""The skirmish builder: raise armies, see who is likely to win, and fight."""
