"""What a judge has at a battle: the hand that corrects it, and a window for the players."""
