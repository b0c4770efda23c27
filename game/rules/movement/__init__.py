"""Moving, charging, and leaving a fight."""
